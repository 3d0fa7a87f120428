import { avatar } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t } from "../lib/language.js";

/**
 * A row for each seat. In a match: a column for each game, and the total.
 * @param {Table} table
 * @param {GameEnding} ending
 */
export function scoreSheet({ seats, sheet, settings }, ending) {
  const { match } = settings;
  const unit = ending.unit(settings);
  if (!unit) return null;
  const winners = (match ? sheet.winners : sheet.games.at(-1)?.winners) ?? [];
  const heading = (/** @type {Child} */ text) => h("th", { scope: "col" }, text);
  const row = (/** @type {Seat} */ seat, /** @type {number} */ number) =>
    h(
      "tr",
      { class: winners.includes(number) && "won" },
      h(
        "th",
        { scope: "row" },
        h(
          "span.name-tag",
          null,
          avatar(seat, number),
          h("span.name", null, say(seat.name)),
          winners.includes(number) &&
            h("span.crown", { role: "img", "aria-label": t("winner", "vinner") }, icon("winner")),
        ),
      ),
      sheet.games.map((game) => h("td", null, ending.score(game, number, settings))),
      match && h("td.total", null, sheet.totals[number] ?? 0),
    );
  const goal = match?.target
    ? t(`first to ${match.target}`, `først til ${match.target}`)
    : t(`game ${sheet.games.length} of ${match?.games}`, `omgang ${sheet.games.length} av ${match?.games}`);
  return h(
    ".scores",
    { tabindex: 0, role: "group", "aria-label": t("Score sheet", "Poengskjema") },
    h(
      "table",
      null,
      match && h("caption", null, h("span", null, `${unit} · ${goal}`)),
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          heading(t("Player", "Spiller")),
          match
            ? [sheet.games.map((_, index) => heading(index + 1)), heading(t("Total", "Sum"))]
            : heading(unit),
        ),
      ),
      h("tbody", null, seats.map(row)),
    ),
  );
}
