// The page of one table. All that it knows is one state (state.js), and this draws it.

import { guideFocus } from "../board/gestures.js";
import { classes } from "../board/seat.js";
import { address, dropSecrets } from "../lib/address.js";
import { deadEnd, homeButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal, retrying, transportOf } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { keepAwake } from "../lib/keep-awake.js";
import { say, t, tn } from "../lib/language.js";
import { loadGame, loadStyle, part } from "../lib/loading.js";
import { openRules } from "../lib/rules-sheet.js";
import { closeSheet, redraw, redrawing, toast } from "../lib/screen.js";
import { remember } from "../lib/storage.js";
import { setHolder } from "../people/me.js";
import { banners } from "./banners.js";
import { createBoard } from "./board.js";
import { connectTable } from "./connection.js";
import { isUnsaved, ownPlayers, pending, peopleAt, screenOf, seatToMove, shownSeat } from "./derived.js";
import { teamInvitation } from "./joining.js";
import { qrCode, tableCode, tableLink } from "./links.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { namesAt, playerAt } from "./names.js";
import { readAloud } from "./prompt.js";
import { openReactions } from "./reactions.js";
import { markSeen, missedResult, result } from "./result.js";
import { isAudible, setTitle, signalTurn } from "./signal.js";
import { noCues } from "./state.js";

export const loadStyles = () =>
  Promise.all(
    ["table/page.css", "table/lobby.css", "table/result.css", "progress/stickers.css"].map(loadStyle),
  );

/** @returns {Promise<Page>} */
export async function open() {
  const { code, query, secrets } = address();
  const isScreen = query.has("screen");
  const options = { transport: transportOf(code), ...(isScreen && { token: null }) };
  const styles = loadStyles();
  const wait = (/** @type {Refusal} */ refusal) => {
    if (address().code !== code) throw refusal;
    toast(refusal.message);
  };
  try {
    /** @type {State} */
    const first = await retrying(() => call("GET", `/tables/${code}?watch=1`, options), wait);
    const byMessage = first.table.by_message && part("messages/sending.js").then((it) => it.sendTurns(first));
    const [game] = await Promise.all([loadGame(first.table.game), byMessage, styles]);
    // An invitation stays until it is answered, so that it outlasts a reload.
    const share = secrets.has("share") ? `#share=${secrets.get("share")}` : "";
    if (address().code === code) dropSecrets(`/t/${first.table.code}${isScreen ? "?screen" : ""}${share}`);
    return tablePage(first, game, isScreen);
  } catch (error) {
    if (!(error instanceof Refusal) || error.isPassing) throw error;
    return { view: () => deadEnd(error.message) };
  }
}

/** @type {(first: State, game: GameParts, isScreen: boolean) => Page} */
function tablePage(first, game, isScreen) {
  const leaving = new AbortController();
  const page = connectTable(first, game, isScreen, leaving.signal, follow);
  const { state } = page;
  /** @type {ReturnType<typeof createBoard> | null} while one is on the screen */
  let board = null;
  let toMove = seatToMove(state);
  let dealt = state.view && state.table.game_number;

  /** What must happen even in a tab that is out of sight, and so is not drawn. */
  function follow() {
    const last = toMove;
    toMove = seatToMove(state);
    if (toMove !== null && toMove !== last) signalTurn();
    setTitle(toMove !== null, page.code);
    const notices = state.cues.notices.splice(0);
    if (notices.length) toast(notices.map(say).join(" "));
    // A sheet about the last game may show cards and seats that have gone.
    const wasDealt = dealt;
    dealt = state.view && state.table.game_number;
    if (wasDealt && wasDealt !== dealt) closeSheet();
    redraw();
  }

  function beforeDrawing() {
    const { cues } = state;
    state.cues = noCues();
    setTitle(toMove !== null, page.code);
    setHolder(holderOf(page)?.id ?? null);
    const hasBoard = screenOf(state) === "board" && !state.gone;
    if (board && (!hasBoard || board.game !== state.game.play)) {
      board.close();
      board = null;
    }
    if (hasBoard) board ??= createBoard(page, leaving.signal);
    if (screenOf(state) === "lobby") readAloud([]);
    return board?.animate(cues) ?? guideFocus;
  }

  function view() {
    if (state.gone) return deadEnd(say(state.gone));
    const screen = screenOf(state);
    const screens = {
      lobby,
      result,
      missed: missedResult,
      board: () => [board?.view(), cornerOfScreen(page)],
    };
    const invited = teamInvitation(page);
    return h(
      ".table",
      { class: classes(screen === "board" && !invited && "in-play", isScreen && "big") },
      h("header", bar(page, state.missed?.table ?? state.table), banners(page)),
      h("main", invited ?? screens[screen](page)),
    );
  }

  function leave() {
    // Whoever looks back at the game is shown its result again afterwards.
    const hasSeen = screenOf(state) === "result" && address().page === "start";
    if (hasSeen && ownPlayers(state).some(({ unseen }) => unseen)) markSeen(page, state.table.result_id);
    readAloud([]);
    setHolder(null);
    leaving.abort();
  }

  keepAwake(leaving.signal, () => state.rev);
  page.update();
  return { beforeDrawing, view, leave, names: () => namesAt(state) };
}

/**
 * Whose settings the screen follows. Everybody reads a result together, so it is large if anybody needs that.
 * @param {TablePage} page
 */
function holderOf(page) {
  const { state } = page;
  const own = ownPlayers(state);
  const players = own.map(({ id }) => playerAt(page, id));
  const needsLarge = screenOf(state) === "result" && players.find((player) => player?.settings.large);
  return needsLarge || players[own.findIndex(({ seat }) => seat === shownSeat(state))];
}

/**
 * @param {TablePage} page
 * @param {Table} table as it was at the game that is shown
 */
function bar(page, table) {
  const { state } = page;
  const { phase, lesson, settings, sheet } = table;
  const hasCompany = peopleAt(state.table).length > ownPlayers(state).length;
  const trouble = isUnsaved(state)
    ? tn("{n} move not saved yet", "{n} moves not saved yet", pending(state).length)
    : state.offlineSince !== null && t("Reconnecting…");
  const usual = lesson
    ? t("Lesson")
    : settings.match && phase !== "lobby" && t("Game {number}", { number: sheet.number });
  return h(
    ".bar",
    homeButton(),
    h(
      ".bar-title",
      h("h1", { translate: "no" }, table.description.title),
      h("small", { role: "status", class: trouble && "offline" }, trouble || usual),
    ),
    state.you &&
      hasCompany &&
      !table.by_message &&
      iconButton("smile", t("React"), () => openReactions(page)),
    iconButton("help", t("Rules"), () => openRules(table.game, table)),
    iconButton("menu", t("Menu"), () => openMenu(page)),
  );
}

/**
 * On a TV: how to join and watch, and the tap that a browser needs to play sound.
 * @param {TablePage} page
 */
function cornerOfScreen(page) {
  if (!page.isScreen) return null;
  const link = page.transport.offers.includes("devices") && tableLink(page);
  const onclick = redrawing(() => remember("sound", true));
  const soundOn = !isAudible() && h("button.plain", { onclick }, t("Sound on"));
  return h(
    "section.screen-invite",
    { "aria-label": t("Invitation") },
    link && qrCode(link),
    h("div", link && tableCode(page.code), soundOn),
  );
}
