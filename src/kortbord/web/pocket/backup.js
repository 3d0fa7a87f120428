// Saves everything on this device to a file, and merges such a file into what is here.

import { t, tn } from "../lib/language.js";
import { fromReleasedKeys } from "../lib/released-keys.js";
import { recall } from "../lib/storage.js";
import { adopt } from "../people/earlier.js";
import { loadMe } from "../people/me.js";
import { pythonTrouble, storageTrouble } from "./banner.js";
import { read } from "./database.js";
import { askPython } from "./engine.js";

const FORMAT = "kortbord-pocket";
const VERSION = 2;
const LARGEST_MB = 200;

const notOurs = () => t("That file did not come from “Save everything”, or it is damaged.");

/**
 * It needs no Python, so games can be rescued from a browser where that has stopped starting.
 * It returns what to tell the player, which is only what the browser lets the page know.
 */
export async function saveEverything() {
  const rows = await read([["", "\uffff"]]);
  // What belongs to no player yet is still in the browser's own storage.
  const puzzles = recall("solved", /** @type {Props} */ ({}))[""];
  const earlier = { puzzles, ...recall("unclaimed", {}), ...recall("earlier", {}) };
  const count = Object.keys(rows).length;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, count, earlier, rows });
  // Swedish writes dates as ISO does, and in local time.
  const name = `kortbord-${new Date().toLocaleDateString("sv")}`;
  // Chromium shares text files, and refuses JSON.
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  if (navigator.canShare?.({ files })) {
    try {
      await navigator.share({ files });
      return t("The file was handed over. Check that it arrived, somewhere else than on this device.");
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return t("Nothing was saved.");
    }
  }
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  return t(
    "Look for {file} among your downloads, and keep it somewhere else than on this device. If it is not there, nothing was saved.",
    { file: `${name}.json` },
  );
}

/** @param {unknown} text */
function parse(text) {
  try {
    return JSON.parse(`${text}`);
  } catch {
    return null;
  }
}

/**
 * What a file of release 7510220, or one saved before its first start here, has beside its rows.
 * @param {Props} saved
 * @returns {Earlier | undefined}
 */
function earlierIn({ earlier, preferences, keys, rows }) {
  const tables = Object.entries({ ...parse(rows["seat-keys"]), ...keys });
  const found = { ...earlier, ...fromReleasedKeys(preferences ?? {}).earlier };
  if (tables.length) found.tables = [...tables, ...(earlier?.tables ?? [])];
  return Object.keys(found).length ? found : undefined;
}

/**
 * Adds what the file has and this device lacks. It returns what to tell the player.
 * @param {File} file
 */
export async function bringBack(file) {
  if (file.size > LARGEST_MB * 1e6) return t("The file is larger than {size} MB.", { size: LARGEST_MB });
  const saved = parse(await file.text().catch(() => null));
  if (saved?.moves) return t("That file holds one game. Open it with “Open a saved game”.");
  if (saved?.format !== FORMAT || saved.rows?.constructor !== Object) return notOurs();
  if (saved.version > VERSION) return t("That file comes from a later Kortbord. Update the app first.");

  /** @type {{games: number, tables: string[], damaged: number}} */
  let outcome;
  try {
    outcome = await askPython("restore", saved.rows);
    await adopt(earlierIn(saved));
    await loadMe();
  } catch {
    return pythonTrouble() ?? storageTrouble() ?? notOurs();
  }
  const { games, tables, damaged } = outcome;
  // Release 7510220 did not count its rows, but it listed its tables.
  const isCut =
    saved.version === 1
      ? Object.keys(saved.keys ?? {}).some((code) => !(`rev/${code}` in saved.rows))
      : saved.count !== Object.keys(saved.rows).length;
  const said = [
    games && tn("{n} finished game was brought back.", "{n} finished games were brought back.", games),
    tables.length && tn("{n} table was brought back.", "{n} tables were brought back.", tables.length),
    (damaged || isCut) && t("Part of that file is missing or damaged. What is whole in it is here now."),
  ];
  return said.filter(Boolean).join(" ") || t("Everything in that file is here. It had no new games.");
}
