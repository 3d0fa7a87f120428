// A day's puzzles as a line to send to others. It says which were solved, and nothing of how.

import { hrefOf } from "../lib/address.js";
import { dateName } from "../lib/dates.js";
import { all, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";
import { shareButton } from "../table/links.js";
import { LEVELS, solvedOn } from "./days.js";
import { levelName, solvedDays } from "./solved.js";

/** @param {string} date */
function lineFor(date) {
  const solved = solvedOn(solvedDays(), date);
  const levels = LEVELS.map((level, at) => `${levelName(level)}\u00a0${solved[at] ? "★" : "☆"}`).join(" · ");
  // An address on a home network would lead nowhere for most who get the line.
  const link = location.protocol === "https:" && new URL(hrefOf(`/puzzle?date=${date}`), location.href).href;
  return [t("Kortbord’s puzzle for {date}: {levels}", { date: dateName(date), levels }), link]
    .filter(Boolean)
    .join(" ");
}

/** @param {string} date */
export function openSharing(date) {
  const select = () => getSelection()?.selectAllChildren(all(".shared-line")[0]);
  openSheet(() => ({
    title: t("Tell the others"),
    body: [
      h("p.shared-line", lineFor(date)),
      shareButton("button.primary", { text: lineFor(date) }, select, t("The line is copied.")),
    ],
  }));
}
