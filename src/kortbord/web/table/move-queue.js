// Moves that were made on this device and that the host has not yet stored. The board shows them at once.
// They are kept in the browser's storage, where a reload or another tab finds them. Whichever tab sends one,
// its key makes the host apply it once.

import { h } from "../lib/dom.js";
import { Refusal } from "../lib/host.js";
import { t, tn } from "../lib/language.js";
import { closeSheet, openSheet, toast } from "../lib/screen.js";
import { newKey, recall, remember } from "../lib/storage.js";

const SECOND_THOUGHTS_MS = 2200;
const SLOW_MS = 1000;
const RESEND_MS = 700;
const UNDO = "undo";

/** @typedef {import("./session.js").Session} Session */
/**
 * @typedef {object} Pending
 * @property {string} move or `UNDO`, which takes back the one before
 * @property {string} key
 * @property {number} seq of the state in which it is made
 * @property {number} seat
 * @property {GameEvent | null} event what the board has shown it to do
 * @property {boolean} [final] the host would not take it back
 * @property {boolean} [waiting] held back a moment, in case it was a slip
 * @property {boolean} [sent] it may have reached the host
 */

export class MoveQueue {
  /** @type {Pending[]} */
  #stored = [];
  /** @type {Map<number, string>} moves that the board showed early, by the `seq` of their event */
  #shown = new Map();
  #isSending = false;
  #isSlow = false;
  #timer = 0;

