// What a move does to the mover's view, so that it shows before the host answers. The host decides.
// Waiting for the answer took 2.5 times as long (`benchmarks/prediction.py`), and with no contact a turn could
// not be played at all. It knows which card a pile takes, but not drawing, turns or the game's end.

import { handSpot, HIGHEST, partnerOf, WILD } from "./cards.js";

const MOST_GATHERINGS = 3;

/**
 * Every card that the seat can reach, by the name of its spot. A stock card not yet seen is left out.
 * @param {View} view
 * @returns {Map<string, number>}
 */
export function reachable(view) {
  const seat = Number(view.seat);
  const cards = new Map();
  for (const [prefix, owner] of /** @type {const} */ ([
    ["", seat],
    ["p", partnerOf(view, seat)],
  ])) {
    if (owner === null) continue;
    const { stock_top: top, discards } = view.seats[owner];
    if (top !== null) cards.set(`${prefix}s`, top);
    for (const [index, pile] of discards.entries()) {
      if (pile.length) cards.set(`${prefix}d${index + 1}`, pile.at(-1));
    }
  }
  for (const card of view.hand) cards.set(handSpot(card), card);
  return cards;
}

/** @param {View} view */
function legalMoves(view) {
  return [...reachable(view)].flatMap(([spot, card]) =>
    [1, 2, 3, 4].flatMap((pile) => [
      ...(card === WILD || card === view.build[pile - 1].length + 1 ? [`${spot}-b${pile}`] : []),
      ...(spot[0] === "h" ? [`${spot}-d${pile}`] : []),
    ]),
  );
}

const discardPiles = (/** @type {View} */ view) =>
  view.seats.flatMap((/** @type {Props} */ seat) => seat.discards);

/** Everyone else has just passed. */
export const isLastPass = (/** @type {View} */ view) => view.passes === view.seats.length - 1;

/** A pass now would shuffle the discard and build piles into a new draw pile. */
export const passGathers = (/** @type {View} */ view) =>
  isLastPass(view) && view.rules.stuck === "gather" && view.gatherings < MOST_GATHERINGS;

/** @type {(view: View, event: GameEvent) => Prediction} */
const turnEnded = (view, event) => ({
  view,
  legal: [],
  final: true,
  waits: true,
  event: { ...event, ends_turn: true },
});

/** @type {GamePlay["predict"]} */
export function predict(before, _legal, move) {
  const seat = Number(before.seat);
  const view = structuredClone(before);
  if (move === "pass") {
    const gathered = passGathers(view) && { gathered: true };
    if (gathered)
      for (const pile of [...view.build, ...discardPiles(view)]) view.draw += pile.splice(0).length;
    return turnEnded(view, { seat, move, kind: "pass", ...gathered });
  }

  const [from, to] = move.split("-");
  const card = reachable(view).get(from);
  const owner = view.seats[from[0] === "p" ? Number(partnerOf(view, seat)) : seat];
  if (from[0] === "h") {
    view.hand.splice(view.hand.indexOf(card), 1);
    owner.hand--;
  } else if (from.endsWith("s")) {
    owner.stock--;
    owner.stock_top = null;
  } else owner.discards[Number(from.at(-1)) - 1].pop();

  const index = Number(to[1]) - 1;
  if (to[0] === "d") {
    owner.discards[index].push(card);
    return turnEnded(view, { seat, move, card, kind: "discard" });
  }
  const number = view.build[index].push(card);
  if (number === HIGHEST) view.completed.push(...view.build[index].splice(0));
  const final = from.endsWith("s") || !view.hand.length;
  return { view, legal: legalMoves(view), final, event: { seat, move, card, number, kind: "build" } };
}
