// The screen while a game is on: the state as a scene for the game's board, and gestures as changes to it.

import { Chooser } from "../board/chooser.js";
import { fly, survey } from "../board/flights.js";
import { guideFocus } from "../board/gestures.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { announce, ask, redraw } from "../lib/screen.js";
import * as speech from "../lib/speech.js";
import { newKey } from "../lib/storage.js";
import { reader } from "../people/me.js";
import { isCovered, isUnsaved, offeredMoves, pending, shownTurn, shownView } from "./derived.js";
import { play } from "./moves.js";
import { seatsOf } from "./names.js";
import { lessonStep, promptView, tellEvent } from "./prompt.js";
import { sound } from "./signal.js";

const STAGGER_MS = 140;
const MOST_FLOWN = 8;

/**
 * The board for the game that is on the table now.
 * @param {TablePage} page
 * @param {AbortSignal} leaving
 */
export function createBoard(page, leaving) {
  const { state, update } = page;
  const game = state.game.play;
  const closing = new AbortController();
  /** @type {View | null} as it was last drawn */
  let drawn = null;
  /** @type {Place | undefined} where the player let go of the card */
  let droppedAt;

  const chooser = new Chooser(game, {
    position: () => ({ view: shownView(state), legal: offeredMoves(state) }),
    play(move, from) {
      const make = () => {
        droppedAt = from;
        update(play, move, newKey());
      };
      // A hint may have its reasons for what looks like a slip.
      const warning = move !== state.advice?.move && game.warning?.(move, offeredMoves(state));
      if (!warning) return make();
      if (reader()?.settings.read_aloud) speech.say(warning);
      ask({ title: t("Are you sure?"), text: warning, no: t("Go back"), yes: t("End my turn") }, make);
    },
    refuse: (why) => update(() => (state.advice = { text: { en: why } })),
    scene,
    redraw: () => (state.advice && !state.advice.move ? update(() => (state.advice = null)) : redraw()),
  });
  chooser.listen(closing.signal);
  leaving.addEventListener("abort", () => closing.abort(), { signal: closing.signal });

  /** @returns {Scene} */
  function scene() {
    const view = shownView(state);
    const step = lessonStep(state);
    const unsaved = isUnsaved(state) ? pending(state).flatMap(({ event }) => event ?? []) : [];
    return {
      view,
      legal: offeredMoves(state),
      covered: isCovered(state),
      seats: seatsOf(state),
      turn: state.result ? null : shownTurn(state),
      last: state.round.length ? (state.round[0].event ?? undefined) : state.log.at(-1),
      dealing: state.now < state.until.deal,
      reactions: new Map(state.reactions.map(({ seat, sign }) => [seat, sign])),
      feelings: new Map(state.feelings.map(({ seat, feeling }) => [seat, feeling])),
      spot: chooser.spots(state.advice?.move ?? step?.move, Boolean(step)),
      marks: unsaved.flatMap(({ kind, seat, move }) =>
        kind === "undo" ? [] : { seat, move, tone: "unsaved" },
      ),
      prompt: promptView(page, chooser.chosen),
      autoButton: autoButton(page),
    };
  }

  /**
   * Called before a drawing. What it returns lets the cards fly from where they are now.
   * @param {TableState["cues"]} cues
   */
  function animate({ events, sounds, deal }) {
    // Under the cover, cards fly as a spectator sees them.
    const view = isCovered(state) ? { ...shownView(state), seat: null } : shownView(state);
    const before = drawn ?? view;
    drawn = view;
    for (const event of events) {
      announce(tellEvent(state, event));
      if (event.kind === "undo" && event.seat === view.seat) chooser.tookBack(event.move);
    }
    for (const [name, delay] of sounds) sound(name, delay);
    if (deal) sound("deal");

    const moves = events.filter(({ kind }) => kind !== "undo").slice(-MOST_FLOWN);
    /** @type {Flight[]} */
    const flights = moves.flatMap((event, index) =>
      game
        .moveFlights(event, before, view)
        .map((flight) => ({ ...flight, delay: (flight.delay ?? 0) + index * STAGGER_MS })),
    );
    if (state.log.length) flights.push(...(game.drawFlights?.(before, view) ?? []));
    const places = flights.length ? survey() : new Map();
    if (droppedAt && moves.length && flights.length) places.set(flights[0].stops[0][0], droppedAt);
    if (moves.length) droppedAt = undefined;
    return () => {
      if (deal) fly(game.dealFlights?.(view) ?? [], survey());
      fly(flights, places);
      guideFocus();
    };
  }

  return { game, view: () => game.board(scene()), animate, close: () => closing.abort() };
}

/** @param {TablePage} page */
function autoButton({ state, update }) {
  const { auto } = state.game.play;
  if (!auto || state.table.lesson || shownView(state).seat === null || isCovered(state)) return null;
  const props = { "aria-pressed": state.auto, onclick: () => update(() => (state.auto = !state.auto)) };
  return h("button.auto.plain", props, state.auto && icon("pause"), auto.label());
}
