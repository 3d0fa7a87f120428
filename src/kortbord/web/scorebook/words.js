// When a game was played and who won it, for the score book and the start page.

import { language, listOf, say, t, tn } from "../lib/language.js";

const DAY_MS = 86_400_000;
const midnight = (/** @type {Date} */ date) => new Date(date).setHours(0, 0, 0, 0);

/** @param {string} iso */
export function dayOf(iso) {
  const [date, now] = [new Date(iso), new Date()];
  const daysAgo = Math.round((midnight(now) - midnight(date)) / DAY_MS);
  if (daysAgo === 0) return t("today");
  if (daysAgo === 1) return t("yesterday");
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale(), { day: "numeric", month: "long", year });
}

/** @param {string} iso */
export const timeOf = (iso) => new Date(iso).toLocaleTimeString(locale(), { timeStyle: "short" });

/** The browser's own region, where it has one for the chosen language. */
const locale = () => navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @param {{name: Words}[]} players */
export const namesOf = (players) => listOf(players.map(({ name }) => say(name)));

/** @param {BookGame} game */
export function whoWon({ players, result }) {
  const winners = result.winners.map((seat) => players[seat]);
  return tn("{names} won", "{names} won together", winners.length, { names: namesOf(winners) });
}
