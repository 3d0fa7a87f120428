// What the rule pages' pictures are made of, besides a game's own cards.

import { h } from "../lib/dom.js";
import { icon, outline } from "../lib/icons.js";
import { cardBack } from "./flights.js";
import { avatar } from "./seat.js";

export const arrow = outline("M3 12h17M14 6l6 6-6 6");
export const finger = outline("M9 14V5a1.5 1.5 0 013 0v6l6 1.5c1 5-1 8.5-5 8.5s-5.5-3-8-7c1.5-1.5 3-1 4 0z");
export const never = h("span.never", null, icon("close"));
export const winner = h("span.wins", null, icon("winner"));
export const emptyPlace = h("span.slot");

/** @param {string[]} ids */
export const faces = (...ids) => ids.map((face, seat) => avatar({ name: { en: face }, face }, seat));
export const clockwise = faces("girl", "grandpa", "fox").map((face, seat) => [seat > 0 && arrow, face]);

/** @param {number} count */
export const backs = (count) => Array.from({ length: count }, () => cardBack());

/**
 * Cards that overlap, over a word that says what they are.
 * @param {string} label
 * @param {...Child} cards
 */
export const heap = (label, ...cards) =>
  h("span.heap", null, h("span", null, cards), h("small", null, label));
