// A position from one of the player's own games: a new try, and the coach's verdict.

import { dropSecrets, reopen } from "../lib/address.js";
import { backButton, goBack } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { say, t } from "../lib/language.js";
import { loadGame } from "../lib/loading.js";
import { attempt, redraw } from "../lib/screen.js";
import { sound } from "../table/signal.js";
import { Attempt } from "./attempt.js";
import { AttemptBoard } from "./board.js";
import { note } from "./solved.js";

const PATIENCE_MS = 60_000;

/** @param {Verdict["grade"]} grade */
const gradeText = (grade) =>
  ({
    good: t("Well played!"),
    better: t("Better, but there is more to find."),
    same: t("That is no better than in the game."),
    worse: t("That is worse than in the game."),
  })[grade];

/**
 * @param {string[]} positions each is a game's id and a move's number, with a dot between; the first is shown
 * @returns {Promise<Page>}
 */
export async function openRetry([position, ...rest]) {
  const [result, move] = position.split(".").map(encodeURIComponent);
  const askCoach = (/** @type {string[]} */ moves) =>
    call("GET", `/games/${result}/tries/${move}?moves=${moves}`, { patience: PATIENCE_MS });
  /** @type {Retry} */
  const { mistake, seats, finished_at: finishedAt, ...start } = await askCoach([]);
  const game = (await loadGame(start.game)).play;
  const tried = new Attempt(game, start, mistake.better);
  const leaving = new AbortController();
  const board = new AttemptBoard(
    game,
    { attempt: () => tried, seats: () => seats, prompt, onmove },
    leaving.signal,
  );
  /** @type {WeakMap<string[], Verdict>} by the moves, which are a new list after every change */
  const verdicts = new WeakMap();
  let wasShown = false;

  async function onmove() {
    const { moves, now } = tried;
    if (now.legal.length) return;
    const answer = await attempt(() => askCoach(moves));
    if (moves !== tried.moves || leaving.signal.aborted) return;
    if (!answer) tried.undo();
    else if (answer.verdict) verdicts.set(moves, answer.verdict);
    else tried.correct(answer);
    if (answer?.verdict?.grade === "good" && !wasShown) {
      note(finishedAt.slice(0, 10), position, "solved");
      sound("cheer");
    }
    redraw();
  }

  function showMe() {
    wasShown = true;
    board.restart(true);
  }

  function goOn() {
    if (!rest.length) return goBack();
    dropSecrets(`/puzzle?tries=${rest}`);
    reopen();
  }

  /** @returns {string[]} a heading, and a line under it */
  function words() {
    const { moves, guided, now } = tried;
    const verdict = verdicts.get(moves);
    if (verdict) return [guided ? t("That is the way.") : gradeText(verdict.grade), say(verdict.text)];
    if (!now.legal.length) return [t("The coach is thinking …"), ""];
    if (guided) return [t("The coach’s play"), say(mistake.better_steps[moves.length])];
    return [t("Find a better play"), game.instruction(now.view, now.legal, board.chooser.chosen)];
  }

  /** @returns {VNode} */
  function prompt() {
    const [heading, line] = words();
    const isMine = tried.now.legal.length > 0;
    return h(
      ".prompt",
      { class: isMine ? "mine" : verdicts.get(tried.moves)?.grade },
      h("p.prompt-text", { role: "status" }, h("b", heading), line),
      isMine && board.buttons(),
    );
  }

  function footer() {
    const grade = verdicts.get(tried.moves)?.grade;
    const restart = { key: "again", disabled: !tried.moves.length, onclick: () => board.restart(false) };
    return h(
      "footer",
      h(grade && grade !== "good" ? "button.primary" : "button.quiet", restart, t("Start over")),
      grade !== "good" && h("button.quiet", { key: "show", onclick: showMe }, t("Show me")),
      grade === "good"
        ? h("button.primary", { key: "on", onclick: goOn }, rest.length ? t("Next puzzle") : t("Done"))
        : rest.length > 0 && h("button.quiet", { key: "skip", onclick: goOn }, t("Skip")),
    );
  }

  return {
    leave: () => leaving.abort(),
    names: () => seats.flatMap(({ name, bot }) => (bot ? [] : say(name))),
    view: () =>
      h(
        ".table.in-play.puzzle.retry",
        h(
          "header.bar",
          backButton(),
          h(
            ".bar-title",
            h("h1", t("Turn {turn} once more", { turn: mistake.turn })),
            h("small", t("Last time: {mistake}", { mistake: say(mistake.kind_text) })),
          ),
        ),
        h("main", board.view()),
        footer(),
      ),
  };
}