  /**
   * @param {Session} session
   * @param {GamePlay} game
   * @param {() => void} onchange
   */
  constructor(session, game, onchange) {
    this.session = session;
    this.game = game;
    this.onchange = onchange;
    this.#update();
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const follow = () => {
      this.#update();
      this.onchange();
    };
    this.session.watchers.add(() => this.send());
    addEventListener("storage", ({ key }) => key?.endsWith(this.#storageKey) && follow(), { signal });
    // Timers stop on a locked phone, and the others must not wait for that.
    document.addEventListener("visibilitychange", () => this.release(), { signal });
    addEventListener("pagehide", () => this.release(), { signal });
  }

  /**
   * The page is being left, but its moves still go out as soon as they can.
   * @param {() => void} ondone
   */
  finish(ondone) {
    this.onchange = () => this.isEmpty && ondone();
    this.session.watchers.add(this.onchange).add(() => this.send());
    this.release();
    this.onchange();
  }

  /** The moves that the latest state does not have. */
  get pending() {
    return this.#stored.filter(({ seq }) => seq >= this.session.state.seq);
  }

  get isEmpty() {
    return this.pending.length === 0;
  }

  get isWaiting() {
    return this.pending.some((item) => item.waiting);
  }

  /** Storing takes long enough that the player must be told. */
  get unsaved() {
    return (this.#isSlow || !this.session.online) && this.pending.some((item) => !item.waiting);
  }

  get canUndo() {
    const last = this.pending.at(-1);
    if (!last) return Boolean(this.session.state.you?.can_undo);
    return last.move !== UNDO && !(last.sent && last.final);
  }

  /** The confirmed view and legal moves, with the pending moves made. */
  predicted() {
    const { view, legal, seq } = this.session.state;
    const steps = [{ view: /** @type {View} */ (view), legal }];
    for (const [index, item] of this.pending.entries()) {
      const step = steps[steps.length - 1];
      const follows = item.seq === seq + index;
      if (follows && item.move === UNDO && steps.length > 1) steps.pop();
      else if (follows && step.legal.includes(item.move))
        steps.push(this.game.predict(step.view, step.legal, item.move));
      else return { view: step.view, legal: [] };
    }
    return steps[steps.length - 1];
  }

  /**
   * @param {string} move
   * @returns {GameEvent | null} what it does, if that is known already
   */
  add(move) {
    const { view, legal } = this.predicted();
    const { event, final, waits: waiting } = this.game.predict(view, legal, move);
    this.#push({ move, event, final, waiting });
    return event;
  }

  release() {
    if (!this.#stored.some((item) => item.waiting)) return;
    this.#update((stored) => stored.map((item) => ({ ...item, waiting: false })));
    this.onchange();
  }

  undo() {
    const last = this.pending.at(-1);
    if (!last) return void this.session.call("POST", "/undo", { seq: this.session.state.seq });
    if (!this.canUndo) return;
    if (last.sent) this.#push({ move: UNDO, event: null });
    else this.#update((stored) => stored.filter(({ key, sent }) => sent || key !== last.key));
    if (!last.sent) this.#shown.delete(last.seq + 1);
    this.onchange();
  }

  /**
   * @param {GameEvent[]} fresh
   * @returns {GameEvent[]} those that the board has not shown yet
   */
  settle(fresh) {
    const unseen = fresh.filter(({ seq, move }) => this.#shown.get(Number(seq)) !== move);
    for (const { seq } of fresh) this.#shown.delete(Number(seq));
    return unseen;
  }

  /** Sends the moves in order, for as long as there is contact. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    // Let the board be drawn first.
    await null;
    for (let [head] = this.#stored; head && !head.waiting && this.session.online; [head] = this.#stored) {
      await this.#sendOne(head);
    }
    this.#isSending = false;
  }

  get #storageKey() {
    return `moves.${this.session.code}`;
  }

  /** @param {Pick<Pending, "move" | "event" | "final" | "waiting">} item */
  #push(item) {
    const { seq, view } = this.session.state;
    const next = { ...item, key: newKey(), seq: seq + this.pending.length, seat: Number(view?.seat) };
    this.#update((stored) => [...stored.map((earlier) => ({ ...earlier, waiting: false })), next]);
  }

  /** @param {(stored: Pending[]) => Pending[]} [change] made to what is stored now, whichever tab stored it */
  #update(change) {
    if (this.session.isScreen) return;
    const waited = this.#stored.find((item) => item.waiting)?.key;
    this.#stored = recall(this.#storageKey, []);
    if (change) {
      this.#stored = change(this.#stored);
      remember(this.#storageKey, this.#stored.length ? this.#stored : null);
    }
    for (const { seq, move, event } of this.pending) if (event) this.#shown.set(seq + 1, move);
    if (this.#stored.find((item) => item.waiting)?.key !== waited) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.release(), SECOND_THOUGHTS_MS);
    }
    this.send();
  }

  /** @param {Pending} head */
  async #sendOne({ move, key, seq, seat, sent }) {
    const { session } = this;
    const { state } = session;
    const isCurrent = state.seq === seq && state.you?.seat === seat;
    // A quick tap was queued behind a move whose outcome nobody knew.
    if (isCurrent && move !== UNDO && !sent && !state.legal.includes(move)) return this.#discard(key);
    this.#update((stored) => stored.map((item) => (item.key === key ? { ...item, sent: true } : item)));
    const slow = setTimeout(() => this.#setSlow(true), SLOW_MS);
    try {
      const [path, body] = move === UNDO ? ["/undo", { seq, key }] : ["/moves", { seq, key, move }];
      await session.send("POST", path, body, session.tokenOf(seat));
      this.#update((stored) => stored.filter((item) => item.key !== key));
      this.#setSlow(false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.isPassing || error.status === 429) {
        // Lost contact has its own sign.
        if (error.status) toast(error.message);
        this.#setSlow(true);
        await new Promise((resume) => setTimeout(resume, RESEND_MS));
      } else {
        await session.refresh();
        this.#discard(key, error);
      }
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {boolean} isSlow */
  #setSlow(isSlow) {
    if (this.#isSlow === isSlow) return;
    this.#isSlow = isSlow;
    this.onchange();
  }

  /**
   * Gives up a move and all that was built on it.
   * @param {string} key
   * @param {Refusal} [refusal]
   */
  #discard(key, refusal) {
    let shownAsMade = 0;
    this.#update((stored) => {
      if (stored[0]?.key !== key) return stored;
      shownAsMade = stored.filter((item) => item.event).length;
      return [];
    });
    this.#shown.clear();
    this.#isSlow = false;
    this.onchange();
    if (refusal && shownAsMade) tellOfLoss(shownAsMade, refusal);
  }
}

/**
 * @param {number} count
 * @param {Refusal} refusal
 */
const tellOfLoss = (count, { code, message }) =>
  openSheet(() => ({
    title: tn("Your last move did not count", "Your last {n} moves did not count", count),
    body: [
      h("p", null, code === "stale" ? t("The game had moved on in the meantime.") : message),
      h("button.primary", { onclick: closeSheet }, t("OK")),
    ],
  }));
