// The person at this device, playing: their moves, the hint, the cover, and what they see and hear happen.

import { Chooser } from "../board/chooser.js";
import { fly, survey } from "../board/flights.js";
import { guideFocus } from "../board/gestures.js";
import { later } from "../board/later.js";
import { say, t } from "../lib/language.js";
import { ask, redraw } from "../lib/screen.js";
import { MoveQueue } from "./move-queue.js";
import { signalTurn, sound } from "./signal.js";

const STAGGER_MS = 140;
const MOST_FLOWN = 8;
const AUTO_MS = 650;
const COVER_MS = 500;
const DEAL_MS = 1800;

/** @typedef {import("./session.js").Session} Session */

/** @type {() => typeof import("./moments.js") | undefined} */
const moments = later("table/moments.js");

export class Player {
  /** @type {{text: () => string, move?: string} | null} a hint, or why a gesture was no move */
  advice = null;
  /** The game's own helper moves for the player. */
  auto = false;
  /** @type {import("./moments.js").Moments | undefined} */
  moments;
  /** @type {() => Scene} */
  #scene = () => {
    throw new Error("listen() comes first");
  };
  /** @type {number | null} the seat that has lifted the cover */
  #uncovered = null;
  /** The last seat left on a device that was passed round has the cover to lift once more. */
  #wasPassedRound = false;
  #autoTimer = 0;
  #coverReadyAt = 0;
  /** @type {number | null} the last seat here that was told of its turn */
  #signalled = null;
  #deal = { number: 0, endsAt: 0 };

  /**
   * @param {Session} session
   * @param {GamePlay} game
   */
  constructor(session, game) {
    this.session = session;
    this.game = game;
    this.queue = new MoveQueue(session, game, () => this.present([]));
    this.shown = this.queue.predicted();
    this.#signalled = this.seatToMove;
    this.chooser = new Chooser(game, {
      position: () => ({ view: this.shown.view, legal: this.legal }),
      play: (move, from) => this.play(move, from),
      refuse: (why) => this.#advise({ text: () => why }),
      scene: () => this.#scene(),
      redraw: () => this.#advise(this.advice?.move ? this.advice : null),
    });
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => Scene} scene
   */
  listen(signal, scene) {
    this.#scene = scene;
    this.chooser.listen(signal);
  }

  /** The seat that a person at this device is to move for, if any. */
  get seatToMove() {
    const { view, table } = this.session.state;
    if (!view || table.phase !== "playing") return null;
    return this.session.seats.includes(view.turn) && !table.seats[view.turn].stand_in ? view.turn : null;
  }

  /** The turn has been played to its end here, although the host has not stored it yet. */
  get hasEndedTurn() {
    return Boolean(this.queue.pending.at(-1)?.event?.ends_turn) && !this.queue.isWaiting;
  }

  get covered() {
    const { seat } = this.shown.view;
    const isPassedRound = this.session.seats.length > 1 || this.#wasPassedRound;
    return seat !== null && isPassedRound && (this.#uncovered !== seat || this.hasEndedTurn);
  }

  get legal() {
    return !this.shown.view || this.covered ? [] : this.shown.legal;
  }

  /** @param {number} seat */
  uncover(seat) {
    // The cover's button appears where the last player's finger just was.
    if (performance.now() < this.#coverReadyAt) return;
    this.#uncovered = seat;
    this.#wasPassedRound = false;
    this.present([]);
  }

  /**
   * Takes in a new state from the host.
   * @param {GameEvent[]} fresh
   * @param {State} old
   */
  follow(fresh, old) {
    const { seq, view, table } = this.session.state;
    const { seatToMove } = this;
    if (seatToMove !== null && seatToMove !== this.#signalled) signalTurn();
    this.#signalled = seatToMove;
    if (seq === old.seq) return this.present([]);
    this.advice = null;
    if (view?.turn !== this.#uncovered || table.game_number !== old.table.game_number) {
      this.#uncovered = null;
      this.#coverReadyAt = performance.now() + COVER_MS;
      if (this.session.seats.length > 1) this.auto = false;
    }
    for (const { kind, seat, move } of fresh) {
      if (kind === "undo" && seat === view?.seat) this.chooser.tookBack(move);
    }
    this.present(this.queue.settle(fresh));
  }

  /**
   * Redraws the board, with cards flying for these events.
   * @param {GameEvent[]} events
   * @param {Place} [from] where the player let go of the card
   */
  present(events, from) {
    if (!this.session.state.view) return redraw();
    this.#wasPassedRound ||= this.session.seats.length > 1;
    const places = survey();
    const before = this.shown.view ?? this.session.state.view;
    this.shown = this.queue.predicted();
    const view = this.#viewForFlights;
    this.moments?.notice(events, view, this.session.table.seats);
    redraw();

    const moves = events.filter((event) => event.kind !== "undo").slice(-MOST_FLOWN);
    const flights = moves.flatMap((event, index) =>
      this.game
        .moveFlights(event, before, view)
        .map((flight) => ({ ...flight, delay: (flight.delay ?? 0) + index * STAGGER_MS })),
    );
    if (from && flights.length) places.set(flights[0].stops[0][0], from);
    const draws = this.session.log.length ? this.game.drawFlights?.(before, view) : [];
    fly([...flights, ...(draws ?? [])], places);
    guideFocus();
    this.#planAutoMove();
  }

  /** Under the cover, cards fly as a spectator sees them. */
  get #viewForFlights() {
    return this.covered ? { ...this.shown.view, seat: null } : this.shown.view;
  }

  /**
   * Called as the board is drawn. It shows the deal once, to whoever comes before the first move.
   * @returns {boolean} the deal is being shown
   */
  watchBoard() {
    const loaded = moments();
    this.moments ??= loaded && new loaded.Moments(this.game);
    const number = this.session.table.game_number;
    if (this.#deal.number !== number) {
      const isFresh = !this.session.log.length && this.queue.isEmpty;
      this.#deal = { number, endsAt: isFresh ? performance.now() + DEAL_MS : 0 };
      if (isFresh) queueMicrotask(() => fly(this.game.dealFlights?.(this.#viewForFlights) ?? [], survey()));
      if (isFresh) sound("deal");
    }
    return performance.now() < this.#deal.endsAt;
  }

  /**
   * @param {string} move
   * @param {Place} [from]
   */
  play(move, from) {
    const make = () => {
      if (!this.legal.includes(move)) return;
      this.advice = null;
      const event = this.queue.add(move);
      this.present(event ? [event] : [], from);
    };
    // A hint may have its reasons for what looks like a slip.
    const warning = move !== this.advice?.move && this.game.warning?.(move, this.legal);
    if (!warning) return make();
    this.present([]);
    ask({ title: t("Are you sure?"), text: warning, no: t("Go back"), yes: t("End my turn") }, make);
  }

  undo() {
    const last = this.queue.pending.at(-1);
    if (last && !this.queue.isWaiting) this.chooser.tookBack(last.move);
    this.queue.undo();
  }

  async askForHint() {
    const hint = await this.session.call("GET", "/hint");
    if (hint?.seq !== this.session.state.seq || !this.queue.isEmpty) return;
    this.#advise({ text: () => say(hint.text), move: hint.move });
  }

  /** @param {Player["advice"]} advice */
  #advise(advice) {
    this.advice = advice;
    this.present([]);
  }

  /** @param {boolean} on */
  setAuto(on) {
    this.auto = on;
    this.present([]);
  }

  #planAutoMove() {
    if (!this.auto || this.#autoTimer || !this.queue.isEmpty || !this.game.auto?.move(this.legal)) return;
    const pause = this.session.table.settings.pace === "instant" ? 0 : AUTO_MS;
    this.#autoTimer = setTimeout(() => {
      this.#autoTimer = 0;
      const move = this.auto && this.queue.isEmpty && this.game.auto?.move(this.legal);
      if (move) this.play(move);
    }, pause);
  }
}
