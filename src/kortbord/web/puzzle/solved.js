// The player's solved puzzles. The host keeps them; the browser has a copy, which waits out a lost connection.

import { today } from "../lib/dates.js";
import { call } from "../lib/host.js";
import { t, tc, tn } from "../lib/language.js";
import { redraw } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { current } from "../people/me.js";
import { merged, newsIn, streak } from "./days.js";

/** @typedef {import("./days.js").Days} Days */

/** Stands for whoever solved something before the device had a player. Its first player takes those over. */
const NOBODY = "";

/** @returns {Record<string, Days>} by player */
const copies = () => recall("solved", {});

/** @returns {Days} */
export const solvedDays = (player = current()?.id ?? NOBODY) => copies()[player] ?? {};

/**
 * @param {string} date
 * @param {string} puzzle a level, or a position in a game
 * @param {"solved" | "shown"} outcome
 */
export function note(date, puzzle, outcome) {
  const days = merged(solvedDays(), { [date]: { [puzzle]: outcome } });
  remember("solved", { ...copies(), [current()?.id ?? NOBODY]: days });
  exchange().catch(console.warn);
}

/**
 * Tells the host what it lacks, and learns what was solved on other devices. Throws a `Refusal`.
 * @returns {Promise<PlayerRecord | undefined>}
 */
export async function exchange() {
  const id = current()?.id;
  if (!id) return undefined;
  remember("solved", { ...copies(), [id]: merged(solvedDays(id), solvedDays(NOBODY)), [NOBODY]: {} });
  let record = await call("GET", `/players/${id}/record`);
  const days = newsIn(solvedDays(id), record.puzzles);
  if (Object.keys(days).length) record = await call("POST", `/players/${id}/puzzles`, { body: { days } });
  remember("solved", { ...copies(), [id]: merged(record.puzzles, solvedDays(id)) });
  redraw();
  return record;
}

export function streakText() {
  const days = streak(solvedDays(), today());
  return days > 1 ? tn("{n} day in a row", "{n} days in a row", days) : "";
}

/** @param {string} level */
export const levelName = (level) =>
  ({ easy: tc("puzzle", "Easy"), middle: tc("puzzle", "Middle"), hard: tc("puzzle", "Hard") })[level];

/** @param {number} count */
export const countText = (count) => t("{count} of 3 solved", { count });
