// A day's puzzles as a line to send to others. It says which were solved, and nothing of how.

import { hrefOf } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { openSheet, toast } from "../lib/screen.js";
import { LEVELS, solvedOn } from "./days.js";
import { dateName, levelName, solvedDays } from "./solved.js";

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
  const send = () => {
    if ("share" in navigator) return navigator.share({ text: lineFor(date) }).catch(console.warn);
    getSelection()?.selectAllChildren(/** @type {Node} */ (document.querySelector(".shared-line")));
    // Plain http has no clipboard API, but the old command works there.
    return document.execCommand("copy") && toast(t("The line is copied."));
  };
  openSheet(() => ({
    title: t("Tell the others"),
    body: [
      h("p.shared-line", null, lineFor(date)),
      h("button.primary", { onclick: send }, "share" in navigator ? t("Share") : t("Copy")),
    ],
  }));
}
