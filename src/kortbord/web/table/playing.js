// The screen while a game is on: the board, and the prompt that says what to do.

import { avatar, classes, shortName } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { takeOverButton } from "./notices.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {{title: string, text?: string, buttons?: Child, mine?: boolean}} Situation */

/**
 * @param {GamePlay} game
 * @param {GameEvent} event
 * @param {Seat[]} seats
 */
export function tellEvent(game, event, seats) {
  const name = shortName(seats[event.seat]);
  return event.kind === "undo" ? t("{name} took a move back.", { name }) : game.tell(event, name);
}

/**
 * @param {Player} player
 * @param {Map<number, string>} reactions
 * @param {GameLesson | null} lesson
 * @returns {Scene}
 */
export function sceneOf(player, reactions, lesson) {
  const { session, queue, legal, covered } = player;
  const { view } = player.shown;
  const step = session.state.result ? null : lesson?.step(view, legal, session.log);
  const unsaved = queue.unsaved ? queue.pending.flatMap(({ event }) => event ?? []) : [];
  return {
    view,
    legal,
    covered,
    reactions,
    dealing: player.watchBoard(),
    feelings: player.moments?.feelings,
    spot: player.chooser.spots(player.advice?.move ?? step?.move, Boolean(step)),
    marks: unsaved.map(({ seat, move }) => ({ seat, move, tone: "unsaved" })),
    seats: session.table.seats,
    turn: session.state.result ? null : view.turn,
    last: session.log.at(-1),
    prompt: prompt(player, step?.text),
    autoButton: !lesson && autoButton(player),
  };
}

/** @param {Player} player */
function autoButton(player) {
  const { auto } = player.game;
  if (!auto || player.shown.view.seat === null || player.covered) return null;
  const props = { "aria-pressed": player.auto, onclick: () => player.setAuto(!player.auto) };
  return h("button.auto.plain", props, player.auto && icon("pause"), auto.label());
}

/**
 * @param {Player} player
 * @param {string} [teaching]
 */
function prompt(player, teaching) {
  const { session, queue, shown } = player;
  const { title, text, buttons, mine = false } = situation(player);
  const said = player.advice?.text() ?? (queue.isWaiting || player.hasEndedTurn ? null : teaching);
  const { turn } = shown.view;
  const mood = player.moments?.feelings.get(turn)?.mood;
  return h(
    ".prompt",
    { class: classes(mine && "mine", teaching && "teaching") },
    !said && !session.state.result && avatar(session.table.seats[turn], turn, mood),
    h(
      "p.prompt-text",
      { role: "status" },
      said ? h("span.advice", null, said) : [h("b", null, title), " ", h("span", null, text)],
    ),
    h(".prompt-buttons", null, buttons),
  );
}

/**
 * @param {Player} player
 * @returns {Situation}
 */
function situation(player) {
  const { session, game, queue, covered } = player;
  const { view } = player.shown;
  const { seats } = session.table;
  const last = session.log.at(-1);
  const news = last && tellEvent(game, last, seats);
  const name = shortName(seats[view.turn]);
  const undo = () => player.undo();
  const undoButton =
    queue.canUndo && !covered && iconButton("undo", t("Undo"), undo, { "data-repeats": true });

  if (session.state.result) return { title: t("The game is over"), text: news };
  // On a device that is passed round, the others go on playing.
  const lent = session.seats.length === 1 ? session.seats[0] : view.turn;
  if (session.seats.includes(lent) && seats[lent].stand_in) {
    const takeBack = () =>
      session.call("POST", `/seats/${lent}/stand-in`, { bot: null }, session.tokenOf(lent));
    return {
      title:
        session.seats.length === 1
          ? t("A bot is playing for you")
          : t("A bot is playing for {name}", { name }),
      buttons: h("button.primary", { onclick: takeBack }, t("I’m back")),
    };
  }
  if (queue.isWaiting) {
    return {
      mine: true,
      title: t("Your turn is ending"),
      buttons: [
        h("button.plain.countdown", { onclick: undo }, icon("undo"), t("Undo")),
        h("button.primary", { key: "done", onclick: () => queue.release() }, t("OK")),
      ],
    };
  }
  if (player.hasEndedTurn) {
    const text = queue.unsaved ? t("The others will see it when contact is back.") : "";
    return { title: t("Your turn is over"), text, buttons: undoButton };
  }
  if (!session.seats.includes(view.turn)) {
    const away = seats[view.turn].away && !seats[view.turn].stand_in;
    return {
      title: t("{name} is playing", { name }),
      text: away ? t("Away just now. The game waits.") : news,
      buttons: [undoButton, away && (session.hostToken ? standInButton(player) : takeOverButton(session))],
    };
  }
  if (covered || view.seat !== view.turn) {
    const show = () => player.uncover(view.turn);
    return {
      mine: true,
      title: t("Pass the device to {name}", { name }),
      buttons: h("button.primary", { key: "uncover", onclick: show }, t("Show my cards")),
    };
  }
  return yourTurn(player, session.seats.length > 1 ? name : null, undoButton);
}

/** @param {Player} player */
function standInButton({ session, shown }) {
  const lend = () =>
    session.call("POST", `/seats/${shown.view.turn}/stand-in`, { bot: "normal" }, session.hostToken);
  return h("button.plain", { onclick: lend }, t("Let a bot play"));
}

/**
 * @param {Player} player
 * @param {string | null} name who "you" is, on a device that is passed round
 * @param {Child} undoButton
 * @returns {Situation}
 */
function yourTurn(player, name, undoButton) {
  const { session, game, legal } = player;
  const { hints } = session.table.settings;
  const button = game.buttonMove(legal);
  return {
    mine: true,
    title: name ? t("Your turn, {name}", { name }) : t("Your turn"),
    text: legal.length ? game.instruction(player.shown.view, legal, player.chooser.chosen) : "…",
    buttons: [
      undoButton,
      button && h("button.primary", { onclick: () => player.play(button.move) }, button.label),
      hints && !session.table.lesson && iconButton("hint", t("Hint"), () => player.askForHint()),
    ],
  };
}
