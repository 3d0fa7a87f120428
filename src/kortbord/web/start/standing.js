// How a table in a list stands, in words.

import { say, t } from "../lib/language.js";
import { namesOf, whoWon } from "../scorebook/words.js";

/**
 * @param {Summary} table
 * @param {string[]} ids of the player who looks
 */
const seatOf = ({ seats }, ids) => seats.findIndex(({ people }) => people.some(({ id }) => ids.includes(id)));

/** @param {Summary} table */
export const isUnfinished = ({ phase, match, last }) => phase === "playing" || Boolean(match) || !last;

/** @type {(table: Summary, ids: string[]) => boolean} */
export const isMyTurn = (table, ids) => table.turn === seatOf(table, ids);

/** @type {(table: Summary, ids: string[]) => string} */
export function standing(table, ids) {
  const { game, phase, turn, seats, match, last } = table;
  if (isMyTurn(table, ids)) return t("Your turn");
  if (turn !== null) return t("{name} to play", { name: say(seats[turn].name) });
  if (phase === "playing") return t("In play");
  if (match) return t("The match stands {score}", { score: match.join("–") });
  // The row is headed by the table's game, which may have been changed since the last was played.
  if (last?.game !== game) return t("Not started");
  const winners = last.match?.winners?.map((seat) => last.players[seat]);
  return winners ? t("{names} won the match", { names: namesOf(winners) }) : whoWon(last);
}

/**
 * Mine, and those of the other seat that has fewest.
 * @type {(table: Summary, ids: string[]) => string | null}
 */
export function cardsLeft(table, ids) {
  const { left, seats } = table;
  const mine = seatOf(table, ids);
  if (!left?.[mine]) return null;
  const [rival] = [...seats.keys()].filter((seat) => seat !== mine).sort((a, b) => left[a] - left[b]);
  return t("you have {mine} left, {name} has {theirs}", {
    mine: left[mine],
    name: say(seats[rival].name),
    theirs: left[rival],
  });
}
