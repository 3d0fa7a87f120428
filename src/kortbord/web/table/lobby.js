// Before the deal: who is here, the invitation and Start. A seat opens on a tap, and the rules are folded away.

import { avatar } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, t, tn } from "../lib/language.js";
import { loadAbouts } from "../lib/loading.js";
import { attempt, closeSheet, openSheet } from "../lib/screen.js";
import { isFree, sitDown, waysToSit } from "./joining.js";
import { invitation } from "./links.js";
import { seatsOf } from "./names.js";
import {
  largerCount,
  seatLabel,
  seatOpener,
  takeOverButton,
  withoutFreeSeats,
  withSeatAdded,
} from "./seats.js";
import { askToEndMatch, matchGoesOn, openHands, tableSettings } from "./settings.js";

/** Turns a circle into a table with rounded corners. */
const outwards = (/** @type {number} */ offset) => (Math.sign(offset) * Math.abs(offset) ** 0.7).toFixed(3);

/** @param {GameAbout} about */
const emblem = (about) => h(".emblem", { "aria-hidden": true }, about.emblem());

/** @param {TablePage} page */
export function lobby(page) {
  const { you, game } = page.state;
  const greeting = h(".greeting", emblem(game.about), h("p", game.about.tagline()));
  const isGuest = !you && !page.isScreen;
  return h(
    ".lobby.flow",
    h("section.table-top.felt", (!isGuest && invitation(page)) || greeting, places(page)),
    !page.isScreen &&
      h(
        ".arrangements.flow",
        isGuest
          ? h("section.welcome.panel", h("h2", t("Welcome to the table")), waysToSit(page))
          : [notes(page), company(page)],
        rules(page),
      ),
    !isGuest && startBar(page),
  );
}

/**
 * The seats, round the invitation where the screen has room.
 * @param {TablePage} page
 */
function places(page) {
  const { state } = page;
  const place = (/** @type {Seat} */ seat, /** @type {number} */ number) => {
    const angle = (2 * Math.PI * number) / state.table.seats.length;
    const style = { "--x": outwards(-Math.sin(angle)), "--y": outwards(Math.cos(angle)) };
    const onclick = seatOpener(page, number);
    return h(
      "li",
      { key: number, class: isFree(seat) && "free", style },
      h(
        onclick ? "button.place" : ".place",
        { onclick },
        avatar(seat, number, seat.people.length && !seat.away ? "happy" : "calm"),
        seatLabel(state, number),
      ),
    );
  };
  return h("ol.places", { "aria-label": t("Players") }, seatsOf(state).map(place));
}

/** @param {TablePage} page */
function company(page) {
  const { table, you } = page.state;
  const hasFree = table.seats.some(isFree);
  const mayGrow = you?.host && largerCount(table);
  const addPlayer = async () => {
    if (!hasFree) await page.arrange(withSeatAdded);
    sitDown(page);
  };
  const addSeat = () => page.arrange(withSeatAdded);
  return h(
    "section.company.flow",
    (hasFree || mayGrow) && h("button.plain", { onclick: addPlayer }, t("Another player on this device")),
    you?.host &&
      h(
        ".row",
        h("small", t("Tap a seat to change it.")),
        mayGrow && h("button.quiet", { onclick: addSeat }, t("Add a seat")),
      ),
    openHands(page),
  );
}

/**
 * What should be known before the deal.
 * @param {TablePage} page
 */
function notes(page) {
  const { table, you, game } = page.state;
  /** @type {(text: string, label?: string, onclick?: () => unknown) => VNode} */
  const note = (text, label, onclick) =>
    h(
      ".advice-box",
      { key: text },
      h("p", { role: "status" }, text),
      label && you?.host && h("button.plain", { onclick }, label),
    );
  const subject = [table.result_id, table.rules, table.seats.map(({ bot, name }) => [bot, name])];
  const fetchSuggestion = () => page.ask("GET", "/suggestion");
  /** @type {Suggestion | null} */
  const suggestion = you?.host && page.lookUp("suggestion", subject, fetchSuggestion)?.suggestion;
  const match = t("The match goes on with game {number}. Another game, length or number of seats ends it.", {
    number: table.sheet.number,
  });
  return [
    game.about.misfits?.(table).map((text) => note(text)),
    matchGoesOn(table) && note(match, t("End the match"), () => askToEndMatch(page)),
    suggestion &&
      note(say(suggestion.text), t("Try that"), () => page.arrange(() => ({ rules: suggestion.rules }))),
  ];
}

/** @param {TablePage} page */
function rules(page) {
  const { table, you, game } = page.state;
  const change = you?.host ? (/** @type {Props} */ changes) => page.arrange(() => changes) : null;
  return h(
    "details.options.panel",
    h("summary.row", t("Game and rules"), icon("next")),
    h(
      ".field",
      h("h2", game.about.title),
      change && h("button.plain", { onclick: () => chooseGame(page) }, t("Change game")),
    ),
    game.about.options(table, change),
    game.about.moreOptions(table, change),
    tableSettings(page),
  );
}

/** @param {TablePage} page */
const chooseGame = (page) =>
  attempt(async () => {
    const games = Object.entries(await loadAbouts());
    const card = (/** @type {[string, GameAbout]} */ [game, about]) => {
      const onclick = () => {
        closeSheet();
        page.arrange(() => ({ game }));
      };
      const props = { onclick, "aria-pressed": game === page.state.table.game };
      const words = h("span", h("b", about.title), " ", about.tagline());
      return h("button.game-offer.felt", props, emblem(about), words);
    };
    openSheet(() => ({
      title: t("Change game"),
      body: [games.map(card), h("small", t("Everyone keeps their seat."))],
    }));
  });

/** @param {TablePage} page */
function startBar(page) {
  const { table, you } = page.state;
  if (!you?.host) {
    const waiting = table.host
      ? t("Waiting for the host to start.")
      : t("The first to join becomes the host.");
    return h(".start-bar", h("p", { role: "status" }, waiting), takeOverButton(page));
  }
  const free = table.seats.filter(isFree).length;
  const bots = tn("A bot takes the free seat.", "Bots take the {n} free seats.", free);
  // A choice made a moment ago must reach the table before the deal does.
  const start = () => page.arrange(() => null).then(() => page.command("POST", "/start", { animals: true }));
  const noBots = () => page.arrange(withoutFreeSeats);
  return h(
    ".start-bar",
    h(
      "p",
      h("span", { role: "status" }, free ? bots : t("Everyone is seated.")),
      withoutFreeSeats(table) && h("button.quiet", { onclick: noBots }, t("No bots")),
    ),
    h("button.primary", { onclick: start }, icon("play"), t("Start")),
  );
}
