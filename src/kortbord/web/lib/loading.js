// Pages and games are fetched when they are first needed.

import { Refusal } from "./host.js";
import { t } from "./language.js";
import { ask } from "./screen.js";

/** @type {Map<string, Promise<any>>} */
const parts = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

export const gameNames = (document.documentElement.dataset.games ?? "").split(" ");

/**
 * A module or a style sheet. Throws a `Refusal` if it cannot be had now.
 * @param {string} path from the client's root
 * @returns {Promise<any>}
 */
export function part(path) {
  const loading = parts.get(path) ?? load(path);
  parts.set(path, loading);
  return loading;
}

export const loadStyle = part;

/** @param {string} path */
async function load(path) {
  const tries = failures.get(path) ?? 0;
  // A browser does not ask again for a module that failed, unless its address differs.
  const { href } = new URL(`../${path}${tries ? `?try=${tries}` : ""}`, import.meta.url);
  try {
    return await (path.endsWith(".css") ? addStyle(href) : import(href));
  } catch (error) {
    console.error(error);
    parts.delete(path);
    failures.set(path, tries + 1);
    // If the file is within reach, the fault is in one that it imports, and only a reload mends that.
    if (tries) fetch(href).then(({ ok }) => ok && offerReload(), console.error);
    throw new Refusal(0);
  }
}

/** @param {string} href */
const addStyle = (href) =>
  new Promise((onload, onerror) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });

const offerReload = () =>
  ask({ title: t("Load the page again?"), text: t("A part of it is missing."), yes: t("Load again") }, () =>
    location.reload(),
  );

/**
 * @param {string} name
 * @returns {Promise<GameParts>}
 */
export const loadGame = async (name) =>
  (await Promise.all([part(`${name}/index.js`), part(`${name}/style.css`)]))[0];

/** @returns {Promise<Record<string, GameAbout>>} by game */
export const loadAbouts = async () =>
  Object.fromEntries(await Promise.all(gameNames.map(async (name) => [name, (await loadGame(name)).about])));

/** @returns {Promise<Record<string, string>>} by game */
export const loadTitles = async () =>
  Object.fromEntries(Object.entries(await loadAbouts()).map(([name, { title }]) => [name, title]));
