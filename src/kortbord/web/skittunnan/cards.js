import { court } from "../art/courts.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";

/** Black and red by turns, so that neighbours are easy to tell apart. */
export const SUITS = ["S", "H", "C", "D"];

/** @type {Record<string, string>} in a square of 20 */
const SHAPES = {
  S: "M10 0C7 5 1 7 1 11.5c0 4 5 5 7.8 2C8.5 17 7.5 18.5 6 20h8c-1.5-1.5-2.5-3-2.8-6.5 2.8 3 7.8 2 7.8-2C19 7 13 5 10 0z",
  H: "M10 19.5C7 14.5 .5 11.5 .5 6 .5 .5 8-.5 10 5c2-5.5 9.5-4.5 9.5 1 0 5.5-6.5 8.5-9.5 13.5z",
  C: "M7 8.2a4.5 4.5 0 116 0 4.4 4.4 0 11-1.9 5.6c.3 3 1.3 4.7 2.9 6.2H6c1.6-1.5 2.6-3.2 2.9-6.2A4.4 4.4 0 117 8.2z",
  D: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
};

/** @type {Record<string, [size: number, outer: number[], inner: number[]]>} pips' heights above the middle */
const PIPS = {
  A: [56, [], [0]],
  2: [36, [], [-28, 28]],
  3: [32, [], [-38, 0, 38]],
  4: [26, [-28, 28], []],
  5: [26, [-34, 34], [0]],
  6: [26, [-36, 0, 36], []],
  7: [23, [-40, 0, 40], [-20]],
  8: [23, [-40, 0, 40], [-20, 20]],
  9: [21, [-45, -18, 18, 45], [0]],
  T: [20, [-48, -15, 15, 48], [-31, 31]],
};

export const isPick = (/** @type {string} */ move) => /^r\d/.test(move);
export const isCard = (/** @type {string} */ move) => /^.[CDHS]$/.test(move);

/** @param {string} suit */
export const suitName = (suit) => ({ S: t("spades"), H: t("hearts"), C: t("clubs") })[suit] ?? t("diamonds");

/** @param {string} rank */
const rankSign = (rank) =>
  ({ T: "10", J: tc("rank", "J"), Q: tc("rank", "Q"), K: tc("rank", "K"), A: tc("rank", "A") })[rank] ?? rank;

/** @param {string} card */
export function cardName([rank, suit]) {
  const word = { J: t("jack"), Q: t("queen"), K: t("king"), A: t("ace") }[rank] ?? rankSign(rank);
  return t("{rank} of {suit}", { rank: word, suit: suitName(suit) });
}

/**
 * A pip on a card of 100 by 140, whose middle is (0, 0).
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size negative for one that is upside down
 */
const pipAt = (suit, x, y, size) =>
  h("path", { d: SHAPES[suit], transform: `translate(${x} ${y}) scale(${size / 20}) translate(-10 -10)` });

/** @param {string} suit */
export const pip = (suit) =>
  h("svg.pip", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: SHAPES[suit] }));

/** @param {string} card */
function picture([rank, suit]) {
  if (!PIPS[rank]) return [court(rank), pipAt(suit, 8, 41, 25)];
  const [size, outer, inner] = PIPS[rank];
  const column = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pipAt(suit, x + 6, y, y > 0 && size < 26 ? -size : size));
  return [column(-15, outer), column(0, inner), column(15, outer)];
}

/**
 * @param {string} card
 * @param {Props} [props]
 * @param {boolean} [isSmall] too small for pips to be counted, so it has one large one
 */
export function cardFace(card, props, isSmall) {
  const [rank, suit] = card;
  const marks = [props?.class, `suit-${suit}`, "69".includes(rank) && "underlined", rank === "T" && "wide"];
  return h(
    "span.card.suited",
    { ...props, "data-rank": rankSign(rank), class: marks.filter(Boolean).join(" ") },
    h(
      "svg",
      { viewBox: "-50 -70 100 140", "aria-hidden": true },
      isSmall ? pipAt(suit, 4, 28, 66) : [pipAt(suit, -35, -21, 24), picture(card)],
    ),
  );
}

/**
 * @param {string[]} cards
 * @param {string} suit
 */
export const ofSuit = (cards, suit) => cards.filter((card) => card[1] === suit);

/**
 * The `data-at` names of where a move's card lies, and where it goes.
 * @param {View} view
 * @param {number} seat
 * @param {string} move
 */
export const placesOf = ({ centre }, seat, move) =>
  move === "take"
    ? ["centre", `${seat}:${centre.at(-1)}`]
    : [isPick(move) ? move : `${seat}:${move}`, "centre"];
