// Skip-Bo at the table: gestures, flying cards and words.

import { cardBack } from "../board/flights.js";
import { t } from "../lib/language.js";
import { board } from "./board.js";
import { aCard, cardFace, handKey, HIGHEST, placesOf, startsWithVowel, WILD } from "./cards.js";
import { inspect } from "./inspect.js";
import { momentOf } from "./moments.js";
import { isLastPass, passGathers, predict, reachable } from "./predict.js";

const DRAW_AFTER_MS = 250;
const DRAW_EVERY_MS = 70;
const DEALT_TO_STOCKS = 16;
const DEAL_EVERY_MS = 45;
const GATHERED_A_PILE = 2;
const GATHER_EVERY_MS = 25;

const endsTurn = (/** @type {string} */ move) => move === "pass" || move.includes("-d");
const isStock = (/** @type {string} */ spot) => spot.endsWith("s");
/** @type {(legal: string[], from: string) => string[]} */
const buildsFrom = (legal, from) => legal.filter((move) => move.startsWith(`${from}-b`));
/** @type {(view: View, spotOrMove: string) => number} */
const needs = (view, pile) => view.build[Number(pile.at(-1)) - 1].length + 1;

/**
 * The build with which a wild opens the shortest way to the stock card, with cards that are in sight.
 * @param {View} view
 * @param {string[]} builds the wild's
 */
function towardsStock(view, builds) {
  const goal = view.seats[Number(view.seat)].stock_top;
  const cards = [...reachable(view)]
    .flatMap(([spot, card]) => (spot[0] === "h" ? [] : card))
    .concat(view.hand);
  const [build] = builds
    .filter((move) => needs(view, move) <= goal)
    .sort((a, b) => needs(view, b) - needs(view, a));
  if (!build) return undefined;
  const first = needs(view, build);
  const gaps = Array.from({ length: goal - first }, (_, step) => first + step).filter(
    (card) => !cards.includes(card),
  );
  return gaps[0] === first && gaps.length <= cards.filter((card) => card === WILD).length ? build : undefined;
}

/**
 * One tap builds a card when its pile is plain to see and the build can be taken back. A stock card cannot be
 * taken back, so one tap builds it only if that is the one thing that can be done with it.
 * @type {GamePlay["usualMove"]}
 */
function usualMove(view, legal, from) {
  const builds = buildsFrom(legal, from);
  const pilesDiffer = new Set(builds.map((move) => needs(view, move))).size > 1;
  if (isStock(from)) return pilesDiffer ? null : (builds[0] ?? null);
  const build = pilesDiffer ? towardsStock(view, builds) : builds[0];
  return build && !predict(view, legal, build).final ? build : null;
}

/** @type {GamePlay["refusal"]} */
function refusal(view, _legal, from, to) {
  if (to?.[0] === "b") {
    const number = needs(view, to);
    if (number === 1) return t("Only a 1 or a wild opens a pile.");
    return startsWithVowel(number)
      ? t("This pile needs an {number}.", { number })
      : t("This pile needs a {number}.", { number });
  }
  if (to && /^p?d/.test(to)) {
    if (from[0] === "h") return t("You discard only on your own piles.");
    return isStock(from)
      ? t("A stock card is never discarded.")
      : t("Cards do not move between discard piles.");
  }
  const card = (to ?? from) === "s" && view.seats[Number(view.seat)].stock_top;
  if (card === 1) return t("Your 1 fits when a build pile is empty.");
  return card ? t("Your {card} fits when a build pile reaches {below}.", { card, below: card - 1 }) : null;
}

/**
 * The top cards of every discard and build pile go to the draw pile.
 * @param {View} before
 */
function gatheringFlights({ build, seats }) {
  /** @type {[place: string, pile: number[]][]} */
  const piles = [...build.entries()].map(([index, pile]) => [`b${index + 1}`, pile]);
  for (const [seat, { discards }] of seats.entries()) {
    for (const [index, pile] of discards.entries()) piles.push([`${seat}:d${index + 1}`, pile]);
  }
  return piles
    .flatMap(([place, pile]) => pile.slice(-GATHERED_A_PILE).map((card) => ({ place, card })))
    .map(({ place, card }, index) => ({
      card: cardFace(card),
      stops: [[place], ["draw"]],
      delay: index * GATHER_EVERY_MS,
    }));
}

