// Who is who on this screen.

import { say, t } from "../lib/language.js";
import { playerWith } from "../people/me.js";
import { ownPlayers, ownSeats, peopleAt } from "./derived.js";

/**
 * This browser's own player who has that id at the table.
 * @type {(page: TablePage, id: string) => Player | null}
 */
export const playerAt = ({ transport }, id) => playerWith(transport.ownId?.(id) ?? id);

/**
 * A player with no name is “Guest” to the others, and “You” on a device of their own.
 * @template {Seat | BookPlayer} One
 * @param {TableState} state
 * @param {One} sitter
 * @returns {One}
 */
function asSeenHere(state, sitter) {
  const ids = sitter.people.map((one) => (typeof one === "string" ? one : one.id));
  const [own] = ownPlayers(state);
  const isYou = ownSeats(state).length === 1 && ids.length === 1 && ids[0] === own.id;
  const hasName = isYou && state.table.seats[own.seat].people.some(({ name }) => name);
  return isYou && !hasName ? { ...sitter, name: { en: t("You") } } : sitter;
}

/** @param {TableState} state */
export const seatsOf = (state) => state.table.seats.map((seat) => asSeenHere(state, seat));

/**
 * Those who played the last game on the sheet, whoever has their seats now.
 * @type {(state: TableState, table: Table) => Sitter[]}
 */
export const playersOf = (state, { sheet }) =>
  sheet.players?.map((player) => asSeenHere(state, player)) ?? seatsOf(state);

/** @param {TableState} state */
export function namesAt({ table, missed }) {
  const played = [table, missed?.table].flatMap(
    (one) => one?.sheet.games.flatMap(({ names }) => names) ?? [],
  );
  return [...[...peopleAt(table), ...table.asking].map(({ name }) => name), ...new Set(played.map(say))];
}
