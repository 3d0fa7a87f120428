// How far each of this device's players has come. It is kept, so that the start page draws at once.

import { call } from "../lib/host.js";
import { recall, remember } from "../lib/storage.js";
import { ANIMALS } from "../people/animals.js";

/** @returns {Record<string, string[]>} by player */
const kept = () => recall("beaten", {});

/** @param {Player | null} player */
export const beatenBy = (player) => (player && kept()[player.id]) ?? [];

/** @param {Player} player */
export async function loadRecord({ id }) {
  const { stickers } = await call("GET", `/players/${id}/record`);
  remember("beaten", { ...kept(), [id]: ANIMALS.filter((animal) => animal in stickers) });
}
