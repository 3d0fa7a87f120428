// Who played a game and who won it, for the score book and the start page.

import { listOf, say, t, tn } from "../lib/language.js";

/** @param {{name: Words}[]} players */
export const namesOf = (players) => listOf(players.map(({ name }) => say(name)));

/** @param {BookGame} game */
export function whoWon({ players, result }) {
  const winners = result.winners.map((seat) => players[seat]);
  return tn("{names} won", "{names} won together", winners.length, { names: namesOf(winners) });
}

/**
 * At a table, those with no name go by their seat's number. In the book they are guests, whatever the seat.
 * @param {BookGame} game
 * @returns {BookGame}
 */
export function withGuests(game) {
  const guest = { name: { en: t("Guest") }, initial: undefined };
  const players = game.players.map((one, seat) => (one.bot || game.names[seat] ? one : { ...one, ...guest }));
  return { ...game, players };
}
