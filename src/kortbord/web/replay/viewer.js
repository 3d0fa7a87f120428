// Stepping through one recorded game with every card open.

import { fly, survey } from "../board/flights.js";
import { stillScene } from "../board/scene.js";
import { avatar } from "../board/seat.js";
import { all, h } from "../lib/dom.js";
import { Refusal } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { listOf, say, t, tn } from "../lib/language.js";
import { redraw, redrawing, redrawNow } from "../lib/screen.js";
import { current } from "../people/me.js";
import { chancesChart, raceChart } from "./chart.js";
import { coachPanel } from "./coach.js";
import { Comparison } from "./comparison.js";
import { fileChooser, fileName } from "./files.js";
import { decisiveTurn } from "./turns.js";

const STEP_MS = 700;

export class Viewer {
  #at = 0;
  /** @type {(() => string[]) | null} said in place of the last move, until the next step */
  #intro = null;
  /** @type {Comparison | null} takes over the board while a better play is shown */
  #comparison = null;
  /** @type {CoachReview | Refusal | null} */
  #review = null;
  #timer = 0;
  #download = "";

  /**
   * @param {RecordedGame} recorded
   * @param {() => Promise<CoachReview>} askCoach
   * @param {GameParts} parts
   * @param {string | null} seat whose game the coach discusses first
   */
  constructor(recorded, askCoach, { play, ending }, seat) {
    const { seats, frames, record } = recorded;
    const wanted = [
      Number(seat ?? NaN),
      seats.findIndex(({ name }) => name.en === current()?.name),
      seats.findIndex(({ bot }) => !bot),
    ];
    this.recorded = recorded;
    this.askCoach = askCoach;
    this.game = play;
    this.ending = ending;
    this.seats = seats;
    this.seat = wanted.find((number) => seats[number]) ?? 0;
    this.end = frames.length - 1;
    this.#download = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
    if (recorded.has_coach) this.#fetchReview();
    const turn = decisiveTurn(recorded);
    if (!turn) return;
    this.#at = turn.start;
    this.#intro = () => [
      t("A turn that mattered"),
      t("Press play to see how {name} gained ground.", { name: say(this.seats[turn.gainer].name) }),
    ];
  }

  close() {
    clearInterval(this.#timer);
    URL.revokeObjectURL(this.#download);
  }

  async #fetchReview() {
    this.#review = null;
    redraw();
    this.#review = await this.askCoach().catch((refusal) => refusal);
    redraw();
  }

  /** @param {string} spot */
  inspect(spot) {
    this.#setPlaying(false);
    this.game.inspect(spot, () => this.#scene());
  }

  /** @param {number} by */
  step(by) {
    const comparison = this.#comparison;
    if (comparison) this.#animate(() => comparison.step(by), by === 1);
    else this.#go(this.#at + by);
  }

  /**
   * Any move by hand stops the autoplay, and leaves a comparison.
   * @param {number} frame
   */
  #go(frame) {
    const isNext = !this.#comparison && frame === this.#at + 1;
    this.#comparison = null;
    this.#setPlaying(false);
    this.#animate(() => (this.#at = Math.max(0, Math.min(frame, this.end))), isNext);
  }

  /**
   * @param {() => unknown} change
   * @param {boolean} isNext it leads one move on, so that move's card flies
   */
  #animate(change, isNext) {
    const [before, places] = [this.#frame(), survey()];
    change();
    this.#intro = null;
    redrawNow();
    const after = this.#frame();
    if (isNext && after !== before) fly(this.#flights(before, after), places);
  }

  /**
   * @param {Frame} before
   * @param {Frame} after
   */
  #flights(before, { event, position }) {
    const { openView } = this.ending;
    return event ? this.game.moveFlights(event, openView(before.position), openView(position)) : [];
  }

  /**
   * @param {boolean} on
   * @param {number} until the frame at which it stops
   */
  #setPlaying(on, until = this.end) {
    clearInterval(this.#timer);
    if (on && this.#at === this.end) this.#at = 0;
    const advance = () => {
      if (this.#at + 1 >= until) this.#setPlaying(false);
      this.#animate(() => (this.#at = Math.min(this.#at + 1, this.end)), true);
    };
    this.#timer = on ? setInterval(advance, STEP_MS) : 0;
    redraw();
  }

  /** @param {CoachMistake} mistake */
  #compare(mistake) {
    this.#go(mistake.move);
    const cardOf = (/** @type {Frame} */ before, /** @type {Frame} */ after) =>
      this.#flights(before, after)[0]?.card;
    this.#comparison = new Comparison(mistake, this.recorded.frames, cardOf);
    redrawNow();
    document.querySelector(".stage")?.scrollIntoView({ block: "end" });
    all(".comparison .primary")[0].focus({ preventScroll: true });
  }

  /** @param {BestTurn} best */
  #showBest({ move, praise }) {
    this.#go(move);
    this.#intro = () => [t("The best turn"), say(praise)];
    const until = this.recorded.frames.findIndex(({ event }, at) => at > move && event?.ends_turn);
    this.#setPlaying(true, until < 0 ? this.end : until);
    scrollTo(0, 0);
  }

  #frame() {
    return this.#comparison?.frame ?? this.recorded.frames[this.#at];
  }

  #scene() {
    const { position, event } = this.#frame();
    const view = this.ending.openView(position);
    const comparison = this.#comparison;
    const absent = !comparison && this.recorded.record.stand_in_moves.includes(this.#at - 1) && event?.seat;
    const seats = this.seats.map((seat, number) => (number === absent ? { ...seat, stand_in: "bot" } : seat));
    const [title, text] = comparison?.caption() ?? this.#intro?.() ?? this.#caption(view);
    const speaker = comparison || this.#intro ? view.turn : (position.result?.winners[0] ?? event?.seat);
    return stillScene({
      view,
      seats,
      turn: position.result ? null : view.turn,
      last: event && !comparison && !this.#intro ? { ...event, seq: this.#at } : undefined,
      marks: comparison?.marks(),
      prompt: h(
        ".prompt",
        speaker !== undefined && avatar(seats[speaker], speaker, position.result ? "happy" : "calm"),
        h("p.prompt-text", { role: "status" }, h("b", title), " ", text),
      ),
    });
  }

  /** @param {View} view */
  #caption(view) {
    const { position, event } = this.#frame();
    const nameOf = (/** @type {number} */ seat) => say(this.seats[seat].name);
    const { result } = position;
    if (result) {
      const names = listOf(result.winners.map(nameOf));
      const ended = /** @type {Ended} */ ({ view, result, players: this.seats });
      return [tn("{names} won", "{names} won", result.winners.length, { names }), this.ending.why(ended)];
    }
    const title = t("Move {move} of {moves}", { move: this.#at, moves: this.end });
    return [title, event ? this.game.tell(event, nameOf(event.seat)) : t("The cards are dealt.")];
  }

  #controls() {
    const playing = this.#timer !== 0;
    const toggle = () => this.#setPlaying(!playing);
    return h(
      ".transport",
      iconButton("back", t("One move back"), () => this.step(-1)),
      iconButton(playing ? "pause" : "play", playing ? t("Pause") : t("Play the moves"), toggle, {
        key: "play",
        class: "primary",
      }),
      iconButton("next", t("One move on"), () => this.step(1)),
      h("input", {
        type: "range",
        max: this.end,
        value: String(this.#at),
        "aria-label": t("Move"),
        oninput: (/** @type {any} */ event) => this.#go(Number(event.target.value)),
      }),
    );
  }

  /** @param {import("./chart.js").Timeline} timeline */
  #coach(timeline) {
    const review = this.#review;
    if (!review || review instanceof Refusal) {
      return h(
        "section.coach.panel",
        h("h2", t("The coach")),
        h("p", { role: "status" }, review ? say(review.words) : t("The coach is looking through the game…")),
        review && h("button.plain", { onclick: () => this.#fetchReview() }, t("Try again")),
      );
    }

    /** @type {import("./coach.js").Actions} */
    const actions = {
      choose: redrawing((seat) => (this.seat = seat)),
      show: (mistake) => this.#compare(mistake),
      showBest: (best) => this.#showBest(best),
    };
    return [coachPanel(review, this.seats, this.seat, actions), chancesChart(timeline, review, this.seat)];
  }

  view() {
    const { recorded } = this;
    const go = (/** @type {number} */ frame) => this.#go(frame);
    const timeline = { seats: this.seats, teams: recorded.teams, end: this.end, now: this.#at, go };
    const close = () => {
      go(this.#at);
      document.querySelector(".coach")?.scrollIntoView({ block: "nearest" });
    };
    const save = { href: this.#download, download: fileName(recorded) };
    return [
      h(
        ".stage",
        { class: this.#comparison && "comparing" },
        this.game.board(this.#scene()),
        this.#comparison?.view((by) => this.step(by), close) ?? this.#controls(),
      ),
      h(
        ".study.flow",
        recorded.has_coach && this.#coach(timeline),
        raceChart(timeline, this.ending.raceTitle(), recorded.frames),
        h(".buttons", h("a.plain", save, t("Save this game")), fileChooser()),
      ),
    ];
  }
}
