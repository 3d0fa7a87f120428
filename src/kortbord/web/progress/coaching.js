// The coach's side of a player's page: good turns game by game, the commonest mistakes, and new tries.

import { avatar } from "../board/seat.js";
import { pageLink } from "../lib/controls.js";
import { dayOf } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { percent, say, t, tn } from "../lib/language.js";
import { solvedDays } from "../puzzle/solved.js";
import { namesOf } from "../scorebook/words.js";
import { commonestKinds, goodShare, rise } from "./figures.js";

const TRIES_SHOWN = 5;

const othersIn = (/** @type {OwnGame} */ { players, seat }) => players.filter((_, other) => other !== seat);
const whichGame = (/** @type {OwnGame} */ game) =>
  `${t("against {names}", { names: namesOf(othersIn(game)) })}, ${dayOf(game.finished_at)}`;

/** @param {OwnGame[]} games the latest first; those that the coach has been through have their `assessment` */
export function coaching(games) {
  if (!games.length) {
    const words = t("When you have played a game, the coach shows here how it went and what to practise.");
    return h("section.panel", h("p", words));
  }
  const assessed = games.flatMap(({ assessment }) => assessment ?? []);
  // Lists that grew while the coach worked would move under the finger.
  const isReady = assessed.length === games.length;
  return [goodTurns(games, assessed), isReady && [kinds(assessed), tries(games)]];
}

/**
 * @param {OwnGame[]} games
 * @param {Assessment[]} assessed
 */
function goodTurns(games, assessed) {
  const [share, risen] = [goodShare(assessed), rise(assessed)];
  const count = tn("of your turns in the last game", "of your turns in the last {n} games", games.length);
  const isReady = assessed.length === games.length;
  const summary = share === null ? t("Nothing to choose") : [h("b", percent(share)), " ", count];
  const trend = risen && { before: percent(risen.before), now: percent(risen.now) };
  return h(
    "section.good-turns.panel",
    h("h2", t("Well played")),
    h("p.headline", { role: "status" }, isReady ? summary : t("The coach is looking through your games …")),
    h(".columns", games.map(column).reverse()),
    isReady && trend && h("p.risen", t("You are getting better: from {before} to {now}.", trend)),
    h("small", t("Each column is a game, with the latest on the right. Tap one to look back at it.")),
  );
}

/** @param {OwnGame} game */
function column(game) {
  const share = game.assessment ? goodShare([game.assessment]) : null;
  const [opponent] = othersIn(game);
  return pageLink(
    "a.column",
    `/replay?game=${game.id}&seat=${game.seat}`,
    h("span.column-value", share === null ? "" : Math.round(share * 100)),
    h("span.column-bar", { style: { "--share": share ?? 0 } }),
    avatar(opponent, game.players.indexOf(opponent)),
    h("span.unseen", { translate: "no" }, whichGame(game)),
  );
}

/** @param {Assessment[]} assessed */
function kinds(assessed) {
  const commonest = commonestKinds(assessed);
  const row = (/** @type {MistakeKind} */ { title, tip, times }) =>
    h(
      "li",
      { style: { "--share": times / commonest[0].times } },
      h("b", say(title)),
      h("span", tn("{n} time", "{n} times", times)),
      h("small", say(tip)),
    );
  return (
    commonest.length > 0 &&
    h("section.kinds.panel", h("h2", t("Your commonest mistakes")), h("ol", commonest.map(row)))
  );
}

/** @param {OwnGame[]} games */
function tries(games) {
  const all = games.flatMap((game) =>
    (game.assessment?.mistakes ?? []).map((mistake) => ({ game, mistake, id: `${game.id}.${mistake.move}` })),
  );
  const days = solvedDays();
  const open = all.filter(({ game, id }) => !days[game.finished_at.slice(0, 10)]?.[id]).slice(0, TRIES_SHOWN);
  const solved = all.filter(({ game, id }) => days[game.finished_at.slice(0, 10)]?.[id]).length;
  const row = (/** @type {typeof all[0]} */ { game, mistake }, /** @type {number} */ at) =>
    pageLink(
      "a.row",
      `/puzzle?tries=${open.slice(at).map(({ id }) => id)}`,
      h(
        "span",
        h("b", say(mistake.kind_text)),
        h("small", { translate: "no" }, `${t("Turn {turn}", { turn: mistake.turn })} ${whichGame(game)}`),
      ),
      icon("next"),
    );
  return (
    all.length > 0 &&
    h(
      "section.tries.panel",
      h("h2", t("Puzzles from your own games")),
      open.map(row),
      solved > 0 && h("p.risen", tn("You have solved {n} of them.", "You have solved {n} of them.", solved)),
    )
  );
}
