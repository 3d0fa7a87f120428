// One position as it is being tried. Every card that matters is in sight, so the host is not asked for each move.

/** @typedef {{view: View, legal: string[], final?: boolean}} Step */

export class Attempt {
  /** @type {Step[]} */
  #steps;
  /** @type {string[]} */
  moves = [];
  /** The solution is being shown, card by card. */
  guided = false;

  /**
   * @param {Pick<GamePlay, "predict">} game
   * @param {Step} start
   * @param {string[]} solution
   * @param {(move: string) => boolean} isAllowed
   */
  constructor(game, start, solution, isAllowed = () => true) {
    this.game = game;
    this.solution = solution;
    this.isAllowed = isAllowed;
    this.#steps = [start];
  }

  get now() {
    const { view, legal, final } = this.#steps[this.moves.length];
    return { view, legal: final ? [] : legal.filter(this.isAllowed), final: Boolean(final) };
  }

  get advised() {
    return this.guided ? this.solution[this.moves.length] : undefined;
  }

  /** @param {string} move */
  play(move) {
    const { view, legal } = this.now;
    this.guided &&= move === this.advised;
    const step = this.game.predict(view, legal, move);
    this.#steps.push(step);
    this.moves = [...this.moves, move];
    return step;
  }

  /** @param {Step} step the host's word on where the last move led */
  correct(step) {
    this.#steps[this.moves.length] = step;
  }

  /** @returns {string | undefined} the move that was taken back */
  undo() {
    const move = this.moves.at(-1);
    this.#keep(this.moves.slice(0, -1));
    return move;
  }

  /** @param {boolean} guided */
  restart(guided) {
    this.#keep([]);
    this.guided = guided;
  }

  /** @param {string[]} moves */
  #keep(moves) {
    this.moves = moves;
    this.#steps.length = moves.length + 1;
  }
}
