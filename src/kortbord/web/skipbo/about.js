// Skip-Bo before the deal: how it is presented, and its options.

import { choice, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say, t, tn } from "../lib/language.js";
import { stockPicker } from "../people/pickers.js";
import { cardFace, WILD } from "./cards.js";

const USUAL_TARGETS = [100, 200, 300, 750, 1000];

/** @typedef {import("../lib/controls.js").Choices} Choices */

/** @type {GameAbout["options"]} */
function stockForEachSeat({ seats, rules, description }, change) {
  const { stock: option } = description.options;
  /** @type {number[]} */
  const sizes = rules.stock;
  const room = option.total_max - sizes.reduce((sum, size) => sum + size);
  const pickers = seats.map((seat, number) => {
    const choose = (/** @type {number | null} */ size) =>
      change?.({
        rules: { stock: sizes.map((old, at) => (at === number ? (size ?? option.default) : old)) },
      });
    return stockPicker(
      sizes[number],
      change && choose,
      { ...option, max: Math.min(option.seat_max, sizes[number] + room) },
      seat.bot || seat.people.length ? say(seat.name) : t("Seat {number}", { number: number + 1 }),
    );
  });
  return h(".each-seat", { role: "group", "aria-label": t("Cards in each stock") }, pickers);
}

/** @type {GameAbout["options"]} */
function options(table, change) {
  const { seats, rules, settings, description } = table;
  const isEach = Array.isArray(rules.stock);
  const setEach = (/** @type {boolean} */ on) =>
    change?.({ rules: { stock: on ? seats.map(() => rules.stock) : null } });
  const standard = description.goal.target.default;
  /** @type {Choices} */
  const lengths = [[0, t("One game")]];
  for (const points of new Set([standard, ...USUAL_TARGETS, settings.match?.target ?? standard])) {
    lengths.push([points, tn("Match to {n} point", "Match to {n} points", points)]);
  }
  return [
    !isEach &&
      stockPicker(
        rules.stock,
        change && ((stock) => change({ rules: { stock } })),
        description.options.stock,
      ),
    (change || isEach) &&
      toggle(
        t("A stock size for each player"),
        isEach,
        change && setEach,
        t("Fewer cards is easier: a child can have 10 against a parent’s 30."),
      ),
    isEach && stockForEachSeat(table, change),
    choice(
      t("Length"),
      lengths,
      settings.match?.target ?? 0,
      change && ((target) => change({ settings: { match: target ? { target } : null } })),
    ),
  ];
}

/** @type {GameAbout["options"]} */
function moreOptions({ rules, chosen_rules: chosen, description }, change) {
  const isChoice = description.options.partners.values.length > 1 || (chosen.partners && !rules.partners);
  return [
    toggle(
      t("Play with partners"),
      rules.partners || Boolean(change && chosen.partners),
      change && isChoice ? (partners) => change({ rules: { partners: partners || null } }) : null,
      t("For 4, 6 or 8 seats. Partners build from each other’s piles and win together."),
    ),
    toggle(
      t("Gather the cards when nobody can move"),
      rules.stuck === "gather",
      change && ((isOn) => change({ rules: { stuck: isOn ? null : "ends" } })),
      t("Without, the smallest stock wins there and then."),
    ),
  ];
}

/** @type {NonNullable<GameAbout["misfits"]>} */
function misfits({ rules, chosen_rules: chosen, seats }) {
  const [dealt, wanted] = [rules.stock, chosen.stock ?? 0].map((sizes) => Math.max(...[sizes].flat()));
  const places = { seats: seats.length, dealt };
  return [
    chosen.partners &&
      !rules.partners &&
      t("Partners need 4, 6 or 8 seats. With {seats}, everyone plays alone.", places),
    !chosen.partners && rules.partners && t("With {seats} seats, you play with partners.", places),
    dealt < wanted && t("With {seats} seats, there are only cards for stocks of {dealt}.", places),
  ].flatMap((text) => text || []);
}

/** @type {GameAbout} */
export default {
  title: "Skip-Bo",
  tagline: () => t("Build from 1 to 12 and empty your stock first."),
  emblem: () => [3, WILD, 12].map((card) => cardFace(card)),
  options,
  moreOptions,
  misfits,
  team: ({ rules, seats }, seat) =>
    rules.partners ? t("team {number}", { number: (seat % (seats.length / 2)) + 1 }) : null,
};
