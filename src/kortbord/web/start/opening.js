// Opening a table.

import { navigate } from "../lib/address.js";
import { callOnce } from "../lib/host.js";
import { attempt, redraw } from "../lib/screen.js";
import { playHere } from "../table/here.js";

const SEATS_FOR_FRIENDS = 4;
export let isOpening = false;

/** @param {string} game */
export const forFriends = (game) => ({ game, seats: Array(SEATS_FOR_FRIENDS).fill("human") });

/**
 * Makes a table, and seats the player there. Throws a `Refusal`.
 * @param {Props} table what to ask the host for
 * @param {Player | null} player
 * @returns {Promise<string>} its code
 */
export async function openTable(table, player) {
  const { code } = await callOnce("POST", "/tables", { body: { ...table, fit: true } });
  if (player) {
    await callOnce("POST", `/tables/${code}/join`, { body: { player: player.id } });
    playHere(code, [player.id]);
  }
  return code;
}

/**
 * @param {Props | Promise<Props>} table
 * @param {Player | null} player with none, this device is the table's big screen
 * @param {{deal?: boolean}} [then]
 */
export async function goToNewTable(table, player, { deal } = {}) {
  if (isOpening) return;
  isOpening = true;
  redraw();
  await attempt(async () => {
    const code = await openTable(await table, player);
    // Should this fail, the table's own page shows how things stand, with a Start button.
    if (deal) await attempt(() => callOnce("POST", `/tables/${code}/start`));
    navigate(`/t/${code}${player ? "" : "?screen"}`);
  }).finally(() => {
    isOpening = false;
    redraw();
  });
}
