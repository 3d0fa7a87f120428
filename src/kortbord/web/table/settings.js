// What the table's host may change at any time.

import { toggle } from "../lib/controls.js";
import { t } from "../lib/language.js";
import { ask } from "../lib/screen.js";
import { ownSeats } from "./derived.js";

/** @type {(page: TablePage, name: "hints" | "ask_first" | "open_hands", label: string, note?: string) => Child} */
function setting({ state, arrange }, name, label, note) {
  const change = (/** @type {boolean} */ isOn) => arrange(() => ({ settings: { [name]: isOn } }));
  return state.you?.host && toggle(label, state.table.settings[name], change, note);
}

/** @param {TablePage} page */
export const openHands = (page) =>
  ownSeats(page.state).length > 1 &&
  setting(page, "open_hands", t("Open hands"), t("Cards are not covered when the device is passed on."));

/** @param {TablePage} page */
export const tableSettings = (page) => [
  setting(page, "hints", t("Allow hints")),
  page.transport.offers.includes("devices") &&
    setting(page, "ask_first", t("Ask me before anyone sits down")),
];

/** @param {Table} table */
export const matchGoesOn = ({ settings, sheet }) =>
  Boolean(settings.match) && sheet.games.length > 0 && !sheet.winners;

/** @type {(page: TablePage, question: Parameters<typeof ask>[0], body: Props) => void} */
function askBeforeLobby({ state, command }, question, body) {
  const { game_number } = state.table;
  ask(question, () => command("POST", "/lobby", { game_number, ...body }));
}

/** @param {TablePage} page */
export function askToStopGame(page) {
  const text = t("It will not count, and everyone is told. Then you can change the seats and deal again.");
  const question = { title: t("Stop this game?"), text, yes: t("Stop the game") };
  askBeforeLobby(page, question, { abandon: true, keep: true });
}

/** @param {TablePage} page */
export function askToEndMatch(page) {
  const text = t("Nobody wins it, and everyone is told. Its games stay in the score book.");
  askBeforeLobby(page, { title: t("End the match?"), text, yes: t("End the match") }, {});
}
