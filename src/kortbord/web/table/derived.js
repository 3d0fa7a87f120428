// What follows from the state. None of it is kept, so none of it can be out of step.

export const UNDO = "undo";
const SLOW_MS = 1000;
const LONG_SILENCE_MS = 60_000;

/**
 * The seated players who play on this device. A family's tablet also holds those who are on their own phones.
 * @param {Pick<TableState, "you" | "here">} state
 */
export function ownPlayers({ you, here }) {
  const held = you?.players ?? [];
  const noted = held.filter(({ id }) => here.includes(id));
  return noted.length ? noted : held;
}

/** @param {TableState} state */
export const ownSeats = (state) =>
  [...new Set(ownPlayers(state).map(({ seat }) => seat))].sort((a, b) => a - b);

/**
 * The seat whose hand is on the screen: the next one here to move.
 * @param {TableState} state
 * @returns {number | null}
 */
export function shownSeat(state) {
  const seats = ownSeats(state);
  return seats.find((seat) => seat >= (state.view?.turn ?? 0)) ?? seats[0] ?? null;
}

/** @param {TableState} state */
export const askingPlayer = ({ table, here }) => table.asking.find(({ id }) => here.includes(id));

/**
 * The queued moves that the host's latest state does not have.
 * @param {TableState} state
 */
export const pending = ({ queue, seq }) => queue.filter((queued) => queued.seq >= seq);

/**
 * The move that ends the turn is waiting, in case it was a slip.
 * @param {TableState} state
 */
export const isHolding = (state) => Number(pending(state).at(-1)?.heldUntil) > state.now;

/**
 * The turn has been played to its end here, although the host has not stored that yet.
 * @param {TableState} state
 */
export const hasEndedTurn = (state) => Boolean(pending(state).at(-1)?.event?.ends_turn) && !isHolding(state);

/**
 * Storing takes long enough that the player must be told.
 * @param {TableState} state
 */
export function isUnsaved(state) {
  const [first] = pending(state);
  if (!first || Number(first.heldUntil) > state.now) return false;
  return state.offlineSince !== null || state.now >= Number(first.sent) + SLOW_MS;
}

/**
 * Only the host knows what the last move turned up, and it does not answer.
 * @param {TableState} state
 */
export const waitsForHost = (state) => isUnsaved(state) && pending(state).some(({ event }) => !event);

/** @param {TableState} state */
export const isLongSilence = ({ offlineSince, now }) =>
  offlineSince !== null && now >= offlineSince + LONG_SILENCE_MS;

/**
 * The host's view and legal moves, with the pending moves made.
 * @param {TableState} state
 */
export function predicted(state) {
  const seat = shownSeat(state);
  const view = /** @type {View} */ (state.views?.[Number(seat)] ?? state.view);
  const steps = [{ view, legal: seat === view.turn ? state.legal : [] }];
  for (const [index, { seq, move }] of pending(state).entries()) {
    const { view, legal } = steps[steps.length - 1];
    const follows = seq === state.seq + index;
    if (follows && move === UNDO && steps.length > 1) steps.pop();
    else if (follows && legal.includes(move)) steps.push(state.game.play.predict(view, legal, move));
    else return { view, legal: [] };
  }
  return steps[steps.length - 1];
}

/** @param {TableState} state */
export const shownView = (state) => state.round[0]?.view ?? predicted(state).view;

/**
 * In a round that is played again, the turn stays with whoever made the move that is shown.
 * @param {TableState} state
 */
export const shownTurn = (state) => state.round[0]?.event?.seat ?? shownView(state).turn;

/**
 * On a device that is passed round, a hand is face down until its player asks for it.
 * @param {TableState} state
 */
export function isCovered(state) {
  const seat = shownSeat(state);
  const isPassedRound = ownSeats(state).length > 1 || state.wasPassedRound;
  if (seat === null || !isPassedRound || state.table.settings.open_hands) return false;
  return state.uncovered !== seat || hasEndedTurn(state);
}

/**
 * The moves that the board offers.
 * @param {TableState} state
 */
export const offeredMoves = (state) =>
  !state.view || state.round.length || isCovered(state) ? [] : predicted(state).legal;

/** @param {TableState} state */
export function canUndo(state) {
  if (isCovered(state) || state.round.length) return false;
  const last = pending(state).at(-1);
  if (!last) return state.you?.undo === shownSeat(state);
  return last.move !== UNDO && !(last.sent && last.final);
}

/**
 * The seat that somebody at this device is to move for.
 * @param {TableState} state
 */
export function seatToMove(state) {
  const { view, table } = state;
  if (!view || table.phase !== "playing" || hasEndedTurn(state)) return null;
  return ownSeats(state).includes(view.turn) && !table.seats[view.turn].stand_in ? view.turn : null;
}

/** @param {TableState} state */
export function nextToSend({ queue: [first], offlineSince, now }) {
  return first && offlineSince === null && !(Number(first.heldUntil) > now) ? first : null;
}

/**
 * The id of a result that somebody else has dealt over before it was left here.
 * @param {TableState} state
 */
export function unseenResult(state) {
  const { phase, result_id: latest } = state.table;
  const id = ownPlayers(state).find(({ unseen }) => unseen && unseen !== state.seen)?.unseen;
  return id && !(phase === "over" && id === latest) ? id : null;
}

/**
 * @param {TableState} state
 * @returns {"missed" | "lobby" | "board" | "result"}
 */
export function screenOf(state) {
  if (unseenResult(state)) return "missed";
  if (state.table.phase === "lobby") return "lobby";
  return state.table.phase === "over" && state.now >= state.until.lastCard ? "result" : "board";
}

/**
 * When something next changes by itself, or Infinity.
 * @param {TableState} state
 */
export function nextDeadline(state) {
  const times = [
    ...Object.values(state.until),
    ...[...state.reactions, ...state.feelings].map(({ until }) => until),
    ...state.queue.flatMap(({ heldUntil = 0, sent = 0 }) => [heldUntil, sent + SLOW_MS]),
    (state.offlineSince ?? -Infinity) + LONG_SILENCE_MS,
  ];
  return Math.min(...times.filter((time) => time > state.now));
}

/** @param {Pick<Table, "seats">} table */
export const peopleAt = ({ seats }) => seats.flatMap(({ people }) => people);
