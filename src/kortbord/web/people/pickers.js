// Choosing an opponent, a stock size and a person.

import { avatar } from "../board/seat.js";
import { segments, titled } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { cardCount, t, tc } from "../lib/language.js";
import { toast } from "../lib/screen.js";
import { animalLine, animalName, ANIMALS } from "./animals.js";
import { nameOf, portrait } from "./me.js";

const SHORT_STOCK = 10;

/**
 * @param {string} id
 * @param {Mood} [mood]
 */
export const animalFace = (id, mood) => avatar({ name: { en: animalName(id) }, face: id }, 0, mood);

/**
 * @param {string} id
 * @param {string[]} beaten
 */
const step = (id, beaten) => h("span.animal-step", animalFace(id), beaten.includes(id) && icon("star"));

/**
 * The ten animals in a row, with a star on those that are beaten.
 * @param {string[]} beaten
 * @param {string} now
 */
export const animalPath = (beaten, now) =>
  h(
    "span.animal-path",
    { "aria-hidden": true },
    ANIMALS.map((id) =>
      h("span", { key: id, class: id === now ? "now" : !beaten.includes(id) && "ahead" }, step(id, beaten)),
    ),
  );

/**
 * @param {string | null} value
 * @param {(id: string) => unknown} onchange
 * @param {string[]} [beaten]
 */
export function animalPicker(value, onchange, beaten = []) {
  const option = (/** @type {string} */ id) =>
    h(
      "label",
      { key: id },
      h("input", { type: "radio", name: "animal", checked: id === value, onclick: () => onchange(id) }),
      h(
        "span.animal",
        step(id, beaten),
        titled(animalName(id), animalLine(id)),
        beaten.includes(id) && h("span.unseen", t("Beaten")),
      ),
    );
  return h(".animal-picker", { role: "radiogroup", "aria-label": t("Opponent") }, ANIMALS.map(option));
}

/**
 * Short, middle or full, and any other number one step further.
 * @param {number | null | undefined} value
 * @param {((size: number | null) => unknown) | null} onchange is given null for the full stock
 * @param {{default: number, min: number, max: number}} option
 */
export function stockPicker(value, onchange, { default: full, min, max }, label = t("Cards in each stock")) {
  const size = value ?? full;
  const short = Math.min(SHORT_STOCK, Math.round(full / 2));
  const named = new Map([
    [short, tc("stock", "Short")],
    [Math.round((short + full) / 2), tc("stock", "Middle")],
    [full, tc("stock", "Full")],
  ]);
  const choose = onchange && ((/** @type {number} */ chosen) => onchange(chosen === full ? null : chosen));
  const ontype = (/** @type {any} */ { target }) => {
    const typed = Number(target.value);
    if (Number.isInteger(typed) && min <= typed && typed <= max) return choose?.(typed);
    target.value = size;
    toast(t("Choose a number from {min} to {max}.", { min, max }));
  };
  const number = {
    type: "text",
    inputmode: "numeric",
    value: `${size}`,
    disabled: !choose,
    onchange: ontype,
  };
  return h(
    ".stock-picker.flow",
    { key: label },
    h("span", label),
    segments(
      label,
      [...named].map(([count, name]) => [count, [name, " ", h("small", cardCount(count))]]),
      size,
      choose,
    ),
    (choose || !named.has(size)) &&
      h(
        "details.fold",
        { open: !named.has(size) && "" },
        h("summary", t("Another number")),
        h("label.field", t("Number of cards"), h("input", number)),
      ),
  );
}

/**
 * Big faces with their names under them.
 * @template {Somebody} Person
 * @param {Person[]} people
 * @param {(person: Person) => unknown} onchoose
 * @param {(person: Person) => boolean} [isOn] where faces stay chosen
 */
export const personButtons = (people, onchoose, isOn) =>
  people.map((one) =>
    h(
      "button.person",
      { key: one.id, type: "button", onclick: () => onchoose(one), "aria-pressed": isOn?.(one) },
      portrait(one, isOn?.(one) ? "happy" : "calm"),
      h("span", { translate: "no" }, nameOf(one)),
    ),
  );

/** @param {() => unknown} onclick */
export const newPersonButton = (onclick) =>
  h("button.person.new", { onclick }, h("span.avatar", icon("plus")), h("span", t("Someone new")));
