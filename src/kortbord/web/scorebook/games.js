// The score book's games, day by day.

import { avatar } from "../board/seat.js";
import { pageLink } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { icon, iconButton } from "../lib/icons.js";
import { listOf, say, t, tn } from "../lib/language.js";
import { ask, attempt } from "../lib/screen.js";
import { dayOf, namesOf, timeOf, whoWon } from "./words.js";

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
  const facts = [
    title,
    game.real_cards ? t("real cards") : timeOf(game.finished_at),
    points && tn("{n} point", "{n} points", points),
    match?.winners &&
      t("{names} won the match", { names: namesOf(match.winners.map((seat) => players[seat])) }),
  ];
  const content = [
    avatar(players[winner], winner, "happy"),
    h(
      "span.book-words",
      null,
      h("b", null, whoWon(game)),
      others.length > 0 && h("small", null, t("against {names}", { names: listOf(others) })),
      h("small", null, facts.filter(Boolean).join(" · ")),
      game.stand_in && h("small.book-mark", null, icon("bot"), t("A bot stood in, so it does not count.")),
    ),
  ];
  if (game.replay) {
    const watch = h("span.book-watch", null, t("Watch"), icon("next"));
    return pageLink("a.book-game.row", `/replay?game=${id}`, content, watch);
  }
  const strikeOut = () =>
    ask({ title: t("Strike this game out?"), text: whoWon(game), yes: t("Strike out") }, () =>
      attempt(() => call("DELETE", `/book/games/${id}`).then(onchange)),
    );
  return h(
    ".book-game.row",
    { key: id },
    content,
    game.real_cards && iconButton("close", t("Strike out"), strikeOut),
  );
}
