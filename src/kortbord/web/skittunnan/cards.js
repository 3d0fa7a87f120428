import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** Black and red by turns, so that neighbours are easy to tell apart. */
export const SUITS = ["S", "H", "C", "D"];

/** @type {Record<string, string>} */
const SHAPES = {
  S: "M10 0C7 5 1 7 1 11.5c0 4 5 5 7.8 2C8.5 17 7.5 18.5 6 20h8c-1.5-1.5-2.5-3-2.8-6.5 2.8 3 7.8 2 7.8-2C19 7 13 5 10 0z",
  H: "M10 19.5C7 14.5 .5 11.5 .5 6 .5 .5 8-.5 10 5c2-5.5 9.5-4.5 9.5 1 0 5.5-6.5 8.5-9.5 13.5z",
  C: "M7 8.2a4.5 4.5 0 116 0 4.4 4.4 0 11-1.9 5.6c.3 3 1.3 4.7 2.9 6.2H6c1.6-1.5 2.6-3.2 2.9-6.2A4.4 4.4 0 117 8.2z",
  D: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
};

/** @param {string} suit */
export const suitName = (suit) =>
  ({ S: t("spades", "spar"), H: t("hearts", "hjerter"), C: t("clubs", "kløver") })[suit] ??
  t("diamonds", "ruter");

/** @param {string} rank */
const rankSign = (rank) => ({ T: "10", J: t("J", "Kn"), Q: t("Q", "D"), A: t("A", "E") })[rank] ?? rank;

/** @param {string} card */
export function cardName([rank, suit]) {
  const names = { J: t("jack", "knekt"), Q: t("queen", "dame"), K: t("king", "konge"), A: t("ace", "ess") };
  const word = /** @type {Record<string, string>} */ (names)[rank] ?? rankSign(rank);
  return t(`${word} of ${suitName(suit)}`, `${suitName(suit)} ${word}`);
}

/** @param {string} suit */
export const pip = (suit) =>
  h("svg.pip", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: SHAPES[suit] }));

/**
 * @param {string} card
 * @param {Props} [props]
 */
export function cardFace([rank, suit], props) {
  const marks = [props?.class, "HD".includes(suit) && "warm", "69".includes(rank) && "underlined"];
  return h(
    "span.card.suited",
    { ...props, "data-rank": rankSign(rank), class: marks.filter(Boolean).join(" ") },
    pip(suit),
  );
}

/**
 * @param {string[]} cards
 * @param {string} suit
 */
export const ofSuit = (cards, suit) => cards.filter((card) => card[1] === suit);
