// How a seat is named and marked, on every screen.

import { face } from "../art/faces.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t } from "../lib/language.js";

const COLOURS = "#1d5fae #a8431a #6b3fa0 #20703f #a3286b #0e6b78 #7a5a00 #4a5568 #a82b28 #4d6412".split(" ");
const ANIMALS = "fox moose owl bear hare lynx puffin seal squirrel wolf".split(" ");
const LONGEST_NAME = 20;

/** @param {number} seat */
export const seatColour = (seat) => COLOURS[seat % COLOURS.length];

/**
 * A player's face, or else their initial.
 * @param {Sitter} seat
 * @param {number} number
 * @param {Mood} [mood]
 */
export function avatar(seat, number, mood) {
  const animal = ANIMALS.find((name) => name === seat.bot) ?? ANIMALS[number % ANIMALS.length];
  const id = seat.face ?? (seat.bot && animal);
  const drawing = id && face(id, mood);
  const initial = seat.initial ? say(seat.initial) : [...say(seat.name)][0];
  const badge = seat.stand_in ? "bot" : seat.away && "moon";
  return h(
    "span.avatar",
    {
      "aria-hidden": true,
      translate: "no",
      class: drawing && "drawn",
      style: { "--seat": seatColour(number) },
    },
    drawing || initial,
    badge && icon(badge),
  );
}

/**
 * A name for the prompt, which would push the cards about if it grew.
 * @param {Sitter} seat
 */
export function shortName(seat) {
  const letters = say(seat.name).match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length > LONGEST_NAME
    ? `${letters
        .slice(0, LONGEST_NAME - 2)
        .join("")
        .trim()}…`
    : say(seat.name);
}

/** @param {Sitter} seat */
export function seatNote(seat) {
  if (seat.stand_in) return t("a bot plays");
  return seat.away ? t("away") : "";
}

/**
 * The avatar in its present mood.
 * @param {Scene} scene
 * @param {number} number
 */
function livingAvatar({ seats, feelings, turn }, number) {
  const mood = feelings?.get(number)?.mood ?? (turn === number && seats[number].bot ? "thinking" : "calm");
  return avatar(seats[number], number, mood);
}

/**
 * What the seat is saying just now, if anything.
 * @param {Scene} scene
 * @param {number} number
 */
export function bubble({ reactions, feelings }, number) {
  const sign = reactions.get(number);
  const words = sign ?? feelings?.get(number)?.words;
  return words && h("span.bubble", { "aria-hidden": true, class: sign && "sign" }, words);
}

/**
 * @param {Scene} scene
 * @param {number} number
 * @param {string} [suffix]
 */
export function nameTag(scene, number, suffix) {
  const seat = scene.seats[number];
  const note = [suffix, seatNote(seat)].filter(Boolean).join(", ");
  return [
    livingAvatar(scene, number),
    h("span.name", { translate: "no" }, say(seat.name), note && h("i", null, ` (${note})`)),
    bubble(scene, number),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function seatLabel({ seats, turn }, number) {
  const toMove = turn === number && t("to play");
  return [say(seats[number].name), seatNote(seats[number]), toMove].filter(Boolean).join(", ");
}

/**
 * The other seats, clockwise from the viewer's left. A spectator sees them all.
 * @param {Scene} scene
 */
export function otherSeats({ seats, view }) {
  const everyone = [...seats.keys()];
  return view.seat === null ? everyone : [...everyone.slice(view.seat + 1), ...everyone.slice(0, view.seat)];
}

/**
 * Seats along the table's edges, clockwise from the near one. A small screen shows them in rows instead.
 * @param {VNode[]} seats
 * @param {number} eachSide
 * @param {number} [near]
 */
export function edges(seats, eachSide, near = 0) {
  const ends = [0, near, near + eachSide, seats.length - eachSide, seats.length];
  return ["near", "left", "far", "right"].map((edge, index) =>
    h(`.${edge}-edge.edge`, null, seats.slice(ends[index], ends[index + 1])),
  );
}

/**
 * The viewer's own face and name, where there is room for them.
 * @param {Scene} scene
 */
export const ownTag = (scene) =>
  scene.view.seat !== null && h(".me.name-tag", { "aria-hidden": true }, nameTag(scene, scene.view.seat));

/** @param {...unknown} names those that are strings count */
export const classes = (...names) => names.filter((name) => name && typeof name === "string").join(" ");
