// The screen while a game is on: the board, and the prompt that says what to do.

import { shortName } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { takeOverButton } from "./notices.js";

/** @typedef {import("./player.js").Player} Player */

/**
 * @param {GamePlay} game
 * @param {GameEvent} event
 * @param {Seat[]} seats
 */
export function tellEvent(game, event, seats) {
  const name = shortName(seats[event.seat]);
  if (event.kind === "undo") return t(`${name} took a move back.`, `${name} angret et trekk.`);
  return game.tell(event, name);
}

/**
 * @param {Player} player
 * @param {Map<number, string>} reactions
 * @param {GameLesson | null} lesson
 * @returns {Scene}
 */
export function sceneOf(player, reactions, lesson) {
  const { session, game, chosen, routes, legal, covered } = player;
  const { view } = player.shown;
  const step = session.state.result ? null : lesson?.step(view, legal, session.log);
  const advised = routes.find(({ move }) => move === (player.advice?.move ?? step?.move));
  const lifted = chosen?.spot === advised?.from;
  const targets = routes.filter(({ from }) => from === chosen?.spot).map(({ to }) => to);

  /** @type {Scene["spot"]} */
  const spot = (name, key = name) => {
    const can = routes.some(({ from }) => from === name);
    const marks = {
      can,
      chosen: chosen?.key === key,
      target: targets.includes(name),
      "passed-over": chosen && chosen.key !== key,
      advised: advised && name === (lifted ? advised.to : advised.from) && key === name,
      "advised-next": advised && !lifted && !game.oneTap && name === advised.to,
    };
    return {
      "data-spot": name,
      "data-key": key,
      "aria-pressed": can && !game.oneTap ? marks.chosen : null,
      class: Object.entries(marks)
        .flatMap(([mark, on]) => (on ? mark : []))
        .join(" "),
    };
  };

  return {
    view,
    legal,
    covered,
    reactions,
    spot,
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
  const { title, text, buttons, mine = false } = situation(player);
  const said = player.adviceText ?? (player.queue.isWaiting ? null : teaching);
  return h(
    ".prompt",
    { class: [mine && "mine", teaching && "teaching"].filter(Boolean).join(" ") },
    h(
      "p.prompt-text",
      { role: "status" },
      said ? h("span.advice", null, said) : [h("b", null, title), " ", h("span", null, text)],
    ),
    buttons,
  );
}

/**
 * @param {Player} player
 * @returns {{title: string, text?: string, buttons?: Child, mine?: boolean}}
 */
function situation(player) {
  const { session, game, queue, covered } = player;
  const { view } = player.shown;
  const { seats } = session.table;
  const last = session.log.at(-1);
  const news = last && tellEvent(game, last, seats);
  const name = shortName(seats[view.turn]);
  const undo = () => queue.undo();
  const undoButton = queue.canUndo && !covered && iconButton("undo", t("Undo", "Angre"), undo);

  if (session.state.result) return { title: t("The game is over", "Omgangen er ferdig"), text: news };
  // On a device that is passed round, the others go on playing.
  const lent = session.seats.length === 1 ? session.seats[0] : view.turn;
  if (session.seats.includes(lent) && seats[lent].stand_in) {
    const who = session.seats.length === 1 ? t("you", "deg") : name;
    const takeBack = () =>
      session.call("POST", `/seats/${lent}/stand-in`, { bot: null }, session.tokenOf(lent));
    return {
      title: t(`A bot is playing for ${who}`, `En robot spiller for ${who}`),
      buttons: h("button.primary", { onclick: takeBack }, t("I’m back", "Jeg er tilbake")),
    };
  }
  if (queue.isWaiting) {
    return {
      mine: true,
      title: t("Your turn is ending", "Turen går videre"),
      buttons: [
        h("button.plain.countdown", { onclick: undo }, icon("undo"), t("Undo", "Angre")),
        h("button.primary", { key: "done", onclick: () => queue.release() }, "OK"),
      ],
    };
  }
  if (!session.seats.includes(view.turn)) {
    const away = seats[view.turn].away && !seats[view.turn].stand_in;
    return {
      title: t(`${name} is playing`, `${name} har tur`),
      text: away ? t("Away just now. The game waits.", "Er borte akkurat nå. Spillet venter.") : news,
      buttons: [undoButton, away && (session.hostToken ? standInButton(player) : takeOverButton(session))],
    };
  }
  if (covered || view.seat !== view.turn) {
    const show = () => player.uncover(view.turn);
    return {
      mine: true,
      title: t(`Pass the device to ${name}`, `Send videre til ${name}`),
      buttons: h("button.primary", { key: "uncover", onclick: show }, t("Show my cards", "Vis kortene mine")),
    };
  }
  return yourTurn(player, session.seats.length > 1 ? name : null, undoButton);
}

/** @param {Player} player */
function standInButton({ session, shown }) {
  const lend = () =>
    session.call("POST", `/seats/${shown.view.turn}/stand-in`, { bot: "normal" }, session.hostToken);
  return h("button.plain", { onclick: lend }, t("Let a bot play", "Sett inn robot"));
}

/**
 * @param {Player} player
 * @param {string | null} name who "you" is, on a device that is passed round
 * @param {Child} undoButton
 */
function yourTurn(player, name, undoButton) {
  const { session, game, legal } = player;
  const { hints } = session.table.settings;
  const button = game.buttonMove(legal);
  return {
    mine: true,
    title: t("Your turn", "Din tur") + (name ? `, ${name}` : ""),
    text: legal.length ? game.instruction(player.shown.view, legal, player.chosen?.spot ?? null) : "…",
    buttons: [
      undoButton,
      button && h("button.primary", { onclick: () => player.play(button.move) }, button.label),
      hints && !session.table.lesson && iconButton("hint", t("Hint", "Tips"), () => player.askForHint()),
    ],
  };
}
