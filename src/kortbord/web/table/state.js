// The state of the table's page, and how news from the host and the passing of time change it.
// Nothing here, in moves.js or in derived.js touches the browser, so tests/client runs them in node.

import { askingPlayer, ownPlayers, ownSeats, shownSeat, shownView, unseenResult } from "./derived.js";

const LOG_LENGTH = 80;
const DEAL_MS = 1800;
const LAST_CARD_MS = 1300;
/** The cover's button appears where the last player's finger just was. */
const COVER_MS = 500;
const REACTION_MS = 3000;
const FEELING_MS = 2400;
const STEP_MS = 1500;
const LANDING_SECONDS = 0.25;
const STAGGER_SECONDS = 0.14;
const MOST_HEARD = 4;

/** @returns {TableState["cues"]} */
export const noCues = () => ({ events: [], sounds: [], notices: [], deal: false });

/**
 * @param {State} first
 * @param {GameParts} game
 * @param {Pick<TableState, "queue" | "here">} kept by the browser
 * @param {number} now
 */
export function createState(first, game, kept, now) {
  /** @type {TableState} */
  const state = {
    ...first,
    ...kept,
    game,
    now,
    offlineSince: null,
    gone: null,
    uncovered: null,
    wasPassedRound: false,
    wasTurnedAway: false,
    advice: null,
    auto: false,
    round: [],
    seen: null,
    dismissed: [],
    missed: null,
    until: { deal: 0, lastCard: 0, cover: 0, auto: 0, step: 0 },
    reactions: [],
    feelings: [],
    turnSoFar: [],
    cues: noCues(),
  };
  showDeal(state);
  return state;
}

/**
 * Takes in a state from the host.
 * @param {TableState} state
 * @param {State} next
 * @param {GameParts} game
 * @param {boolean} [isLatest] whatever its numbers, as from a server that was restored from a backup
 */
export function receive(state, next, game, isLatest = false) {
  const old = { ...state };
  const isSameGame = next.table.game_number === old.table.game_number;
  if (next.rev < old.rev && !isLatest) {
    // It was overtaken, but the host sends each line of the log only once.
    if (isSameGame) state.log = joinLogs(old.log, next.log);
    return;
  }
  const log = joinLogs(isSameGame && next.seq >= old.seq ? old.log : [], next.log);
  state.wasPassedRound ||= ownSeats(old).length > 1;
  Object.assign(state, { views: undefined }, next, { game, log, offlineSince: null });
  const asked = askingPlayer(old)?.id;
  if (asked) state.wasTurnedAway = !askingPlayer(state) && !ownPlayers(state).some(({ id }) => id === asked);
  const told = old.table.notices.at(-1)?.id ?? -1;
  state.cues.notices.push(...next.table.notices.filter(({ id }) => id > told).map(({ text }) => text));
  const unseen = unseenResult(state);
  if (unseen !== state.missed?.table.result_id)
    state.missed = old.result && old.table.result_id === unseen ? Object.assign(old, { missed: null }) : null;

  if (next.view?.turn !== old.view?.turn || !isSameGame) {
    state.uncovered = null;
    state.until.cover = state.now + COVER_MS;
    if (state.wasPassedRound || !isSameGame) state.auto = false;
  }
  if (next.seq === old.seq && next.view) return;
  state.advice = null;
  // The board cannot know that a card was the last, so a quick finger may have gone on.
  if (next.result) state.queue = state.queue.filter(({ seq }) => seq < next.seq);
  if (next.result && old.table.phase === "playing") state.until.lastCard = state.now + LAST_CARD_MS;
  if (!isSameGame || !next.view) {
    Object.assign(state, { round: [], turnSoFar: [], feelings: [] });
    state.cues.events = [];
    showDeal(state);
  }
  const wasShown = (/** @type {GameEvent} */ { seq, move }) =>
    state.queue.some((queued) => queued.seq + 1 === seq && queued.event?.move === move);
  const fresh = next.log.filter((event) => Number(event.seq) > old.seq && !wasShown(event));
  if (next.view && !state.round.length) showEvents(state, fresh);
}

/** @type {(known: GameEvent[], more: GameEvent[]) => GameEvent[]} */
function joinLogs(known, more) {
  const bySeq = new Map([...known, ...more].map((event) => [event.seq, event]));
  return [...bySeq.values()].sort((a, b) => Number(a.seq) - Number(b.seq)).slice(-LOG_LENGTH);
}

/**
 * The deal is shown to whoever comes before the first move.
 * @param {TableState} state
 */
function showDeal(state) {
  if (!state.view || state.log.length || state.queue.length) return;
  state.cues.deal = true;
  state.until.deal = state.now + DEAL_MS;
}

/**
 * Cues the cards to fly, what they sound like, and how the players' faces take it.
 * @param {TableState} state
 * @param {GameEvent[]} events that the shown view has just gone through
 */
export function showEvents(state, events) {
  state.cues.events.push(...events);
  const firstHeard = Math.max(events.length - MOST_HEARD, 0);
  for (const [index, event] of events.entries()) {
    if (event.kind === "undo") {
      state.turnSoFar.pop();
      continue;
    }
    const last = state.turnSoFar.at(-1);
    state.turnSoFar = last?.seat === event.seat && !last.ends_turn ? [...state.turnSoFar, event] : [event];
    const moment = state.game.play.momentOf(state.turnSoFar, shownView(state));
    if (moment.notice) state.cues.notices.push({ en: moment.notice });
    if (index < firstHeard) continue;
    state.cues.sounds.push([moment.sound, LANDING_SECONDS + (index - firstHeard) * STAGGER_SECONDS]);
    for (const [seat, feeling] of moment.feelings ?? []) showFeeling(state, seat, feeling);
  }
}

/** @type {(state: TableState, seat: number, feeling: Feeling) => void} */
function showFeeling(state, seat, feeling) {
  // Only bots have words put in their mouths.
  if (feeling.isRemark && !state.table.seats[seat].bot) return;
  const isSpeaking = state.feelings.some((other) => other.seat === seat && other.feeling.words);
  if (feeling.words || !isSpeaking) state.feelings.push({ seat, feeling, until: state.now + FEELING_MS });
}

/** @type {(state: TableState, seat: number, sign: string) => void} */
export function showReaction(state, seat, sign) {
  state.reactions.push({ seat, sign, until: state.now + REACTION_MS });
}

/**
 * Plays the last round again, or stops doing so when there are no steps.
 * @type {(state: TableState, steps: RoundStep[]) => void}
 */
export function showRound(state, steps) {
  Object.assign(state, { round: steps, advice: null, turnSoFar: [] });
  state.until.step = state.now + STEP_MS;
}

/** @param {TableState} state */
export function loseContact(state) {
  state.offlineSince ??= state.now;
}

/** @param {TableState} state */
export function uncover(state) {
  if (state.now < state.until.cover) return;
  state.uncovered = shownSeat(state);
  state.wasPassedRound = false;
}

/** @type {(state: TableState, id: string | null) => void} */
export function leaveResult(state, id) {
  Object.assign(state, { seen: id, missed: null });
  showDeal(state);
}

/** @type {(state: TableState, now: number) => void} */
export function passTime(state, now) {
  state.now = now;
  state.reactions = state.reactions.filter(({ until }) => until > now);
  state.feelings = state.feelings.filter(({ until }) => until > now);
  if (!state.round.length || now < state.until.step) return;
  state.round = state.round.slice(1);
  state.until.step = now + STEP_MS;
  if (state.round[0]?.event) showEvents(state, [state.round[0].event]);
}
