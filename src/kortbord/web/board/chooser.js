// Turns taps and drags into moves. It holds the chosen card, and marks where that can go.

import { all } from "../lib/dom.js";
import { recall } from "../lib/storage.js";
import { placeOf } from "./flights.js";
import { listen } from "./gestures.js";

/** Whoever is used to two taps goes on to tap the pile, and does not mean to look through it. */
const NO_SHEET_AFTER_MOVE_MS = 2500;

/**
 * @typedef {object} Owner
 * @property {() => {view: View, legal: string[]}} position
 * @property {(move: string, from?: Place) => void} play `from` is where the card lay, or was let go
 * @property {(why: string) => void} refuse
 * @property {() => Scene} scene
 * @property {() => void} redraw
 */

export class Chooser {
  /** @type {{spot: string, key: string} | null} */
  #chosen = null;
  /** @type {Route | undefined} */
  #advised;
  /** @type {string | undefined} a move that was taken back, which one tap must not just make again */
  #regretted;
  #movedAt = -Infinity;

  /**
   * @param {GamePlay} game
   * @param {Owner} owner
   */
  constructor(game, owner) {
    this.game = game;
    this.owner = owner;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    listen(this, signal);
  }

  /** The spot of the chosen card. */
  get chosen() {
    if (!this.#routesFrom(this.#chosen?.spot).length) this.#chosen = null;
    return this.#chosen?.spot ?? null;
  }

  /** @param {string | null | undefined} spot */
  #routesFrom(spot) {
    return this.game.routes(this.owner.position().legal).filter(({ from }) => from === spot);
  }

  /**
   * @param {string} spot
   * @returns {boolean} there is more than one thing to do with the card
   */
  hasChoice(spot) {
    return new Set(this.#routesFrom(spot).map(({ move }) => move)).size > 1;
  }

  /** @param {string} move */
  tookBack(move) {
    this.#regretted = move;
  }

  /**
   * @param {string} [advisedMove]
   * @param {boolean} [isAlone] nothing else lights up, as in a lesson
   * @returns {Scene["spot"]}
   */
  spots(advisedMove, isAlone) {
    const { chosen } = this;
    const routes = this.game.routes(this.owner.position().legal);
    const advised = (this.#advised = routes.find(({ move }) => move === advisedMove));
    const targets = this.#routesFrom(chosen).map(({ to }) => to);
    const lifted = chosen === advised?.from;
    return (name, key = name) => {
      const can = routes.some(({ from }) => from === name);
      const isAdvised = advised && name === (lifted ? advised.to : advised.from) && key === name;
      const isUnasked = isAlone && advised && !isAdvised && (lifted || !chosen);
      const marks = {
        can,
        chosen: this.#chosen?.key === key,
        target: targets.includes(name),
        "passed-over": chosen && this.#chosen?.key !== key,
        unasked: isUnasked,
        advised: isAdvised,
        "advised-next": advised && !isAlone && !lifted && name === advised.to,
      };
      return {
        "data-spot": name,
        "data-key": key,
        "aria-pressed": marks.chosen || null,
        class: Object.entries(marks)
          .flatMap(([mark, on]) => (on ? mark : []))
          .join(" "),
      };
    };
  }

  /**
   * @param {string} spot
   * @param {string} key
   */
  tap(spot, key) {
    const { chosen } = this;
    const isChosen = this.#chosen?.key === key;
    const move = this.#routesFrom(chosen).find(({ to }) => to === spot)?.move;
    const usual = isChosen && this.hasChoice(spot) ? null : this.#usualMove(spot);
    const [card] = all(`[data-key="${move ? this.#chosen?.key : key}"]`);
    if (move || usual) this.#play(/** @type {string} */ (move ?? usual), card && placeOf(card));
    else if (isChosen) this.cancel();
    else if (!this.grab(spot, key) && !this.#refuse(chosen ?? spot, chosen && spot)) this.#inspect(spot);
  }

  /** @param {string} spot */
  #usualMove(spot) {
    const { view, legal } = this.owner.position();
    const move = this.game.usualMove(view, legal, spot);
    if (!move) return null;
    const routes = this.#routesFrom(spot);
    const advised = this.#advised?.from === spot ? this.#advised.move : move;
    const isDoubtful = routes.some((route) => route.move === this.#regretted) && this.hasChoice(spot);
    // With another card in the air, the finger may have been on its way to the pile beside this one.
    const isCarrying = this.chosen && this.chosen !== spot && this.hasChoice(this.chosen);
    const maySlip = isCarrying && this.game.predict(view, legal, move).final;
    const wantsTwoTaps = this.game.oneTapIsOptional && !recall("oneTap", true);
    // The card could be built, so a hint must not turn one tap into the end of the turn.
    const mayDiscard = advised !== move && this.game.predict(view, legal, advised).waits;
    return isDoubtful || maySlip || wantsTwoTaps || mayDiscard ? null : advised;
  }

  /**
   * @param {string} spot
   * @param {string} key
   */
  grab(spot, key) {
    if (!this.#routesFrom(spot).length) return false;
    this.#chosen = { spot, key };
    this.owner.redraw();
    return true;
  }

  /**
   * @param {string | null} spot
   * @param {Place} at
   */
  drop(spot, at) {
    const { chosen } = this;
    const route = this.#routesFrom(chosen).find(({ to }) => to === spot);
    if (route) return this.#play(route.move, at);
    // A card that is let go where it lay stays chosen.
    if (spot !== chosen && !(chosen && spot && this.#refuse(chosen, spot))) this.cancel();
  }

  cancel() {
    this.#chosen = null;
    this.owner.redraw();
  }

  /**
   * @param {string} move
   * @param {Place} [from]
   */
  #play(move, from) {
    this.#chosen = null;
    this.#regretted = undefined;
    this.#movedAt = Date.now();
    this.owner.play(move, from);
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  #refuse(from, to) {
    const { view, legal } = this.owner.position();
    const why = legal.length ? this.game.refusal(view, legal, from, to) : null;
    if (why) this.owner.refuse(why);
    return Boolean(why);
  }

  /** @param {string} spot */
  #inspect(spot) {
    const isMeant = spot.startsWith("seat") || Date.now() - this.#movedAt > NO_SHEET_AFTER_MOVE_MS;
    if (isMeant) this.game.inspect(spot, this.owner.scene);
  }
}
