// The score book's games, day by day.

import { avatar } from "../board/seat.js";
import { pageLink } from "../lib/controls.js";
import { dayOf, timeOf } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { icon, iconButton } from "../lib/icons.js";
import { factLine, listOf, say, t, tn } from "../lib/language.js";
import { ask } from "../lib/screen.js";
import { namesOf, whoWon } from "./words.js";

/**
 * @param {BookGame[]} games the latest first
 * @param {Record<string, string>} titles by game
 * @param {() => unknown} onchange
 */
export function gameRows(games, titles, onchange) {
  const days = games.map((game) => dayOf(game.finished_at));
  return games.map((game, index) => [
    days[index] !== days[index - 1] && h("h3", { key: days[index] }, days[index]),
    gameRow(game, titles[game.game], onchange),
  ]);
}

/**
 * @param {BookGame} game
 * @param {string} title
 * @param {() => unknown} onchange
 */
function gameRow(game, title, onchange) {
  const { id, players, result, match } = game;
  const [winner] = result.winners;
  const others = players.flatMap(({ name }, seat) => {
    if (result.winners.includes(seat)) return [];
    const metres = game.metres && result.scores[seat];
    return metres ? t("{name} ({metres}\u00a0m)", { name: say(name), metres }) : say(name);
  });
  const points = (match || game.real_cards) && result.scores[winner];
  const facts = factLine(
    title,
    game.real_cards ? t("real cards") : timeOf(game.finished_at),
    points && tn("{n} point", "{n} points", points),
    match?.winners &&
      t("{names} won the match", { names: namesOf(match.winners.map((seat) => players[seat])) }),
  );
  const content = [
    avatar(players[winner], winner, "happy"),
    h(
      "span.book-words",
      h("b", whoWon(game)),
      others.length > 0 && h("small", t("against {names}", { names: listOf(others) })),
      h("small", facts),
      game.stand_in && h("small.book-mark", icon("bot"), t("A bot stood in, so it does not count.")),
    ),
  ];
  if (game.replay) {
    const watch = h("span.book-watch", h("span", t("Watch")), icon("next"));
    return pageLink("a.book-game.row", `/replay?game=${id}`, content, watch);
  }
  const strikeOut = () =>
    ask({ title: t("Strike this game out?"), text: whoWon(game), yes: t("Strike out") }, () =>
      call("DELETE", `/book/games/${id}`).then(onchange),
    );
  return h(
    ".book-game.row",
    { key: id },
    content,
    game.real_cards && iconButton("close", t("Strike out"), strikeOut),
  );
}
