// Saved games: choosing a file, keeping it through a reload, and naming the one to save.

import { dropSecrets, reopen } from "../lib/address.js";
import { dateOf } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";
import { openSheet } from "../lib/screen.js";

export const PATIENCE_MS = 180_000;
/** Far more than any saved game. A film that is chosen by mistake is not sent. */
const LARGEST_FILE = 512 * 1024;
const KEPT = "kortbord.opened";

/** @type {RecordedGame | undefined} */
let opened;

/** @type {(record: Props, query?: string) => Promise<any>} */
export const upload = (body, query = "") => call("POST", `/replays${query}`, { body, patience: PATIENCE_MS });

export function fileChooser() {
  const onchange = (/** @type {any} */ { target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) openFile(file).catch(complain);
  };
  return h("label.opener.plain", t("Open a saved game"), h("input.unseen", { type: "file", onchange }));
}

/** @param {Blob} file */
async function openFile(file) {
  opened = /** @type {RecordedGame} */ (await upload(await readRecord(file)));
  dropSecrets(`/replay?file=${opened.id}`);
  reopen();
  try {
    sessionStorage.setItem(KEPT, JSON.stringify(opened.record));
  } catch (error) {
    console.warn(error); // Where storage is forbidden, a reload asks for the file again.
  }
}

/** The file that was last opened in this tab, if any. Throws a `Refusal`. */
export function openedFile() {
  try {
    return opened ?? upload(JSON.parse(sessionStorage.getItem(KEPT) ?? ""));
  } catch {
    return undefined;
  }
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  openSheet(() => ({ title: t("The file was not opened"), body: h("p", { role: "alert" }, error.message) }));
}

/** @param {Blob} file */
async function readRecord(file) {
  const refusal = (/** @type {string} */ en) => new Refusal(422, { text: { en } });
  if ((await file.slice(0, 40).text()).includes("kortbord-pocket"))
    throw refusal(t("That file came from “Save everything”. Open it with “Bring back” in the pocket app."));
  if (file.size > LARGEST_FILE) throw refusal(t("This file is too large to be a saved Kortbord game."));
  // Unlike `file.text()`, this reads the UTF-16 that some editors save.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resume) => (reader.onloadend = resume));
  try {
    return JSON.parse(String(reader.result));
  } catch {
    throw refusal(t("This file is not a saved Kortbord game, or part of it is missing."));
  }
}

/** @param {RecordedGame} recorded */
export function fileName({ game, id, record }) {
  const ended = new Date(record.finished_at ?? NaN);
  const day = Number.isNaN(ended.getTime()) ? [] : [dateOf(ended)];
  return `${["kortbord", game, ...day, id].join("-")}.json`;
}
