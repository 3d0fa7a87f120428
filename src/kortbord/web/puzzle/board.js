// A game's board on which an attempt is played: the gestures, the flying cards, and the buttons that go with it.

import { Chooser } from "../board/chooser.js";
import { fly, survey } from "../board/flights.js";
import { stillScene } from "../board/scene.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { announce, redraw, redrawNow, toast } from "../lib/screen.js";
import { sound } from "../table/signal.js";

/**
 * @typedef {object} Owner
 * @property {() => import("./attempt.js").Attempt} attempt
 * @property {() => Sitter[]} seats
 * @property {() => Child} prompt
 * @property {() => void} onmove
 */

export class AttemptBoard {
  /**
   * @param {GamePlay} game
   * @param {Owner} owner
   * @param {AbortSignal} leaving
   */
  constructor(game, owner, leaving) {
    this.game = game;
    this.owner = owner;
    this.chooser = new Chooser(game, {
      position: () => owner.attempt().now,
      play: (move, from) => this.#play(move, from),
      refuse: toast,
      scene: () => this.#scene(),
      redraw,
    });
    this.chooser.listen(leaving);
  }

  /**
   * @param {string} move
   * @param {Place} [from] where a dragged card was let go
   */
  #play(move, from) {
    const attempt = this.owner.attempt();
    const [before, places] = [attempt.now.view, survey()];
    const { view, event } = attempt.play(move);
    if (event) announce(this.game.tell(event, t("You")));
    sound("card");
    this.owner.onmove();
    redrawNow();
    const flights = event ? this.game.moveFlights(event, before, view) : [];
    if (from && flights.length) places.set(flights[0].stops[0][0], from);
    fly(flights, places);
  }

  #undo = () => {
    const move = this.owner.attempt().undo();
    if (move) this.chooser.tookBack(move);
    this.chooser.cancel();
  };

  /** @param {boolean} guided */
  restart(guided) {
    this.owner.attempt().restart(guided);
    this.chooser.cancel();
  }

  /** For the prompt, while there are moves to make. */
  buttons() {
    const { moves, advised, now } = this.owner.attempt();
    const next = advised ? { move: advised, label: t("Next card") } : this.game.buttonMove(now.legal);
    const undo = { key: "undo", "aria-disabled": !moves.length, "data-repeats": true };
    return [
      iconButton("undo", t("Undo"), this.#undo, undo),
      next &&
        h(
          "button.primary",
          { key: "step", "data-repeats": true, onclick: () => this.#play(next.move) },
          next.label,
        ),
    ];
  }

  /** @returns {Scene} */
  #scene() {
    const { now, advised } = this.owner.attempt();
    const [seats, prompt] = [this.owner.seats(), this.owner.prompt()];
    return stillScene({ view: now.view, legal: now.legal, seats, prompt, spot: this.chooser.spots(advised) });
  }

  view() {
    return this.game.board(this.#scene());
  }
}
