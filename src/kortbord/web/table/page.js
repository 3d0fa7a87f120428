// The page of one table: keeps in step with the host, and shows the screen for the phase.

import { address, navigate, reopen } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { Refusal, retrying } from "../lib/host.js";
import { say, t } from "../lib/language.js";
import { gamePart, part } from "../lib/loading.js";
import { closeSheet, redraw } from "../lib/screen.js";
import { seatsAreUnsaved, spareKey } from "../lib/storage.js";
import { arrive } from "./arrival.js";
import { header } from "./header.js";
import { Notices } from "./notices.js";
import { Session } from "./session.js";
import { setTitle } from "./signal.js";

const SETTLED_MS = 5000;

/** @returns {Promise<Page>} */
export async function open() {
  const { query, secrets } = address();
  try {
    const { state, problem } = await arrive();
    if (state.view) await boardParts(state.table);
    const session = new Session(state, query.has("screen"));
    session.lostSeat = problem;
    const page = new TablePage(session, secrets.get("share"));
    if (state.view) await page.loadBoard();
    return page;
  } catch (error) {
    if (!(error instanceof Refusal) || error.isPassing) throw error;
    return { view: () => deadEnd(error.words) };
  }
}

/** @param {Table} table */
const boardParts = ({ game, lesson }) =>
  Promise.all([
    part("table/board-screen.js"),
    gamePart(game, "play"),
    lesson ? gamePart(game, "lesson") : null,
  ]);

/** @param {Words} words */
const deadEnd = (words) =>
  h(
    "main.dead-end.panel",
    null,
    h("h1", null, say(words)),
    h("button.primary", { onclick: () => navigate("/") }, t("To the start page")),
  );

class TablePage {
  /** @type {Words | null} */
  #gone = null;
  /** @type {import("./board-screen.js").BoardScreen | undefined} */
  #board;
  /** @type {GameLesson | null} */
  lesson = null;
  #leaving = new AbortController();
  /** @type {Map<string, (() => Child) | null>} screens that have been asked for; null while on the way */
  #screens = new Map();
  /** The last game whose result has been left on this device. */
  #seen = 0;
  /** @type {Child} stays up while a missed result is fetched */
  #lastResult = null;
  /** @type {Table | null} as it was when the missed game ended */
  #missed = null;

