// What the rule pages' pictures are made of, besides a game's own cards.

import { h } from "../lib/dom.js";
import { icon, outline } from "../lib/icons.js";
import { cardBack } from "./flights.js";

export const arrow = outline("M3 12h17M14 6l6 6-6 6");
export const never = h("span.never", null, icon("close"));
export const winner = h("span.wins", null, icon("winner"));
export const emptyPlace = h("span.slot");

/** @param {number} count */
export const backs = (count) => Array.from({ length: count }, () => cardBack());

/**
 * Cards that overlap, over a word that says what they are.
 * @param {string} label
 * @param {...Child} cards
 */
export const heap = (label, ...cards) =>
  h("span.heap", null, h("span", null, cards), h("small", null, label));
