// Keeps a table's state in step with its host, the clock and the browser's other tabs.

import { call, callOnce, pause, Refusal, retrying, transportOf } from "../lib/host.js";
import { t, tn } from "../lib/language.js";
import { loadGame } from "../lib/loading.js";
import { attempt, redraw, tell, toast } from "../lib/screen.js";
import { deviceSecret, newKey, recall, remember, watchStorage } from "../lib/storage.js";
import { nextDeadline, nextToSend, UNDO } from "./derived.js";
import { playersHere } from "./here.js";
import { giveUp, markSent, markStored, playAuto, release } from "./moves.js";
import { hearReaction } from "./reactions.js";
import { createState, loseContact, passTime, receive } from "./state.js";

const RESEND_MS = 700;
const LOOK_AGAIN_MS = 15_000;

/**
 * @param {State} first
 * @param {GameParts} game
 * @param {boolean} isScreen
 * @param {AbortSignal} leaving the page is left, but its moves still go out as soon as they can
 * @param {(state: TableState) => void} onchange
 */
export function connectTable(first, game, isScreen, leaving, onchange) {
  const { code } = first.table;
  const transport = transportOf(code);
  const token = isScreen ? null : deviceSecret();
  // The queue lies in the browser's storage, where a reload or another tab finds it.
  const queueName = `moves.${code}`;
  const kept = () => ({ queue: isScreen ? [] : recall(queueName, []), here: playersHere(code) });
  const state = createState(first, game, kept(), Date.now());
  const closing = new AbortController();
  let timer = 0;
  let isSending = false;
  /** @type {Promise<unknown>} */
  let arranged = Promise.resolve();

  /** @type {TablePage["update"]} */
  function update(change, ...more) {
    if (closing.signal.aborted) return;
    Object.assign(state, kept());
    passTime(state, Date.now());
    change?.(state, ...more);
    if (!leaving.aborted) playAuto(state, newKey());
    if (!isScreen) remember(queueName, state.queue.length ? state.queue : null);
    clearTimeout(timer);
    if (state.gone || (leaving.aborted && !state.queue.length)) closing.abort();
    else if (nextDeadline(state) < Infinity) timer = setTimeout(update, nextDeadline(state) - state.now);
    if (!isSending) sendMoves();
    if (!leaving.aborted) onchange(state);
  }

  /** @type {(next: State, isLatest?: boolean) => Promise<void>} */
  async function takeIn(next, isLatest) {
    const load = () => loadGame(next.table.game);
    update(receive, next, await retrying(load, () => closing.signal.throwIfAborted()), isLatest);
  }

  /** @type {TablePage["ask"]} */
  async function ask(method, path, body) {
    const { rev } = state;
    const send = method === "GET" || body?.key ? call : callOnce;
    try {
      const answer = await send(method, `/tables/${code}${path}`, { transport, token, body, shown: rev });
      // With nothing heard meanwhile the answer holds, even from a server restored to lower numbers.
      if (answer?.table) await takeIn(answer, rev === state.rev);
      return answer;
    } catch (error) {
      // The answer that was lost may have held a state, which the subscription is not sent again.
      if (error instanceof Refusal && !error.status) subscription.refresh();
      throw error;
    }
  }

  const fetchState = () => ask("GET", "?watch=1").catch(() => {});

  async function sendMoves() {
    isSending = true;
    for (let next; !closing.signal.aborted && (next = nextToSend(state));) await sendMove(next);
    isSending = false;
  }

  /** @param {QueuedMove} queued */
  async function sendMove({ move, key, seq }) {
    update(markSent, key);
    try {
      await (move === UNDO ? ask("POST", "/undo", { seq, key }) : ask("POST", "/moves", { seq, key, move }));
      update(markStored, key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.isPassing || error.status === 429) {
        // Lost contact has its own sign.
        if (error.status) toast(error.message);
        return pause(RESEND_MS);
      }
      await fetchState();
      update(() => tellOfLoss(giveUp(state, key), error));
    }
  }

  const subscription = transport.subscribe(code, {
    hello: () => ({ token, after: state.seq }),
    lost: () => update(loseContact),
    receive(message) {
      if (message.type === "state") {
        if (message.rev < state.rev) fetchState();
        takeIn(message);
      } else if (message.type === "reaction") hearReaction(page, message.seat, message.reaction);
      else if (message.code === "no_table" || message.code === "table_damaged")
        update(() => (state.gone = message.text));
    },
  });

  const { signal } = closing;
  signal.onabort = () => subscription.close();
  leaving.addEventListener("abort", () => update(release));
  // Timers stop on a locked phone, and the others must not wait for that.
  for (const name of ["visibilitychange", "pagehide"])
    addEventListener(name, () => update(release), { signal });
  // Another tab may have made a move, or brought a player to this device.
  watchStorage((name) => (name === "me" ? subscription.refresh() : update()), signal);

  /** @type {TablePage} */
  const page = {
    code,
    isScreen,
    transport,
    state,
    update,
    ask,
    command: (...request) => attempt(() => ask(...request)),
    arrange: (changes) =>
      (arranged = arranged.then(() => {
        const body = changes(state.table);
        return body && page.command("PATCH", "", body);
      })),
    lookUp: answersForViews(),
    refresh: () => subscription.refresh(),
  };
  return page;
}

/** @returns {TablePage["lookUp"]} */
function answersForViews() {
  /** @type {Map<string, {subject?: string, answer: unknown}>} */
  const known = new Map();
  return (name, subject, fetch) => {
    const last = known.get(name);
    if (last?.subject === JSON.stringify(subject)) return last.answer;
    /** @type {{subject?: string, answer: unknown}} */
    const next = { subject: JSON.stringify(subject), answer: last?.answer };
    known.set(name, next);
    const expire = () => delete next.subject && redraw();
    fetch()
      .then((answer) => (next.answer = answer), console.warn)
      .then(() => {
        setTimeout(expire, LOOK_AGAIN_MS);
        redraw();
      });
    return next.answer;
  };
}

/**
 * @param {number} count of moves that were given up
 * @param {Refusal} refusal
 */
function tellOfLoss(count, { code, message }) {
  if (!count) return;
  const title = tn("Your last move did not count", "Your last {n} moves did not count", count);
  tell(title, code === "stale" ? t("The game had moved on in the meantime.") : message);
}
