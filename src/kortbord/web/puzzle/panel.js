// The start page's row for today's puzzle.

import { pageLink, titled } from "../lib/controls.js";
import { today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { factLine, t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { stars } from "./calendar.js";
import { solvedOn } from "./days.js";
import { countText, exchange, solvedDays, streakText } from "./solved.js";

export async function startPanel() {
  exchange().catch(console.warn);
  await loadStyle("puzzle/style.css");
  return row;
}

function row() {
  const count = solvedOn(solvedDays(), today()).filter(Boolean).length;
  const state = count ? countText(count) : t("Can you free the stock card?");
  return h(
    "section.panel.puzzle-card",
    pageLink(
      "a.row",
      "/puzzle",
      titled(t("Today’s puzzle"), factLine(state, streakText())),
      stars(today()),
      icon("next"),
    ),
  );
}
