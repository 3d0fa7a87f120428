// The line on the board that says whose turn it is and what to do, in writing and aloud.

import { avatar, classes, shortName } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { say, t } from "../lib/language.js";
import * as speech from "../lib/speech.js";
import { newKey } from "../lib/storage.js";
import { reader } from "../people/me.js";
import {
  canUndo,
  hasEndedTurn,
  isCovered,
  isHolding,
  isUnsaved,
  offeredMoves,
  ownSeats,
  pending,
  shownTurn,
  shownView,
  UNDO,
  waitsForHost,
} from "./derived.js";
import { askToPlayHere } from "./joining.js";
import { play, release, undo } from "./moves.js";
import { seatsOf } from "./names.js";
import { replayRound } from "./round.js";
import { standIn, takeOverButton } from "./seats.js";
import { showRound, uncover } from "./state.js";

/** @type {string[]} what the prompt held when it was last read aloud */
let lastRead = [];

/** @type {(state: TableState, event: GameEvent) => string} */
export function tellEvent(state, event) {
  const name = shortName(seatsOf(state)[event.seat]);
  return event.kind === "undo" ? t("{name} took a move back.", { name }) : state.game.play.tell(event, name);
}

/** @param {TableState} state */
export function lessonStep(state) {
  if (!state.table.lesson || state.result || state.round.length) return null;
  return state.game.lesson.step(shownView(state), offeredMoves(state), state.log);
}

/** @type {(page: TablePage, chosen: string | null) => VNode} */
export function promptView(page, chosen) {
  const { state } = page;
  const { title, text, buttons, mine } = prompt(page, chosen);
  const teaching = lessonStep(state)?.text;
  const isBusy = isHolding(state) || hasEndedTurn(state) || waitsForHost(state);
  const advice = state.advice ? say(state.advice.text) : isBusy ? null : teaching;
  const turn = shownTurn(state);
  const mood = state.feelings.filter(({ seat }) => seat === turn).at(-1)?.feeling.mood;
  // The others' moves come too fast to be read out, but those of a round that is played again do not.
  const detail = advice ?? (mine || state.round.length || waitsForHost(state) ? text : "");
  readAloud(isHolding(state) || hasEndedTurn(state) ? [] : [title, detail]);
  return h(
    ".prompt",
    { class: classes(mine && "mine", teaching && "teaching") },
    !advice && !state.result && avatar(seatsOf(state)[turn], turn, mood),
    h(
      "p.prompt-text",
      { role: "status" },
      advice ? h("span.advice", advice) : [h("b", title), " ", h("span", text)],
    ),
    h(".prompt-buttons", buttons),
  );
}

/**
 * Says those of the lines that are new, to a player who has asked for that.
 * @type {(lines: (string | undefined)[]) => void}
 */
export function readAloud(lines) {
  const wanted = reader()?.settings.read_aloud ? lines.flatMap((line) => line || []) : [];
  const fresh = wanted.filter((line) => !lastRead.includes(line));
  if (fresh.length || (lastRead.length && !wanted.length))
    speech.say(fresh.map((line) => line.replace(/[^.!?…]$/, "$&.")).join(" "));
  lastRead = wanted;
}

