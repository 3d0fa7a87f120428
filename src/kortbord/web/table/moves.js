// Moves made on this device. The board shows each at once, and it stays in the queue until the host has it.

import { canUndo, offeredMoves, pending, predicted, UNDO } from "./derived.js";
import { showEvents } from "./state.js";

const SECOND_THOUGHTS_MS = 2200;
const AUTO_MS = 650;

/**
 * @param {TableState} state
 * @param {string} move
 * @param {string} key random
 */
export function play(state, move, key) {
  if (!offeredMoves(state).includes(move)) return;
  const { view, legal } = predicted(state);
  const { event, final, waits } = state.game.play.predict(view, legal, move);
  enqueue(state, { move, key, event, final, heldUntil: waits ? state.now + SECOND_THOUGHTS_MS : 0 });
}

/**
 * @param {TableState} state
 * @param {string} key random
 */
export function undo(state, key) {
  if (!canUndo(state)) return;
  const last = pending(state).at(-1);
  const event = last?.event ? { kind: "undo", seat: last.event.seat, move: last.move } : null;
  if (!last || last.sent) return enqueue(state, { move: UNDO, key, event });
  state.queue = state.queue.filter((queued) => queued !== last);
  if (event) showEvents(state, [event]);
}

/** @type {(state: TableState, queued: Omit<QueuedMove, "seq">) => void} */
function enqueue(state, queued) {
  state.queue = [...state.queue, { ...queued, seq: state.seq + pending(state).length }];
  state.advice = null;
  if (queued.event) showEvents(state, [queued.event]);
}

/**
 * Lets a held move go now.
 * @param {TableState} state
 */
export function release(state) {
  state.queue = state.queue.map((queued) => ({ ...queued, heldUntil: 0 }));
}

/** @type {(state: TableState, key: string) => void} */
export function markSent(state, key) {
  const marked = (/** @type {QueuedMove} */ queued) => ({ sent: state.now, ...queued });
  state.queue = state.queue.map((queued) => (queued.key === key ? marked(queued) : queued));
}

/** @type {(state: TableState, key: string) => void} */
export function markStored(state, key) {
  state.queue = state.queue.filter((queued) => queued.key !== key);
}

/**
 * Gives up a move that the host has refused, and all that was built on it.
 * @param {TableState} state
 * @param {string} key
 * @returns {number} how many that was
 */
export function giveUp(state, key) {
  if (state.queue[0]?.key !== key) return 0;
  const count = state.queue.length;
  state.queue = [];
  return count;
}

/**
 * Lets the game's helper move for the player, after a pause in which the last move can be seen.
 * @param {TableState} state
 * @param {string} key random
 */
export function playAuto(state, key) {
  const move = state.auto && !pending(state).length && state.game.play.auto?.move(offeredMoves(state));
  if (!move) return void (state.until.auto = 0);
  state.until.auto ||= state.now + (state.table.pace === "instant" ? 0 : AUTO_MS);
  if (state.now < state.until.auto) return;
  state.until.auto = 0;
  play(state, move, key);
}
