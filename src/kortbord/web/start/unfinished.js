// The tables at which this browser still has a game going.

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { listOf, say, t } from "../lib/language.js";
import { leaving } from "../lib/leaving.js";
import { ask, attempt, navigate, redraw } from "../lib/screen.js";
import { keepKeys, knownTables } from "../lib/storage.js";

const MOST_ASKED = 30;

/** @returns {Promise<State[]>} */
export async function findUnfinished() {
  const tables = Object.entries(knownTables()).slice(0, MOST_ASKED);
  const states = await Promise.all(
    tables.map(([code]) =>
      // Without a token, so that looking at this list does not count as sitting at every table.
      request("GET", `/tables/${code}`).catch((refusal) => {
        if (refusal.code === "no_table") keepKeys(code, []);
      }),
    ),
  );
  return states.filter((state) => state && isUnfinished(state.table) && mySeats(state).length);
}

/** @param {Table} table */
const isUnfinished = ({ lesson, phase, settings, sheet }) =>
  !lesson && (phase !== "over" || (settings.match && !sheet.winners));

/** @param {State} state */
function mySeats({ table }) {
  const ids = (knownTables()[table.code] ?? []).map((key) => key.id);
  return table.seats.filter((seat) => seat.people.some((person) => ids.includes(person.id)));
}

/** @param {State} state */
function standing(state) {
  const { table, view } = state;
  if (table.phase === "lobby") return t("Not started", "Ikke startet");
  if (table.phase === "over" || !view) return t("Between games", "Mellom omganger");
  return mySeats(state).includes(table.seats[view.turn]) ? t("Your turn", "Din tur") : t("In play", "I gang");
}

/** @param {Table} table */
function askToLeave({ code, phase }) {
  ask(leaving(phase), () =>
    attempt(async () => {
      for (const { id, token } of knownTables()[code] ?? []) {
        await request("DELETE", `/tables/${code}/people/${id}`, { token }).catch((refusal) => {
          if (refusal.code !== "bad_token") throw refusal;
        });
      }
      keepKeys(code, []);
      redraw();
    }),
  );
}

/**
 * @param {string} heading
 * @param {State[]} states
 * @param {(game: string) => string} titleOf
 */
export function unfinishedList(heading, states, titleOf) {
  const row = (/** @type {State} */ state) => {
    const { code, game, seats } = state.table;
    const names = seats.filter((seat) => seat.bot || seat.people.length).map((seat) => say(seat.name));
    const summary = [h("b", null, titleOf(game)), ` · ${standing(state)}`, h("small", null, listOf(names))];
    const leave = `${t("Leave the table", "Forlat bordet")}: ${titleOf(game)}, ${listOf(names)}`;
    return h(
      ".known-table",
      { key: code },
      h("button.row", { onclick: () => navigate(`/t/${code}`) }, icon("play"), h("span", null, summary)),
      iconButton("close", leave, () => askToLeave(state.table)),
    );
  };
  const rows = states.filter((state) => mySeats(state).length).map(row);
  return rows.length > 0 && h("section.unfinished.panel", null, h("h2", null, heading), rows);
}
