// What the solved puzzles add up to.

import { later } from "../lib/dates.js";

export const LEVELS = ["easy", "middle", "hard"];

/** @typedef {Record<string, Record<string, "solved" | "shown">>} Days by date, and then by puzzle */

/** @type {(days: Days, date: string) => boolean[]} for each level */
export const solvedOn = (days, date) => LEVELS.map((level) => days[date]?.[level] === "solved");

/** @type {(days: Days, date: string) => string | undefined} */
export const nextLevel = (days, date) => LEVELS.find((level) => !days[date]?.[level]);

/**
 * Dates in a row with a solved puzzle, up to this one or the one before. A gap can be filled at any time.
 * @type {(days: Days, date: string) => number}
 */
export function streak(days, date) {
  const isSolved = (/** @type {number} */ back) => solvedOn(days, later(date, -back)).includes(true);
  let before = 0;
  while (isSolved(before + 1)) before++;
  return before + Number(isSolved(0));
}

/**
 * The first outcome stands: a solution that was shown cannot be solved, nor a solved one spoilt.
 * @type {(first: Days, second: Days) => Days}
 */
export const merged = (first, second) =>
  Object.fromEntries(
    Object.keys({ ...first, ...second }).map((date) => [date, { ...second[date], ...first[date] }]),
  );

/** @type {(days: Days, known: Days) => Days} the dates on which `days` has something that is not known */
export const newsIn = (days, known) =>
  Object.fromEntries(
    Object.entries(days).filter(([date, day]) => Object.keys(day).some((puzzle) => !known[date]?.[puzzle])),
  );
