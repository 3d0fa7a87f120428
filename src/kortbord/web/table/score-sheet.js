import { avatar } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t } from "../lib/language.js";

/**
 * A row for each seat. In a match it has the total, and under that every game.
 * @param {Table} table
 * @param {GameEnding} ending
 * @param {Sitter[]} players
 */
export function scoreSheet(table, ending, players) {
  const { sheet, settings } = table;
  const { match } = settings;
  const unit = ending.unit(settings);
  if (!unit) return null;
  const winners = (match ? sheet.winners : sheet.games.at(-1)?.winners) ?? [];
  const heading = (/** @type {Child} */ text) => h("th", { scope: "col" }, text);

  const row = (/** @type {Sitter} */ player, /** @type {number} */ seat) =>
    h(
      "tr",
      { class: winners.includes(seat) && "won" },
      h(
        "th",
        { scope: "row" },
        h(
          "span.name-tag",
          avatar(player, seat),
          h("span.name", say(player.name)),
          winners.includes(seat) &&
            h("span.crown", { role: "img", "aria-label": t("winner") }, icon("winner")),
        ),
      ),
      sheet.games.map((game, index) =>
        h(
          "td",
          match && { class: "game", "data-game": index + 1, "data-won": game.winners.includes(seat) },
          ending.score(game, seat, settings),
        ),
      ),
      match && h("td.total", sheet.totals[seat] ?? 0),
    );
  const goal = match?.target
    ? t("first to {target}", { target: match.target })
    : t("game {number} of {games}", { number: sheet.number, games: match?.games });
  const columns = match
    ? [...sheet.games.map((_, index) => t("Game {number}", { number: index + 1 })), t("Total")]
    : [unit];
  return h(
    ".scores",
    { role: "group", "aria-label": t("Score sheet"), class: match && "match" },
    h(
      "table",
      match && h("caption", `${unit} · ${goal}`),
      h("thead", { class: match && "unseen" }, h("tr", [t("Player"), ...columns].map(heading))),
      h("tbody", players.map(row)),
    ),
    earlierPlayers(table),
  );
}

/**
 * Says so where a row has games that somebody else played in that seat.
 * @param {Table} table
 */
const earlierPlayers = ({ sheet, seats }) =>
  sheet.games.map(({ names }, index) =>
    names.map((name, seat) => {
      const now = (sheet.players ?? seats)[seat].name;
      const places = { number: index + 1, earlier: say(name), name: say(now) };
      return (
        places.earlier !== places.name &&
        h("small", t("Game {number}: {earlier} played where {name} sits.", places))
      );
    }),
  );
