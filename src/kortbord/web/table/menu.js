// The menu has what a player may want in the middle of a game. The rest is one step further.

import { avatar } from "../board/seat.js";
import { hrefOf } from "../lib/address.js";
import { choice, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, outline } from "../lib/icons.js";
import { language, languages, say, setLanguage, t } from "../lib/language.js";
import { attempt, openSheet, redraw } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { changePlayer, reader } from "../people/me.js";
import { openProfile } from "../people/profile.js";
import { easeSettings } from "../people/settings.js";
import { invitation } from "./links.js";
import { playersOf, seatsOf } from "./names.js";
import { AGAIN_SIGN, tellEvent } from "./prompt.js";
import { replayRound } from "./round.js";
import { scoreSheet } from "./score-sheet.js";
import { seatName, seatNotes, seatOpener, takeOverButton } from "./seats.js";
import { askToEndMatch, askToStopGame, matchGoesOn, openHands, tableSettings } from "./settings.js";

const SIGNS = {
  again: AGAIN_SIGN,
  log: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  sheet: "M5 4h14v16H5zM5 9h14M11 4v16",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 20c0-7 12-7 12 0M16 5a3 3 0 010 6M18 15c2 1 3 3 3 5",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM5 21c0-8 14-8 14 0",
  options: "M4 8h16M4 16h16M9 5v6M15 13v6",
  invite: "M3 5h18v11H3zM8 20h8",
  stop: "M6 6h12v12H6z",
};

/** @type {(sign: keyof typeof SIGNS, label: string, onclick: () => unknown) => VNode} */
const entry = (sign, label, onclick) =>
  h("button.row", { key: label, onclick }, outline(SIGNS[sign]), h("span", null, label), icon("next"));

/**
 * An entry that opens a sheet of its own name.
 * @type {(sign: keyof typeof SIGNS, title: string, body: () => Child) => VNode}
 */
const sheetEntry = (sign, title, body) =>
  entry(sign, title, () => openSheet(() => ({ title, body: body() })));

/** @param {string} name */
const keep = (name) => (/** @type {unknown} */ value) => {
  remember(name, value);
  redraw();
};

/** @type {(name: string, label: string) => VNode} */
const deviceSwitch = (name, label) => toggle(label, recall(name, true), keep(name));

/** @param {TablePage} page */
export function openMenu(page) {
  const { state } = page;
  // Laptops have the function, but nothing that shakes.
  const canVibrate = "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;
  const scores = () => scoreSheet(state.table, state.game.ending, playersOf(state, state.table));
  openSheet(() => {
    const { table, you } = state;
    const isPlaying = table.phase === "playing";
    const player = !page.isScreen && reader();
    const ending = isPlaying
      ? entry("stop", t("Stop the game"), () => askToStopGame(page))
      : matchGoesOn(table) && entry("stop", t("End the match"), () => askToEndMatch(page));
    const entries = [
      isPlaying && entry("again", t("What just happened?"), () => replayRound(page)),
      table.phase !== "lobby" && sheetEntry("people", t("Players"), () => players(page)),
      matchGoesOn(table) && sheetEntry("sheet", t("Score sheet"), scores),
      player &&
        easeSettings(player.settings, (settings) => attempt(() => changePlayer(player.id, { settings }))),
      deviceSwitch("sound", canVibrate ? t("Sound and vibration") : t("Sound")),
      sheetEntry("options", t("More settings"), () => moreSettings(page)),
      you?.host && !table.lesson && ending,
    ];
    return { title: t("Menu"), body: h(".entries", null, entries) };
  });
}

/** @param {TablePage} page */
function players(page) {
  const { state } = page;
  const row = (/** @type {Seat} */ seat, /** @type {number} */ number) => {
    const onclick = seatOpener(page, number);
    return h(
      onclick ? "button.row" : ".row",
      { key: number, onclick },
      avatar(seat, number),
      h("span", null, h("b", null, seatName(state, number)), h("small", null, seatNotes(state, number))),
      onclick && icon("next"),
    );
  };
  const invite = () => [
    h("p", null, t("Whoever comes after the deal can watch with no hands shown, or ask for a bot’s seat.")),
    invitation(page),
    page.transport.offers.includes("devices") &&
      h(
        "a.plain",
        { href: hrefOf(`/t/${page.code}?screen`), target: "_blank" },
        t("Open the big screen here"),
      ),
  ];
  return [
    h(
      ".entries",
      null,
      seatsOf(state).map(row),
      invitation(page) && sheetEntry("invite", t("Invite, or show on a big screen"), invite),
    ),
    takeOverButton(page),
    state.table.notices.length > 0 && h("h3", null, t("What has happened")),
    latestFirst(state.table.notices.map(({ text }) => say(text))),
  ];
}

/** @param {string[]} lines */
const latestFirst = (lines) => h("ol.log", null, lines.map((line) => h("li", null, line)).reverse());

/** @param {TablePage} page */
function moreSettings(page) {
  const { state } = page;
  const { about, play } = state.game;
  const player = !page.isScreen && reader();
  const options = () => [about.options(state.table, null), about.moreOptions(state.table, null)];
  /** @type {import("../lib/controls.js").Choices} */
  const themes = [
    [null, t("As the device")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  /** @type {import("../lib/controls.js").Choices} */
  const names = Object.entries(languages).map(([code, { name }]) => [code, name]);
  return h(
    ".entries",
    null,
    player && entry("person", t("Name, face and the bots’ pace"), () => openProfile(player.id)),
    state.view && sheetEntry("log", t("Last turns"), () => lastTurns(state)),
    state.view && sheetEntry("options", t("This table’s options"), options),
    state.you?.host && [h("h3", null, t("For the table")), openHands(page), tableSettings(page)],
    h("h3", null, t("On this device")),
    play.oneTapIsOptional && deviceSwitch("oneTap", t("One tap builds a card")),
    deviceSwitch("awake", t("Keep the screen on")),
    choice(t("Look"), themes, recall("theme", null), keep("theme")),
    choice(t("Language"), names, language, (chosen) => {
      setLanguage(chosen);
      redraw();
    }),
  );
}

/** @param {TableState} state */
function lastTurns(state) {
  const told = state.log.map((event) => tellEvent(state, event) + (event.ends_turn ? "\n" : " "));
  if (!told.length) return h("p", null, t("Nobody has moved yet."));
  return [h("small", null, t("The latest first")), latestFirst(told.join("").trim().split("\n"))];
}
