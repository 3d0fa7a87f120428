// The coach's better play beside the one that was made. Either can be stepped through, card by card.

import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { say, t } from "../lib/language.js";
import { redrawing } from "../lib/screen.js";

/**
 * @typedef {object} Line
 * @property {"better" | "played"} tone
 * @property {Frame[]} frames the one before the first move, and one after each
 * @property {Words[]} steps
 */

export class Comparison {
  /** How many of the line's moves have been made on the board. */
  #made = 0;

  /**
   * @param {CoachMistake} mistake
   * @param {Frame[]} frames the game's
   * @param {(before: Frame, after: Frame) => Child} cardOf
   */
  constructor(mistake, frames, cardOf) {
    const { move, better_frames: better, played_steps: steps } = mistake;
    this.reason = mistake.reason;
    this.cardOf = cardOf;
    this.seat = frames[move].position.turn;
    /** @type {Line[]} */
    this.lines = [
      { tone: "better", frames: [frames[move], ...better], steps: mistake.better_steps },
      { tone: "played", frames: frames.slice(move, move + steps.length + 1), steps },
    ];
    this.line = this.lines[0];
  }

  get frame() {
    return this.line.frames[this.#made];
  }

  /** @param {number} by */
  step(by) {
    this.#made = Math.max(0, Math.min(this.#made + by, this.line.steps.length));
  }

  /**
   * The line's next move. Where the two lines part, the other's is marked too.
   * @returns {Mark[]}
   */
  marks() {
    const moves = (/** @type {Line} */ { frames }) => frames.slice(1).map(({ event }) => event?.move ?? "");
    const [other] = this.lines.filter((line) => line !== this.line);
    const [own, others] = [moves(this.line), moves(other)];
    const { seat } = this;
    const at = this.#made;
    const parts = others[at] && own.findIndex((move, index) => move !== others[index]) === at;
    return [
      ...(parts ? [{ seat, move: others[at], tone: other.tone }] : []),
      ...(own[at] ? [{ seat, move: own[at], tone: this.line.tone, label: String(at + 1) }] : []),
    ];
  }

  /** A title and a sentence. */
  caption() {
    const { tone, steps } = this.line;
    const count = { card: this.#made + 1, cards: steps.length };
    if (this.#made === steps.length) {
      return [tone === "better" ? t("After the better play") : t("After what was played"), ""];
    }
    const title =
      tone === "better"
        ? t("Better: card {card} of {cards}", count)
        : t("Played: card {card} of {cards}", count);
    return [title, say(steps[this.#made])];
  }

  /** @param {Line} line */
  #row(line) {
    const card = (/** @type {Words} */ step, /** @type {number} */ index) => {
      const onclick = redrawing(() => ([this.line, this.#made] = [line, index]));
      const isNext = line === this.line && index === this.#made;
      return h(
        "button",
        { onclick, "aria-label": say(step), "aria-current": isNext && "step" },
        this.cardOf(line.frames[index], line.frames[index + 1]) ?? h("span.slot"),
      );
    };
    const name = line.tone === "better" ? t("Better") : t("Played");
    return h(
      ".line",
      { key: line.tone, class: line.tone, role: "group", "aria-label": name },
      h("b", name),
      h(".line-cards", line.steps.map(card)),
    );
  }

  /**
   * @param {(by: number) => void} step
   * @param {() => void} close
   */
  view(step, close) {
    const isDone = this.#made === this.line.steps.length;
    return h(
      "section.comparison",
      { "aria-label": t("A better play") },
      h(
        ".lines",
        this.lines.map((line) => this.#row(line)),
      ),
      h("p", say(this.reason)),
      h(
        ".steps",
        iconButton("back", t("One card back"), () => step(-1), { "aria-disabled": !this.#made }),
        h(
          "button.primary",
          { onclick: () => step(isDone ? -this.#made : 1) },
          isDone ? [icon("undo"), t("Once more")] : [t("Next card"), icon("next")],
        ),
        h("button.plain", { onclick: close }, t("Done")),
      ),
    );
  }
}
