// Stepping through one recorded game with every card open.

import { fly, survey } from "../board/flights.js";
import { Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { listOf, say, t } from "../lib/language.js";
import { gamePart } from "../lib/loading.js";
import { redraw } from "../lib/screen.js";
import { lineChart } from "./chart.js";
import { coachPanel } from "./coach.js";

const STEP_MS = 700;
const REVIEW_PATIENCE_MS = 180_000;

export class Viewer {
  at = 0;
  /** @type {Review | Refusal | null} */
  #review = null;
  #timer = 0;

  /**
   * @param {Blob} record
   * @param {number} seat whose game the coach discusses first
   */
  static async load(record, seat) {
    /** @type {Replay} */
    const replay = await request("POST", "/replays", { body: record, patience: REVIEW_PATIENCE_MS });
    const [game, ending] = await Promise.all([
      gamePart(replay.game, "play"),
      gamePart(replay.game, "ending"),
    ]);
    const viewer = new Viewer(replay, record, game, ending, seat);
    viewer.#askCoach();
    return viewer;
  }

  /**
   * @param {Replay} replay
   * @param {Blob} record
   * @param {GamePlay} game
   * @param {GameEnding} ending
   * @param {number} seat
   */
  constructor(replay, record, game, ending, seat) {
    this.replay = replay;
    this.record = record;
    this.game = game;
    this.ending = ending;
    /** @type {Seat[]} */
    this.seats = replay.names.map((name, number) => ({
      name,
      bot: replay.bots[number],
      people: [{ id: number, name: name.en, away: false }],
    }));
    this.seat = this.seats[seat] ? seat : 0;
    this.end = replay.frames.length - 1;
    this.download = URL.createObjectURL(record);
  }

  async #askCoach() {
    this.#review = null;
    this.#review = await request("POST", "/reviews", {
      body: this.record,
      patience: REVIEW_PATIENCE_MS,
    }).catch((refusal) => refusal);
    redraw();
  }

  close() {
    clearInterval(this.#timer);
    URL.revokeObjectURL(this.download);
  }

  /** @param {number} frame */
  go(frame) {
    const [from, before, places] = [this.at, this.scene().view, survey()];
    this.at = Math.max(0, Math.min(frame, this.end));
    if (this.at === this.end) this.#setPlaying(false);
    redraw();
    const { view, last } = this.scene();
    if (last && this.at === from + 1) fly(this.game.moveFlights(last, before, view), places);
  }

  /** @param {boolean} on */
  #setPlaying(on) {
    clearInterval(this.#timer);
    if (on && this.at === this.end) this.at = 0;
    this.#timer = on ? setInterval(() => this.go(this.at + 1), STEP_MS) : 0;
    redraw();
  }

  /** @returns {Scene} */
  scene() {
    const { position, event } = this.replay.frames[this.at];
    const view = this.ending.openView(position);
    return {
      view,
      legal: [],
      seats: this.seats,
      turn: position.result ? null : view.turn,
      covered: false,
      last: event ? { ...event, seq: this.at } : undefined,
      reactions: new Map(),
      spot: (name) => ({ "data-spot": name, class: "" }),
      prompt: this.#prompt(),
    };
  }

  #prompt() {
    const { position, event } = this.replay.frames[this.at];
    const nameOf = (/** @type {number} */ seat) => say(this.seats[seat].name);
    const review = this.#review instanceof Refusal ? null : this.#review;
    const mistake = review?.seats[this.seat].mistakes.find(({ move }) => move === this.at);
    const title = position.result
      ? `${listOf(position.result.winners.map(nameOf))} ${t("won", "vant")}`
      : t(`Move ${this.at} of ${this.end}`, `Trekk ${this.at} av ${this.end}`);
    const text = event ? this.game.tell(event, nameOf(event.seat)) : t("The deal.", "Kortene er delt ut.");
    return h(
      ".prompt",
      { class: mistake && "mine" },
      h(
        "p.prompt-text",
        { role: "status" },
        mistake
          ? h("span.advice", null, t("Better: ", "Bedre: "), say(mistake.better_text))
          : [h("b", null, title), " ", text],
      ),
    );
  }

  #controls() {
    const playing = this.#timer !== 0;
    const step = (/** @type {number} */ frame) => () => this.go(frame);
    return h(
      ".transport",
      null,
      iconButton("back", t("One move back", "Ett trekk tilbake"), step(this.at - 1)),
      iconButton(
        playing ? "pause" : "play",
        playing ? "Pause" : t("Play", "Spill av"),
        () => this.#setPlaying(!playing),
        {
          key: "play",
        },
      ),
      iconButton("next", t("One move on", "Ett trekk fram"), step(this.at + 1)),
      h("input", {
        type: "range",
        max: this.end,
        value: String(this.at),
        "aria-label": t("Move", "Trekk"),
        oninput: (/** @type {any} */ event) => this.go(Number(event.target.value)),
      }),
    );
  }

  #coach() {
    const review = this.#review;
    const { seats, at: now } = this;
    if (!review || review instanceof Refusal) {
      const waiting = t("The coach is looking through the game…", "Treneren ser gjennom spillet …");
      const again = h("button.plain", { onclick: () => this.#askCoach() }, t("Try again", "Prøv igjen"));
      return h(
        ".panel",
        null,
        h("p", { role: "status" }, review ? say(review.words) : waiting),
        review && again,
      );
    }
    const go = (/** @type {number} */ frame) => this.go(frame);
    const choose = (/** @type {number} */ seat) => {
      this.seat = seat;
      redraw();
    };
    const showMe = (/** @type {number} */ frame) => {
      go(frame);
      scrollTo(0, 0);
    };
    const points = review.turns.map(({ move, chances }) => ({ move, values: chances }));
    const format = (/** @type {number} */ chance) => Math.round(chance * 100) + t("%", "\u00a0%");
    return [
      lineChart({ title: t("Winning chances", "Vinnersjanser"), seats, points, top: 1, format, now, go }),
      coachPanel(review, seats, this.seat, { choose, go: showMe }),
    ];
  }

  /** @param {Child} more */
  view(more) {
    const points = this.replay.frames.map(({ left }, move) => ({ move, values: left }));
    const most = points.reduce((top, { values }) => Math.max(top, ...values), 1);
    const race = {
      title: this.ending.raceTitle(),
      seats: this.seats,
      points,
      top: most + (most % 2),
      format: String,
    };
    const save = { href: this.download, download: `kortbord-${this.replay.game}.json` };
    return [
      h(".stage", null, this.game.board(this.scene()), this.#controls()),
      h(
        ".study",
        null,
        lineChart({ ...race, now: this.at, go: (frame) => this.go(frame) }),
        this.#coach(),
        h(".buttons", null, h("a.plain", save, t("Save this game", "Lagre spillet")), more),
      ),
    ];
  }
}
