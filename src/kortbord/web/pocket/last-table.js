// The game that was played last, as the page shows it, so that it can be drawn and played while Python starts.

import { recall, remember } from "../lib/storage.js";
import { callPython } from "./calls.js";
import { listener } from "./engine.js";

const QUIET_MS = 500;
const { edition } = document.documentElement.dataset;
const pathOf = (/** @type {string} */ code) => `/tables/${code}?watch=1`;
let timer = 0;

// It is forgotten before each change, so what is kept is never behind the table.
listener.onwrite = (code) => {
  remember("lastTable", null);
  clearTimeout(timer);
  const own = (timer = setTimeout(async () => {
    const answer = await callPython("GET", pathOf(code), "", false).catch(() => null);
    const state = answer?.body;
    if (own === timer && state?.you && state.table.phase === "playing")
      remember("lastTable", { edition, path: pathOf(code), answer });
  }, QUIET_MS));
};

/** @param {string} path */
export function keptAnswer(path) {
  const kept = recall("lastTable", /** @type {Props} */ ({}));
  return kept.edition === edition && kept.path === path ? kept.answer : null;
}
