// The game that was played last, as the pages show it, so that it can be drawn and played while Python starts.

import { recall, remember } from "../lib/storage.js";
import { callPython } from "./calls.js";
import { listener } from "./engine.js";

const QUIET_MS = 500;
const { edition } = document.documentElement.dataset;
const pathOf = (/** @type {string} */ code) => `/tables/${code}?watch=1`;
const get = (/** @type {string} */ path) => callPython("GET", path, "", false).catch(() => null);
let timer = 0;

// It is forgotten before each change, so what is kept is never behind the table.
listener.onwrite = (code) => {
  remember("lastTable", null);
  clearTimeout(timer);
  const own = (timer = setTimeout(async () => {
    const [answer, list] = await Promise.all([get(pathOf(code)), get("/me/tables?limit=1")]);
    if (own !== timer) return;
    putFirst(list?.body.tables?.[0]);
    if (answer?.body.you && answer.body.table.phase === "playing")
      remember("lastTable", { edition, path: pathOf(code), answer });
  }, QUIET_MS));
};

/**
 * In the list that the start page is first drawn from.
 * @param {Summary} [latest]
 */
function putFirst(latest) {
  if (!latest || latest.lesson) return;
  const others = recall("summaries", /** @type {Summary[]} */ ([])).filter(
    ({ code }) => code !== latest.code,
  );
  remember("summaries", [latest, ...others]);
}

/** @param {string} path */
export function keptAnswer(path) {
  const kept = recall("lastTable", /** @type {Props} */ ({}));
  return kept.edition === edition && kept.path === path ? kept.answer : null;
}
