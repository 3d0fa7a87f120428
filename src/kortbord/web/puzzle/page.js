// Today's puzzle, on the Skip-Bo board.

import { Chooser } from "../board/chooser.js";
import { fly, survey } from "../board/flights.js";
import { stillScene } from "../board/scene.js";
import { navigate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { t, tn } from "../lib/language.js";
import { gamePart, loadStyle } from "../lib/loading.js";
import { announce, ask, attempt, openSheet, redraw, toast } from "../lib/screen.js";
import { sound } from "../table/signal.js";
import { Attempt } from "./attempt.js";
import { dateOf, dayOf, levelLabel, levelName, LEVELS, nextLevel, note, streakText } from "./progress.js";

/** @returns {Promise<Page>} */
export async function open() {
  const game = await gamePart("skipbo", "play");
  await loadStyle("puzzle/style.css");
  return new PuzzlePage(game);
}

class PuzzlePage {
  date = dateOf();
  level = "";
  /** @type {Map<string, Attempt | "loading">} */
  #attempts = new Map();
  #leaving = new AbortController();

  /** @param {GamePlay} game */
  constructor(game) {
    this.game = game;
    /** @type {GamePlay["refusal"]} */
    const refusal = (view, legal, from, to) =>
      from[0] === "h" && to?.[0] !== "b"
        ? t("That card fits no build pile yet.")
        : game.refusal(view, legal, from, to);
    this.chooser = new Chooser(
      { ...game, refusal },
      {
        position: () => this.current.now,
        play: (move, from) => this.#play(move, from),
        refuse: toast,
        scene: () => this.#scene(),
        redraw,
      },
    );
    this.chooser.listen(this.#leaving.signal);
    this.#choose(nextLevel(this.date) ?? LEVELS[0]);
  }

  leave() {
    this.#leaving.abort();
  }

  get current() {
    return /** @type {Attempt} */ (this.#attempts.get(this.level));
  }

  /** @param {string} level */
  async #choose(level) {
    this.level = level;
    const isNew = !this.#attempts.has(level);
    if (isNew) this.#attempts.set(level, "loading");
    this.chooser.cancel();
    if (!isNew) return;
    const puzzle = await attempt(() => call("GET", `/puzzles/${this.date}/${level}`));
    if (puzzle) this.#attempts.set(level, new Attempt(this.game, puzzle));
    else this.#attempts.delete(level);
    redraw();
  }

  /**
   * @param {string} move
   * @param {Place} [from] where a dragged card was let go
   */
  #play(move, from) {
    const [before, places] = [this.current.now.view, survey()];
    const { view, event } = this.current.play(move);
    if (this.current.isFreed) note(this.date, this.level, "solved");
    announce(this.game.tell(event, t("You")));
    redraw();
    const flights = this.game.moveFlights(event, before, view);
    if (from) places.set(flights[0].stops[0][0], from);
    fly(flights, places);
    sound(this.current.isFreed ? "win" : "card");
  }

  #undo() {
    const move = this.current.undo();
    if (move) this.chooser.tookBack(move);
    this.chooser.cancel();
  }

  /** @param {boolean} guided */
  #restart(guided) {
    if (guided) note(this.date, this.level, "shown");
    this.current.restart(guided);
    this.chooser.cancel();
  }

  #showSolution() {
    if (dayOf(this.date)[this.level]) return this.#restart(true);
    const text = t("This puzzle will then not count as solved.");
    ask({ title: t("Show the solution?"), text, yes: t("Show it"), no: t("Keep trying") }, () =>
      this.#restart(true),
    );
  }

  /** @returns {Scene} */
  #scene() {
    const { view, legal } = this.current.now;
    const seats = [t("You"), t("Opponent")].map((name) => ({ name: { en: name }, bot: null, people: [] }));
    return stillScene({
      view,
      legal,
      seats,
      prompt: this.#prompt(),
      spot: this.chooser.spots(this.current.advised),
    });
  }

  /** @returns {[string, string]} a heading, and a line under it */
  #words() {
    const { moves, solution, guided, isFreed, now } = this.current;
    const fewest = solution.length;
    if (isFreed && dayOf(this.date)[this.level] !== "solved")
      return [t("That is the way."), t("New puzzles come tomorrow.")];
    if (isFreed) {
      const how =
        moves > fewest ? t("You used {moves} cards. It can be done with {fewest}.", { moves, fewest }) : "";
      return [t("Solved!"), how || t("There is no shorter way.")];
    }
    if (guided)
      return [t("The solution"), t("Card {number} of {count}", { number: moves + 1, count: fewest })];
    if (!now.legal.length) return [t("Nothing more fits."), t("Take a card back, or start over.")];
    return [t("Free your stock card"), tn("It takes {n} card.", "It takes {n} cards.", fewest)];
  }

  #prompt() {
    const { moves, advised, isFreed, now } = this.current;
    const [heading, line] = this.#words();
    const next = isFreed && nextLevel(this.date);
    return h(
      ".prompt",
      { class: now.legal.length ? "mine" : isFreed && "freed" },
      h("p.prompt-text", { role: "status" }, h("b", null, heading), line),
      !isFreed &&
        iconButton("undo", t("Undo"), () => this.#undo(), {
          key: "undo",
          "aria-disabled": !moves,
          "data-repeats": true,
        }),
      advised &&
        h(
          "button.primary",
          { key: "step", "data-repeats": true, onclick: () => this.#play(advised) },
          t("Next card"),
        ),
      next && h("button.primary", { key: "next", onclick: () => this.#choose(next) }, t("Next puzzle")),
    );
  }

  #header() {
    const tab = (/** @type {string} */ level) =>
      h(
        "button",
        {
          "aria-pressed": String(level === this.level),
          "aria-label": levelLabel(this.date, level),
          onclick: () => this.#choose(level),
        },
        levelName(level),
        dayOf(this.date)[level] === "solved" && h("span.solved", null, "★"),
      );
    return h(
      "header",
      null,
      iconButton("home", t("To the start page"), () => navigate("/")),
      h(".puzzle-title", null, h("h1", null, t("Today’s puzzle")), h("small", null, streakText())),
      h(".puzzle-levels", null, LEVELS.map(tab)),
      iconButton("help", t("How it works"), () => openSheet(help)),
    );
  }

  view() {
    const found = this.#attempts.get(this.level);
    const ready = found instanceof Attempt;
    const waiting = found
      ? h("p", { role: "status" }, t("Finding today’s puzzle …"))
      : h("button.primary", { onclick: () => this.#choose(this.level) }, t("Try again"));
    return h(
      ".table.in-play.puzzle",
      null,
      this.#header(),
      h(
        "main",
        { key: this.level },
        ready ? this.game.board(this.#scene()) : h(".felt.puzzle-waiting", null, waiting),
      ),
      h(
        "footer",
        null,
        h(
          "button.quiet",
          { disabled: !ready || !found.moves, onclick: () => this.#restart(false) },
          t("Start over"),
        ),
        h("button.quiet", { disabled: !ready, onclick: () => this.#showSolution() }, t("Show the solution")),
      ),
    );
  }
}

const help = () => ({
  title: t("Today’s puzzle"),
  body: [
    t(
      "Build your stock card in this turn, with the cards in your hand and your discard piles. You draw nothing and discard nothing.",
    ),
    t(
      "The obvious way does not work. It often helps to build a card on another pile, to reach the one under it.",
    ),
    t("Everyone gets the same three puzzles each day. Solve one a day to keep your streak."),
  ].map((text) => h("p", null, text)),
});