/** @type {(page: TablePage, chosen: string | null) => Prompt} */
function prompt(page, chosen) {
  const { state, update } = page;
  const { turn } = shownView(state);
  const seats = ownSeats(state);
  const name = shortName(seatsOf(state)[turn]);

  if (state.round.length) {
    const { event } = state.round[0];
    const stop = iconButton("close", t("Back to the game"), () => update(showRound, []));
    return { title: t("What just happened?"), text: event ? tellEvent(state, event) : "", buttons: stop };
  }
  if (state.result) return { title: t("The game is over"), text: news(state) };
  // On a device that is passed round, the others go on playing.
  const lent = seats.length === 1 ? seats[0] : turn;
  if (seats.includes(lent) && state.table.seats[lent].stand_in) {
    return {
      title: seats.length === 1 ? t("A bot is playing for you") : t("A bot is playing for {name}", { name }),
      buttons: h("button.primary", { onclick: () => standIn(page, lent, false) }, t("I’m back")),
    };
  }
  if (isHolding(state)) {
    const buttons = [
      h("button.plain.countdown", { onclick: () => update(undo, newKey()) }, icon("undo"), t("Undo")),
      h("button.primary", { key: "done", onclick: () => update(release) }, t("OK")),
    ];
    return { mine: true, title: t("Your turn is ending"), buttons };
  }
  // A host that is only slow, as the pocket app's is while it starts, has not been lost.
  const isOffline = state.offlineSince !== null;
  if (waitsForHost(state) && !isOffline) return { title: t("One moment…") };
  if (waitsForHost(state)) return { title: t("No contact"), text: t("Your move is kept until it is back.") };
  if (hasEndedTurn(state)) {
    const text = isOffline && isUnsaved(state) ? t("The others will see it when contact is back.") : "";
    return { title: t("Your turn is over"), text, buttons: undoButton(page) };
  }
  if (!seats.includes(turn)) return page.transport.tableParts?.(page).prompt ?? theirTurn(page, turn, name);
  if (isCovered(state)) {
    const show = h("button.uncover.primary", { onclick: () => update(uncover) }, t("Show my cards"));
    return { mine: true, title: t("Pass the device to {name}", { name }), buttons: show };
  }
  return yourTurn(page, seats.length > 1 ? t("Your turn, {name}", { name }) : t("Your turn"), chosen);
}

/** @param {TableState} state */
function news(state) {
  const last = state.log.at(-1);
  return last && tellEvent(state, last);
}

/**
 * It stays while an undo is on its way, so that a second tap does not land on its neighbour.
 * @param {TablePage} page
 */
const undoButton = ({ state, update }) =>
  (canUndo(state) || pending(state).at(-1)?.move === UNDO) &&
  iconButton("undo", t("Undo"), () => update(undo, newKey()), { "data-repeats": true });

/** @type {(page: TablePage, turn: number, name: string) => Prompt} */
function theirTurn(page, turn, name) {
  const { you, table } = page.state;
  const { away, stand_in: hasStandIn } = table.seats[turn];
  const isAway = away && !hasStandIn;
  const held = !hasStandIn && you?.players.find(({ seat }) => seat === turn);
  const lend = h("button.plain", { onclick: () => standIn(page, turn, true) }, t("Let a bot play"));
  return {
    title: t("{name} is playing", { name }),
    text: isAway ? t("Away just now. The game waits.") : news(page.state),
    buttons: [
      undoButton(page),
      isAway && (you?.host ? lend : takeOverButton(page)),
      held && h("button.plain", { onclick: () => askToPlayHere(page, held.id, name) }, t("Play here")),
    ],
  };
}

/** @type {(page: TablePage, title: string, chosen: string | null) => Prompt} */
function yourTurn(page, title, chosen) {
  const { state, update } = page;
  const game = state.game.play;
  const legal = offeredMoves(state);
  const button = game.buttonMove(legal);
  const last = pending(state).at(-1);
  const hasWords = legal.length || (last && !last.event && last.move !== UNDO);
  const hasJustBegun = !last && state.log.at(-1)?.ends_turn;
  const again = iconButton("again", t("What just happened?"), () => replayRound(page));
  const offersAgain = hasJustBegun && !button && reader()?.settings.large;
  return {
    mine: true,
    title,
    text: hasWords ? game.instruction(shownView(state), legal, chosen) : "",
    buttons: [
      offersAgain ? again : undoButton(page),
      button && h("button.primary", { onclick: () => update(play, button.move, newKey()) }, button.label),
      state.table.settings.hints && !state.table.lesson && iconButton("hint", t("Hint"), () => hint(page)),
    ],
  };
}

/** @param {TablePage} page */
async function hint({ state, command, update }) {
  const advice = await command("GET", "/hint");
  if (advice?.seq === state.seq && !pending(state).length) update(() => (state.advice = advice));
}
