// Earlier days' puzzles, a month at a time.

import { dateName, later, today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { closeSheet, openSheet, redrawing } from "../lib/screen.js";
import { solvedOn } from "./days.js";
import { countText, solvedDays } from "./solved.js";

const A_MONDAY = "2024-01-01";
const firstOfMonth = (/** @type {string} */ date) => `${date.slice(0, 8)}01`;

/** @param {string} date */
export const stars = (date) =>
  h(
    "span.puzzle-stars",
    { "aria-hidden": true },
    solvedOn(solvedDays(), date).map((isSolved) => h("span", { class: isSolved && "solved" }, "★")),
  );

/**
 * @param {string} shown
 * @param {(date: string) => void} onchoose
 */
export function openCalendar(shown, onchoose) {
  let first = firstOfMonth(shown);
  const turn = (/** @type {number} */ days) => redrawing(() => (first = firstOfMonth(later(first, days))));
  const day = (/** @type {string} */ date) => {
    const count = solvedOn(solvedDays(), date).filter(Boolean).length;
    const props = {
      key: date,
      disabled: date > today(),
      "aria-current": date === shown && "date",
      "aria-label": count ? `${dateName(date)}: ${countText(count)}` : dateName(date),
      style: { "grid-column": new Date(date).getUTCDay() || 7 },
      onclick: () => closeSheet() && onchoose(date),
    };
    return h("button", props, Number(date.slice(8)), count > 0 && stars(date));
  };
  const dates = (/** @type {string} */ from, /** @type {number} */ length) =>
    Array.from({ length }, (_, days) => later(from, days));
  openSheet(() => ({
    title: t("Earlier days"),
    body: [
      h(
        ".row",
        iconButton("back", t("The month before"), turn(-1), { "data-repeats": true }),
        h("h3", { "aria-live": "polite" }, dateName(first, { month: "long", year: "numeric" })),
        iconButton("next", t("The month after"), turn(31), { disabled: first >= firstOfMonth(today()) }),
      ),
      h(
        ".calendar",
        dates(A_MONDAY, 7).map((date) =>
          h("small", { "aria-hidden": true }, dateName(date, { weekday: "narrow" })),
        ),
        dates(first, 31)
          .filter((date) => firstOfMonth(date) === first)
          .map(day),
      ),
    ],
  }));
}
