// What a move sounds like, and how the players' faces take it. The game's own `moments.js` decides.

import { redraw } from "../lib/screen.js";
import { sound } from "./signal.js";

const FEELING_MS = 2400;
const LANDING_SECONDS = 0.25;
const STAGGER_SECONDS = 0.14;
const MOST_HEARD = 4;

export class Moments {
  /** @type {Map<number, Feeling>} by seat */
  feelings = new Map();
  /** @type {GameEvent[]} */
  #turn = [];

  /** @param {GamePlay} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * @param {GameEvent[]} events
   * @param {View} after
   * @param {Sitter[]} seats
   */
  notice(events, after, seats) {
    const momentOf = this.game.momentOf;
    for (const [index, event] of events.entries()) {
      if (this.#turn.at(-1)?.ends_turn || this.#turn[0]?.seat !== event.seat) this.#turn = [];
      if (event.kind === "undo") this.#turn.pop();
      else this.#turn.push(event);
      const fromEnd = events.length - index;
      if (event.kind === "undo" || !momentOf || fromEnd > MOST_HEARD) continue;
      const moment = momentOf(this.#turn, after);
      sound(
        moment.sound,
        LANDING_SECONDS + (Math.min(events.length, MOST_HEARD) - fromEnd) * STAGGER_SECONDS,
      );
      for (const [seat, feeling] of moment.feelings ?? []) {
        // Only bots have words put in their mouths.
        if (seats[seat].bot || !feeling.isRemark) this.#show(seat, feeling);
      }
    }
  }

  /**
   * @param {number} seat
   * @param {Feeling} feeling
   */
  #show(seat, feeling) {
    if (!feeling.words && this.feelings.get(seat)?.words) return;
    this.feelings.set(seat, feeling);
    setTimeout(
      () => this.feelings.get(seat) === feeling && this.feelings.delete(seat) && redraw(),
      FEELING_MS,
    );
  }
}
