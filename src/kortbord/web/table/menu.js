// The menu has what a player may want in the middle of a game. The rest is one step further.

import { avatar } from "../board/seat.js";
import { hrefOf } from "../lib/address.js";
import { choice, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { language, languages, say, setLanguage, t } from "../lib/language.js";
import { attempt, openSheet, redrawing } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { changePlayer, reader } from "../people/me.js";
import { openProfile } from "../people/profile.js";
import { easeSettings } from "../people/settings.js";
import { invitation } from "./links.js";
import { playersOf, seatsOf } from "./names.js";
import { tellEvent } from "./prompt.js";
import { replayRound } from "./round.js";
import { scoreSheet } from "./score-sheet.js";
import { seatLabel, seatOpener, takeOverButton } from "./seats.js";
import { askToEndMatch, askToStopGame, matchGoesOn, openHands, tableSettings } from "./settings.js";

/** @typedef {import("../lib/icons.js").IconName} IconName */

/** @type {(sign: IconName, label: string, onclick: () => unknown) => VNode} */
const entry = (sign, label, onclick) =>
  h("button.row", { key: label, onclick }, icon(sign), h("span", label), icon("next"));

/**
 * An entry that opens a sheet of its own name.
 * @type {(sign: IconName, title: string, body: () => Child) => VNode}
 */
const sheetEntry = (sign, title, body) =>
  entry(sign, title, () => openSheet(() => ({ title, body: body() })));

/** @param {string} name */
const keep = (name) => redrawing((value) => remember(name, value));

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
    return { title: t("Menu"), body: h(".entries", entries) };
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
      seatLabel(state, number),
      onclick && icon("next"),
    );
  };
  const invite = () => [
    h("p", t("Whoever comes after the deal can watch with no hands shown, or ask for a bot’s seat.")),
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
      seatsOf(state).map(row),
      invitation(page) && sheetEntry("invite", t("Invite, or show on a big screen"), invite),
    ),
    takeOverButton(page),
    state.table.notices.length > 0 && h("h3", t("What has happened")),
    latestFirst(state.table.notices.map(({ text }) => say(text))),
  ];
}

/** @param {string[]} lines */
const latestFirst = (lines) => h("ol.log", lines.map((line) => h("li", line)).reverse());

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
    player && entry("person", t("Name, face and the bots’ pace"), () => openProfile(player.id)),
    state.view && sheetEntry("log", t("Last turns"), () => lastTurns(state)),
    state.view && sheetEntry("options", t("This table’s options"), options),
    state.you?.host && [h("h3", t("For the table")), openHands(page), tableSettings(page)],
    h("h3", t("On this device")),
    play.oneTapIsOptional && deviceSwitch("oneTap", t("One tap builds a card")),
    deviceSwitch("awake", t("Keep the screen on")),
    choice(t("Look"), themes, recall("theme", null), keep("theme")),
    choice(t("Language"), names, language, redrawing(setLanguage)),
  );
}

/** @param {TableState} state */
function lastTurns(state) {
  const told = state.log.map((event) => tellEvent(state, event) + (event.ends_turn ? "\n" : " "));
  if (!told.length) return h("p", t("Nobody has moved yet."));
  return [h("small", t("The latest first")), latestFirst(told.join("").trim().split("\n"))];
}