  /**
   * @param {Session} session
   * @param {string | null} invitation to share somebody's seat
   */
  constructor(session, invitation) {
    this.session = session;
    this.invitation = invitation;
    this.notices = new Notices(session);
    session.watchers.add((_, old) => this.#follow(old));
    session.ongone = (words) => {
      this.#gone = words;
      this.leave();
      redraw();
    };
    session.onothergame = (state) => {
      this.#takeNews(state, session.state);
      this.leave();
      reopen();
    };
    const { signal } = this.#leaving;
    addEventListener("storage", () => session.rereadKeys(), { signal });
    const touched = new Promise((resolve) => {
      for (const name of ["pointerup", "keydown"]) addEventListener(name, resolve, { signal });
    });
    touched.then(() => this.#fetchAhead());
    Promise.race([touched, new Promise((resolve) => setTimeout(resolve, SETTLED_MS))])
      .then(() => part("lib/keep-awake.js"))
      .then((module) => module.keepAwake(signal, () => session.state.rev), console.error);
    // A seat that was taken without a spare key gets one.
    for (const { token } of session.state.you?.spare === false ? session.keys : []) {
      session.send("PATCH", "/me", { spare: spareKey() }, token).catch(() => {});
    }
  }

  async loadBoard() {
    const [{ BoardScreen }, game, lesson] = await boardParts(this.session.table);
    const { signal } = this.#leaving;
    if (this.#board || signal.aborted) return;
    this.lesson = lesson;
    this.#board = new BoardScreen(this.session, game, lesson, this.notices.reactions, signal);
  }

  /** What is not needed yet, but should work even if contact is lost later. */
  #fetchAhead() {
    const paths = ["table/menu.js", "table/sheets.css", "table/banners.js", "lib/rules-sheet.js"];
    Promise.allSettled([this.loadBoard(), ...paths.map(part), gamePart(this.session.table.game, "rules")]);
  }

  leave() {
    const { session } = this;
    const { phase, game_number: number } = session.table;
    // Whoever looks back at the game is shown its result again afterwards.
    if (phase === "over" && address().page === "start" && session.state.you?.unseen) this.#markSeen(number);
    this.#leaving.abort();
    session.watchers.clear();
    const close = (session.ongone = session.onothergame = () => session.updates.close());
    if (!this.#board) return close();
    this.#board.player.auto = false;
    this.#board.player.queue.finish(close);
  }

  /** @param {State} old */
  #follow(old) {
    this.#takeNews(this.session.state, old);
    // A sheet about the last game may show seats that are about to go.
    if (old.view && !this.session.state.view) closeSheet();
    // A board redraws the page itself, with cards in flight.
    if (!this.#board) redraw();
  }

  #redraw() {
    if (this.#leaving.signal.aborted) return;
    if (this.#board) this.#board.player.present([]);
    else redraw();
  }

  /** @type {(state: State, old: State) => void} */
  #takeNews({ table, you }, old) {
    this.notices.tellNew(table);
    if (old.you?.unseen && old.you.id === you?.id && !you.unseen) this.#markSeen(old.you.unseen);
  }

  /**
   * Everyone at this device has seen how the game ended.
   * @param {number} number
   */
  #markSeen(number) {
    if (number <= this.#seen) return;
    this.#seen = number;
    for (const { token } of this.session.keys) {
      this.session.send("POST", "/seen", { number }, token).catch(() => {});
    }
  }

  /**
   * A screen that is fetched the first time it is needed.
   * @param {string} name its module
   * @param {(module: any) => Promise<() => Child>} [prepare]
   * @param {string} [key]
   */
  #screen(name, prepare = (module) => module.prepare(this.session, this), key = name) {
    if (!this.#screens.has(key)) {
      this.#screens.set(key, null);
      const fetchScreen = async () => prepare(await part(`table/${name}.js`));
      retrying(fetchScreen, () => this.#leaving.signal.throwIfAborted()).then((screen) => {
        this.#screens.set(key, screen);
        this.#redraw();
      }, console.error);
    }
    return this.#screens.get(key)?.();
  }

  /** The end of a game that somebody else has already dealt over. */
  #missedResult() {
    const { session } = this;
    const number = session.state.you?.unseen;
    if (!number || number <= this.#seen) return null;
    if (session.table.phase === "over" && session.table.game_number === number) return null;
    const carryOn = () => {
      this.#markSeen(number);
      this.#redraw();
    };
    const prepare = async (/** @type {any} */ module) => {
      try {
        const state = await session.lookUp(`/games/${number}`);
        this.#missed = state.table;
        return await module.prepareMissed(session, state, carryOn);
      } catch (error) {
        // A result that cannot be shown must not keep the player from the game.
        if (!(error instanceof Refusal && error.isPassing)) carryOn();
        throw error;
      }
    };
    return this.#screen("result", prepare, `result ${number}`) ?? this.#lastResult;
  }

  /** What is shown instead of the board. */
  #betweenGames() {
    const { phase } = this.session.table;
    if (this.invitation) return this.#screen("share");
    const missed = this.#missedResult();
    if (missed) return missed;
    this.#lastResult = phase === "over" ? this.#screen("result") : null;
    return phase === "lobby" ? this.#screen("lobby") : !this.#board?.isEnding && this.#lastResult;
  }

  get #hasBanners() {
    const { table, seats, isScreen, lostSeat, online } = this.session;
    const isWatching = !seats.length && !isScreen && table.phase !== "lobby";
    return isWatching || lostSeat || table.knocks.length || table.stopped || seatsAreUnsaved() || !online;
  }

  #boardView() {
    const load = () => this.loadBoard().then(() => () => null);
    return this.#board ? this.#board.view() : this.#screen("board-screen", load);
  }

  view() {
    if (this.#gone) return deadEnd(this.#gone);
    const { session } = this;
    const player = this.#board?.player;
    setTitle(Boolean(player && player.seatToMove !== null && !player.hasEndedTurn), session.code);
    const between = this.#betweenGames();
    const shown =
      (between && this.#missed?.game_number === session.state.you?.unseen && this.#missed) || session.table;
    const board = !between && session.state.view && this.#boardView();
    return h(
      ".table",
      { class: [board && "in-play", session.isScreen && "big"].filter(Boolean).join(" ") },
      h(
        "header",
        null,
        header(session, shown, player?.queue),
        this.#hasBanners ? this.#screen("banners") : null,
      ),
      h("main", null, board ? [board, session.isScreen && this.#screen("big-screen")] : between),
    );
  }
}
