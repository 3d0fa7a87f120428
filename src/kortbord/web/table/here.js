// Which of this device's players play on it, at each table.

import { recall, remember } from "../lib/storage.js";

const TABLES_KEPT = 100;

/** @returns {[code: string, players: string[]][]} the latest first */
const noted = () => recall("here", []);

/** @param {string} code */
export const playersHere = (code) => noted().find(([other]) => other === code)?.[1] ?? [];

/** @type {(code: string, players: string[]) => void} */
export function playHere(code, players) {
  const others = noted().filter(([other]) => other !== code);
  remember("here", [[code, players], ...others].slice(0, TABLES_KEPT));
}
