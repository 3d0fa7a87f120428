// A day's three puzzles, on the Skip-Bo board.

import { dropSecrets } from "../lib/address.js";
import { homeButton, segments } from "../lib/controls.js";
import { dateName, isDate, today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { t, tn } from "../lib/language.js";
import { loadGame } from "../lib/loading.js";
import { ask, attempt, openSheet, redraw } from "../lib/screen.js";
import { choosePlayer } from "../people/choosing.js";
import { current, me } from "../people/me.js";
import { sound } from "../table/signal.js";
import { Attempt } from "./attempt.js";
import { AttemptBoard } from "./board.js";
import { openCalendar } from "./calendar.js";
import { LEVELS, nextLevel } from "./days.js";
import { openSharing } from "./sharing.js";
import { exchange, levelName, note, solvedDays, streakText } from "./solved.js";

const CLOCK_MS = 20_000;

/**
 * @param {string | null} date
 * @returns {Promise<Page>}
 */
export async function openDaily(date) {
  const page = new DailyPage((await loadGame("skipbo")).play);
  page.goTo(isDate(date) && date < today() ? date : today());
  attempt(async () => {
    if (me.players.length > 1 && !current()) await choosePlayer();
    await exchange().catch(console.warn);
  });
  return page;
}

class DailyPage {
  date = "";
  level = "";
  #today = today();
  /** @type {Map<string, Attempt | "loading">} by the puzzle's address */
  #attempts = new Map();
  #leaving = new AbortController();
  #clock = setInterval(() => this.#followCalendar(), CLOCK_MS);

  /** @param {GamePlay} game */
  constructor(game) {
    /** @type {GamePlay["refusal"]} */
    const refusal = (view, legal, from, to) =>
      from[0] === "h" && to?.[0] !== "b"
        ? t("That card fits no build pile yet.")
        : game.refusal(view, legal, from, to);
    const owner = {
      attempt: () => this.current,
      seats: () => [t("You"), t("Opponent")].map((name) => ({ name: { en: name } })),
      prompt: () => this.#prompt(),
      onmove: () => this.#noteIfSolved(),
    };
    const { signal } = this.#leaving;
    this.board = new AttemptBoard({ ...game, refusal }, owner, signal);
    document.addEventListener("visibilitychange", () => this.#followCalendar(), { signal });
  }

  leave() {
    this.#leaving.abort();
    clearInterval(this.#clock);
  }

  get #path() {
    return `/puzzles/${this.date}/${this.level}`;
  }

  get current() {
    return /** @type {Attempt} */ (this.#attempts.get(this.#path));
  }

  get #outcome() {
    return solvedDays()[this.date]?.[this.level];
  }

  /** A new day brings its puzzles, but never takes away one that is half done. */
  #followCalendar() {
    const [before, shown] = [this.#today, this.#attempts.get(this.#path)];
    this.#today = today();
    if (before === this.#today) return;
    const isUnderWay = shown instanceof Attempt && shown.moves.length > 0 && !shown.now.final;
    if (this.date === before && !isUnderWay) this.goTo(this.#today);
    redraw();
  }

  /** @param {string} date */
  async goTo(date, level = nextLevel(solvedDays(), date) ?? LEVELS[0]) {
    if (this.date) dropSecrets(date === today() ? "/puzzle" : `/puzzle?date=${date}`);
    [this.date, this.level] = [date, level];
    const path = this.#path;
    const isNew = !this.#attempts.has(path);
    if (isNew) this.#attempts.set(path, "loading");
    this.board.chooser.cancel();
    if (!isNew) return;
    const puzzle = await attempt(() => call("GET", path));
    const isBuild = (/** @type {string} */ move) => move.includes("-b");
    if (puzzle) this.#attempts.set(path, new Attempt(this.board.game, puzzle, puzzle.solution, isBuild));
    else this.#attempts.delete(path);
    redraw();
  }

  #noteIfSolved() {
    if (!this.current.now.final) return;
    note(this.date, this.level, "solved");
    sound("win");
  }

  #showSolution() {
    const show = () => {
      note(this.date, this.level, "shown");
      this.board.restart(true);
    };
    if (this.#outcome) return show();
    const text = t("This puzzle will then not count as solved.");
    ask({ title: t("Show the solution?"), text, yes: t("Show it"), no: t("Keep trying") }, show);
  }

  /** @returns {[string, string]} a heading, and a line under it */
  #words() {
    const { solution, guided, now } = this.current;
    const [moves, fewest] = [this.current.moves.length, solution.length];
    if (now.final && this.#outcome !== "solved") return [t("That is the way."), ""];
    if (now.final) {
      const how = t("You used {moves} cards. It can be done with {fewest}.", { moves, fewest });
      return [t("Solved!"), moves > fewest ? how : t("There is no shorter way.")];
    }
    if (guided)
      return [t("The solution"), t("Card {number} of {count}", { number: moves + 1, count: fewest })];
    if (!now.legal.length) return [t("Nothing more fits."), t("Take a card back, or start over.")];
    return [t("Free your stock card"), tn("It takes {n} card.", "It takes {n} cards.", fewest)];
  }

  /** @returns {VNode} */
  #prompt() {
    const { legal, final } = this.current.now;
    const [heading, line] = this.#words();
    const date = [this.date, today()].find((one) => nextLevel(solvedDays(), one));
    return h(
      ".prompt",
      { class: legal.length ? "mine" : final && "freed" },
      h("p.prompt-text", { role: "status" }, h("b", heading), line),
      final
        ? date && h("button.primary", { key: "next", onclick: () => this.goTo(date) }, t("Next puzzle"))
        : this.board.buttons(),
    );
  }

  #header() {
    const { date } = this;
    const star = h("span.solved", { role: "img", "aria-label": t("Solved!") }, "★");
    const label = (/** @type {string} */ level) =>
      h("span", levelName(level), solvedDays()[date]?.[level] === "solved" && star);
    const title =
      date === today()
        ? t("Today’s puzzle")
        : t("Puzzle of {date}", { date: dateName(date, { day: "numeric", month: "short" }) });
    return h(
      "header.bar",
      homeButton(),
      h(".bar-title", h("h1", title), h("small", streakText())),
      segments(
        t("Level"),
        LEVELS.map((level) => [level, label(level)]),
        this.level,
        (level) => this.goTo(date, level),
      ),
      iconButton("calendar", t("Earlier days"), () => openCalendar(date, (chosen) => this.goTo(chosen))),
      iconButton("help", t("How it works"), () => openSheet(help)),
    );
  }

  view() {
    const found = this.#attempts.get(this.#path);
    const ready = found instanceof Attempt;
    const waiting = found
      ? h("p", { role: "status" }, t("Finding the puzzle …"))
      : h("button.primary", { onclick: () => this.goTo(this.date, this.level) }, t("Try again"));
    const restart = { disabled: !ready || !found.moves.length, onclick: () => this.board.restart(false) };
    return h(
      ".table.in-play.puzzle.daily",
      this.#header(),
      h("main", { key: this.#path }, ready ? this.board.view() : h(".felt.puzzle-waiting", waiting)),
      h(
        "footer",
        h("button.quiet", restart, t("Start over")),
        h("button.quiet", { disabled: !ready, onclick: () => this.#showSolution() }, t("Show the solution")),
        this.#outcome === "solved" &&
          h("button.quiet", { onclick: () => openSharing(this.date) }, t("Share")),
      ),
    );
  }
}

const help = () => ({
  title: t("How it works"),
  body: [
    t(
      "Build your stock card in this turn, with the cards in your hand and your discard piles. You draw nothing and discard nothing.",
    ),
    t(
      "The obvious way does not work. It often helps to build a card on another pile, to reach the one under it.",
    ),
    t("Everyone gets the same three puzzles each day. Earlier days’ puzzles wait in the calendar."),
  ].map((text) => h("p", text)),
});
