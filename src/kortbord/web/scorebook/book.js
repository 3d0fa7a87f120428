// Fetching the score book's people.

import { call } from "../lib/host.js";
import { loadMe, me } from "../people/me.js";

/**
 * @param {string} [game] only that game counts
 * @returns {Promise<Book>}
 */
export async function loadBook(game) {
  const book = await call("GET", game ? `/book?game=${encodeURIComponent(game)}` : "/book");
  const named = (/** @type {Props} */ one) => ({ ...one, name: one.nameless ? "" : one.name.en });
  return { ...book, people: book.people.map(named) };
}

/**
 * Everybody whom the book or this device knows, also those who have finished no game.
 * @returns {Promise<(Somebody & {mine?: boolean})[]>}
 */
export async function everybody() {
  const [book, family] = await Promise.all([
    loadBook(),
    loadMe().then(() => (me.at_home ? call("GET", "/players") : { players: [] })),
  ]);
  const mine = me.players.map((player) => ({ ...player, mine: true }));
  const all = [...mine, ...book.people, ...family.players.filter((/** @type {Somebody} */ one) => one.name)];
  return all.filter(({ id }, place) => all.findIndex((one) => one.id === id) === place);
}