/** @type {GamePlay["moveFlights"]} */
function moveFlights({ seat, move, card, number, gathered }, before, after) {
  if (gathered) return gatheringFlights(before);
  const [from, to] = placesOf(after, seat, move);
  if (!to) return [];
  const stops = [[from, `${seat}:h`], [to]];
  if (number !== HIGHEST) return [{ card: cardFace(card, {}, number), stops }];
  const sweep = [11, 10, 9].map((under, depth) => ({
    card: cardFace(under),
    stops: [[to], ["completed"]],
    delay: 440 + depth * 60,
  }));
  return [{ card: cardFace(card, {}, number), stops: [...stops, ["completed"]] }, ...sweep];
}

/** @param {View} view */
const handKeys = ({ hand }) => [...hand.keys()].map((index) => handKey(hand, index));

/**
 * @param {string[]} places
 * @param {number} first
 * @param {number} every
 */
const fromDrawPile = (places, first, every) =>
  places.map((place, index) => ({
    card: cardBack(),
    stops: [["draw"], [place]],
    delay: first + index * every,
  }));

/** @type {NonNullable<GamePlay["drawFlights"]>} */
function drawFlights(before, after) {
  const seat = after.turn;
  if (after.draw === before.draw || !before.seats[seat]) return [];
  const drawn =
    seat === after.seat && seat === before.seat
      ? handKeys(after).filter((key) => !handKeys(before).includes(key))
      : Array(Math.max(after.seats[seat].hand - before.seats[seat].hand, 0)).fill("h");
  return fromDrawPile(
    drawn.map((key) => `${seat}:${key}`),
    DRAW_AFTER_MS,
    DRAW_EVERY_MS,
  );
}

/** @type {NonNullable<GamePlay["dealFlights"]>} */
function dealFlights(view) {
  const { turn, seats } = view;
  const stocks = Array.from({ length: DEALT_TO_STOCKS }, (_, index) => `${(turn + index) % seats.length}:s`);
  const hand = turn === view.seat ? handKeys(view) : Array(seats[turn].hand).fill("h");
  return fromDrawPile([...stocks, ...hand.map((key) => `${turn}:${key}`)], 100, DEAL_EVERY_MS);
}

/** @type {GamePlay["instruction"]} */
function instruction(view, legal, chosen) {
  const canBuild = legal.some((move) => move.includes("-b"));
  if (chosen) {
    return buildsFrom(legal, chosen).length
      ? t("Tap where the card should go.")
      : t("Choose a discard pile. That ends your turn.");
  }
  if (buildsFrom(legal, "s").length) return t("Your stock card fits!");
  if (legal.includes("pass") && isLastPass(view)) {
    return passGathers(view)
      ? t("If you pass too, the cards are gathered.")
      : t("If you pass too, the game ends.");
  }
  if (legal.includes("pass")) return canBuild ? t("Build, or pass.") : t("Nothing fits.");
  return canBuild ? t("Build a glowing card, or discard one.") : t("Nothing fits. Tap a card to discard.");
}

/** @type {(event: GameEvent, name: string) => string} */
function tellBuild({ move, card, number }, name) {
  const places = { name, card: card === WILD ? t("a wild as {number}", { number }) : aCard(card) };
  if (move.startsWith("s")) return t("{name} built {card} from the stock.", places);
  if (move.startsWith("d")) return t("{name} built {card} from a discard pile.", places);
  if (move.startsWith("ps")) return t("{name} built {card} from the partner’s stock.", places);
  if (move.startsWith("pd")) return t("{name} built {card} from the partner’s discards.", places);
  return t("{name} built {card}.", places);
}

/** @type {GamePlay["tell"]} */
function tell(event, name) {
  const { kind, card, number, reshuffled } = event;
  if (event.gathered) return t("Everyone passed, so the cards were gathered.");
  if (kind === "pass") return t("{name} passed.", { name });
  return [
    kind === "build" ? tellBuild(event, name) : t("{name} discarded {card}.", { name, card: aCard(card) }),
    number === HIGHEST && t("The pile is full."),
    reshuffled && t("Reshuffled."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {GamePlay} */
export default {
  oneTapIsOptional: true,
  board,
  usualMove,
  refusal,
  predict,
  moveFlights,
  drawFlights,
  dealFlights,
  instruction,
  tell,
  momentOf,
  inspect,
  routes: (legal) =>
    legal.flatMap((move) => {
      const [from, to] = move.split("-");
      return to ? { move, from, to } : [];
    }),
  buttonMove: (legal) => (legal.includes("pass") ? { move: "pass", label: t("Pass") } : null),
  warning(move, legal) {
    if (!endsTurn(move)) return null;
    if (buildsFrom(legal, "s").length) return t("Your stock card can be built now.");
    return buildsFrom(legal, "ps").length ? t("Your partner’s stock card can be built now.") : null;
  },
};
