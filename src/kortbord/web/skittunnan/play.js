// Skittunnan at the table: gestures, flying cards and words.

import { cardBack } from "../board/flights.js";
import { h } from "../lib/dom.js";
import { cardCount, t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { board } from "./board.js";
import { cardFace, cardName, isCard, isPick, suitName } from "./cards.js";
import { momentOf } from "./moments.js";

/** @type {GamePlay["predict"]} */
function predict(before, _legal, move) {
  const seat = Number(before.seat);
  if (isPick(move)) {
    // Only the host knows the card, so it is just lifted, and nothing more can be done until it is known.
    return { view: { ...before, lifted: Number(move.slice(1)) }, legal: [], event: null, final: true };
  }
  const taking = move === "take";
  const card = taking ? before.centre.at(-1) : move;
  const hand = taking
    ? [...before.hand, card]
    : before.hand.filter((/** @type {string} */ held) => held !== card);
  const follows = !taking && before.step === "start" && before.centre.length > 0;
  const goesOn = follows && (hand.length > 0 || before.ring.length > 0);
  const view = {
    ...before,
    hand,
    hands: before.hands.map((/** @type {number} */ count, /** @type {number} */ other) =>
      other === seat ? hand.length : count,
    ),
    centre: taking ? before.centre.slice(0, -1) : [...before.centre, card],
    step: goesOn ? "free" : before.step,
  };
  const event = { seat, move, card, kind: taking ? "take" : "lay", ends_turn: !goesOn };
  return { view, legal: goesOn ? hand : [], event, final: !goesOn, waits: !goesOn && !taking };
}

/** @type {GamePlay["routes"]} */
const routes = (legal) =>
  legal.flatMap((move) => {
    if (move === "take") return { move, from: "centre", to: "hand" };
    return (isPick(move) ? ["centre", "hand"] : ["centre"]).map((to) => ({ move, from: move, to }));
  });

/** @type {GamePlay["refusal"]} */
function refusal({ centre }, legal, from, to) {
  const spot = to ?? from;
  if (isPick(spot)) return legal.some(isPick) ? null : t("Now lay any card from your hand.");
  if (!isCard(spot) || legal.includes(spot)) return null;
  const suit = suitName(centre.at(-1)[1]);
  if (legal.includes("take")) return t("You have no {suit}, so you take up the centre card.", { suit });
  return legal.some(isCard) ? t("The centre needs {suit}.", { suit }) : t("Pick a card from the ring.");
}

/** @type {GamePlay["moveFlights"]} */
function moveFlights({ kind, seat, move, card }, before, after) {
  const mine = seat === after.seat && seat === before.seat;
  const missed = mine && after.hand.find((/** @type {string} */ held) => !before.hand.includes(held));
  const inHand = [`${seat}:${card ?? missed}`, `${seat}:h`];
  if (kind === "miss") return [{ card: missed ? cardFace(missed) : cardBack(), stops: [[move], inHand] }];
  const stops = kind === "take" ? [["centre"], inHand] : [kind === "lay" ? inHand : [move], ["centre"]];
  return [{ card: cardFace(card), stops }];
}

/** @type {GamePlay["instruction"]} */
function instruction({ step, centre, ring }, legal) {
  if (!centre.length) return t("The centre is empty. Lay any card.");
  if (step === "free") return t("Lay any card. It sets the next suit.");
  if (step === "extra") return t("Pick one more card for the centre.");
  const suit = suitName(centre.at(-1)[1]);
  if (legal.includes("take")) return t("You have no {suit}.", { suit });
  if (!ring.length) return t("Lay one of your {suit}.", { suit });
  if (legal.some(isCard)) return t("Lay one of your {suit}, or pick.", { suit });
  return t("Pick from the ring until you get {suit}.", { suit });
}

/** @type {GamePlay["tell"]} */
function tell({ kind, card, ring_emptied: emptied }, name) {
  const places = { name, card: card && cardName(card) };
  const said = /** @type {Record<string, string>} */ ({
    miss: t("{name} missed.", places),
    hit: t("{name} hit with the {card}.", places),
    direct_hit: t("{name} made a direct hit with the {card}.", places),
    extra: t("{name} picked the {card} onto the centre.", places),
    lay: t("{name} laid the {card}.", places),
    take: t("{name} took up the {card}.", places),
  })[kind];
  return emptied ? `${said} ${t("The ring is empty.")}` : said;
}

/** @param {string[]} cards */
const spread = (cards) =>
  h(
    "ol.spread",
    null,
    cards.map((card) => h("li", null, cardFace(card, { role: "img", "aria-label": cardName(card) }, true))),
  );

/** @type {GamePlay["inspect"]} */
function inspect(spot, scene) {
  if (spot === "centre") {
    openSheet(() => ({
      title: `${t("Centre")} · ${cardCount(scene().view.centre.length)}`,
      body: [h("small", null, t("The top card comes first.")), spread([...scene().view.centre].reverse())],
    }));
  } else if (isPick(spot) && scene().view.openRing) {
    openSheet(() => ({ title: t("The ring"), body: spread(scene().view.openRing.filter(Boolean)) }));
  }
}

/** @type {GamePlay} */
export default {
  board,
  routes,
  refusal,
  inspect,
  predict,
  moveFlights,
  instruction,
  tell,
  momentOf,
  usualMove: (_view, legal, spot) => routes(legal).find(({ from }) => from === spot)?.move ?? null,
  buttonMove: (legal) => (legal.includes("take") ? { move: "take", label: t("Take up") } : null),
  auto: {
    label: () => t("Pick for me"),
    move: (legal) =>
      legal.length && legal.every(isPick) ? legal[Math.floor(Math.random() * legal.length)] : null,
  },
};
