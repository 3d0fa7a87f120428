// Saved games: choosing a file, keeping it through a reload, and naming the one to save.

import { h } from "../lib/dom.js";
import { Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";

/** Far more than any saved game. A film that is chosen by mistake is not sent. */
const LARGEST_FILE = 5_000_000;
const KEPT = "kortbord.opened";

/** @param {(file: File) => void} onchoose */
export function fileChooser(onchoose) {
  const onchange = (/** @type {any} */ { target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) onchoose(file);
  };
  return h("label.opener.plain", null, t("Open a saved game"), h("input", { type: "file", onchange }));
}

/** @type {(status: number, en: string) => Refusal} */
const refusal = (status, en) => new Refusal(status, { text: { en } });

export const tooLarge = () => refusal(413, t("This file is too large to be a saved Kortbord game."));

/**
 * The JSON in a file. Throws a `Refusal`.
 * @param {Blob} file
 * @returns {Promise<Props>}
 */
export async function readRecord(file) {
  if ((await file.slice(0, 40).text()).includes("kortbord-pocket")) {
    throw refusal(
      422,
      t("That file came from “Save everything”. Open it with “Bring back” in the pocket app."),
    );
  }
  if (file.size > LARGEST_FILE) throw tooLarge();
  // Unlike `file.text()`, this reads the UTF-16 that some editors save.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resume) => (reader.onloadend = resume));
  try {
    return JSON.parse(String(reader.result));
  } catch {
    throw refusal(422, t("This file is not a saved Kortbord game, or part of it is missing."));
  }
}

/** @param {RecordedGame} recorded */
export const fileOf = ({ record }) => new Blob([JSON.stringify(record)], { type: "application/json" });

/** @param {RecordedGame} recorded */
export function fileName({ game, id, record }) {
  const ended = new Date(record.finished_at ?? NaN);
  // Swedish writes dates so that they sort: 2026-12-25.
  const day = Number.isNaN(ended.getTime()) ? [] : [ended.toLocaleDateString("sv")];
  return `${["kortbord", game, ...day, id].join("-")}.json`;
}

/**
 * For this tab only. Where storage is forbidden, a reload asks for the file again.
 * @param {RecordedGame} recorded
 */
export function keep({ record }) {
  try {
    sessionStorage.removeItem(KEPT);
    sessionStorage.setItem(KEPT, JSON.stringify(record));
  } catch (error) {
    console.warn(error);
  }
}

export function keptFile() {
  try {
    const text = sessionStorage.getItem(KEPT);
    return text ? new Blob([text]) : null;
  } catch {
    return null;
  }
}
