// Who played a game and who won it, for the score book and the start page.

import { listOf, say, tn } from "../lib/language.js";

/** @param {{name: Words}[]} players */
export const namesOf = (players) => listOf(players.map(({ name }) => say(name)));

/** @param {BookGame} game */
export function whoWon({ players, result }) {
  const winners = result.winners.map((seat) => players[seat]);
  return tn("{names} won", "{names} won together", winners.length, { names: namesOf(winners) });
}
