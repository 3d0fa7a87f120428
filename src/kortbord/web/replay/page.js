// The page for looking back at a game: one from the score book, or a saved file.

import { listen } from "../board/gestures.js";
import { address, dropSecrets } from "../lib/address.js";
import { languageButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { say, t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { openSheet, redraw } from "../lib/screen.js";
import { backButton } from "./back.js";
import { fileChooser, keep, keptFile, readRecord, tooLarge } from "./files.js";
import { Viewer } from "./viewer.js";

const PATIENCE_MS = 180_000;

/** @returns {Promise<Page>} */
export async function open() {
  const { query } = address();
  const leaving = new AbortController();
  /** @type {Viewer | null} */
  let viewer = null;
  /** @type {{refusal: Refusal, again: () => void} | null} */
  let failure = null;
  /** @type {object | null} the latest thing asked for, while it is on its way */
  let awaited = null;

  /**
   * @param {() => Promise<Viewer>} make
   * @param {(shown: RecordedGame) => void} [onshow]
   */
  async function load(make, onshow) {
    const asked = (awaited = {});
    failure = null;
    redraw();
    const made = await make().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return error;
    });
    if (asked !== awaited || leaving.signal.aborted) return;
    awaited = null;
    if (made instanceof Viewer) {
      viewer?.close();
      (viewer = made).start();
      onshow?.(made.recorded);
      scrollTo(0, 0);
    } else if (viewer) {
      openSheet(() => ({ title: t("The file was not opened"), body: complaint(made) }));
    } else failure = { refusal: made, again: () => load(make, onshow) };
    redraw();
  }

  /** @param {string} result */
  function openResult(result) {
    const ask = (/** @type {string} */ what) =>
      call("GET", `/games/${encodeURIComponent(result)}/${what}`, { patience: PATIENCE_MS });
    load(async () => Viewer.load(await ask("replay"), () => ask("review"), query));
  }

  /** @param {Blob} file */
  function openFile(file) {
    const make = async () => {
      const options = { body: await readRecord(file), patience: PATIENCE_MS };
      const recorded = await call("POST", "/replays", options).catch((refusal) => {
        throw refusal.status === 413 ? tooLarge() : refusal;
      });
      return Viewer.load(recorded, () => call("POST", "/replays?review=1", options));
    };
    load(make, (recorded) => {
      keep(recorded);
      dropSecrets(`/replay?file=${recorded.id}`);
    });
  }

  function nothingYet() {
    if (awaited)
      return h(".dead-end.panel.waiting", null, h("p", { role: "status" }, t("Opening the game…")));
    const intro = t("After a game you can save it from “Look back”. Open the file here to step through it.");
    const mayHelp = failure && failure.refusal.status !== 422 && failure.refusal.status !== 413;
    return h(
      ".dead-end.panel",
      null,
      failure ? complaint(failure.refusal) : h("p", null, intro),
      mayHelp && h("button.primary", { onclick: failure?.again }, t("Try again")),
      fileChooser(openFile),
    );
  }

  await loadStyle("replay/style.css");
  const [file, result] = [query.has("file") && keptFile(), query.get("game")];
  if (file) openFile(file);
  else if (result) openResult(result);

  const tap = (/** @type {string} */ spot) => viewer?.inspect(spot);
  const step = (/** @type {number} */ by) => viewer?.step(by);
  listen({ tap, grab: () => false, drop() {}, cancel() {}, step }, leaving.signal);

  return {
    leave() {
      leaving.abort();
      viewer?.close();
    },
    names: () => viewer?.seats.flatMap(({ name, bot }) => (bot ? [] : say(name))) ?? [],
    view: () =>
      h(
        ".table",
        null,
        h("header.bar", null, backButton(), h("h1.bar-title", null, t("Look back")), languageButton()),
        h(
          "main.replay",
          null,
          viewer?.view(
            awaited ? h("p", { role: "status" }, t("Opening the game…")) : fileChooser(openFile),
          ) ?? nothingYet(),
        ),
      ),
  };
}

/** @param {Refusal} refusal */
const complaint = (refusal) => h("p", { role: "alert" }, say(refusal.words));
