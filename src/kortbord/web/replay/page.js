// The page for looking back at a game: one of a table's, or a saved file.

import { listen } from "../board/gestures.js";
import { address, dropSecrets, navigate } from "../lib/address.js";
import { languageButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { iconButton } from "../lib/icons.js";
import { say, t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { openSheet, redraw } from "../lib/screen.js";
import { fileChooser, keep, keptFile, PATIENCE_MS, sendFile } from "./files.js";
import { Viewer } from "./viewer.js";

/** @returns {Promise<Page>} */
export async function open() {
  const { query } = address();
  const code = encodeURIComponent(query.get("table") ?? "");
  const leaving = new AbortController();
  /** @type {Viewer | null} */
  let viewer = null;
  /** @type {{refusal: Refusal, again: () => void} | null} */
  let failure = null;
  /** @type {object | null} the latest thing asked for, while it is on its way */
  let awaited = null;

  /**
   * @param {() => Promise<Viewer>} make
   * @param {(shown: RecordedGame) => void} onshow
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
      onshow(made.recorded);
      scrollTo(0, 0);
    } else if (viewer) {
      openSheet(() => ({ title: t("The file was not opened"), body: complaint(made) }));
    } else failure = { refusal: made, again: () => load(make, onshow) };
    redraw();
  }

  function openTablesGame() {
    const ask = (/** @type {string} */ what, /** @type {string | number | null} */ number) => {
      const game = number ? `/games/${encodeURIComponent(number)}` : "";
      return call("GET", `/tables/${code}${game}/${what}`, { patience: PATIENCE_MS });
    };
    const make = async () => {
      const recorded = await ask("replay", query.get("game"));
      return Viewer.load(recorded, () => ask("review", recorded.record.number), query.get("seat"));
    };
    // The address names the game, so that a reload shows this one also after the table has played another.
    load(make, ({ record }) => {
      if (record.number) query.set("game", String(record.number));
      dropSecrets(`/replay?${query}`);
    });
  }

  /** @param {Blob} file */
  function openFile(file) {
    const review = () => call("POST", "/reviews", { body: file, patience: PATIENCE_MS });
    const make = async () => Viewer.load(await sendFile(file), review, null);
    load(make, (recorded) => {
      keep(recorded);
      query.set("file", recorded.id);
      dropSecrets(`/replay?${query}`);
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
  const file = query.has("file") && keptFile();
  if (file) openFile(file);
  else if (code) openTablesGame();

  const tap = (/** @type {string} */ spot) => viewer?.inspect(spot);
  const step = (/** @type {number} */ by) => viewer?.step(by);
  listen({ tap, grab: () => false, drop() {}, cancel() {}, step }, leaving.signal);
  const back = code ? `/t/${code}${query.get("from") === "book" ? "/book" : ""}` : "/";

  return {
    leave() {
      leaving.abort();
      viewer?.close();
    },
    view: () =>
      h(
        ".table",
        null,
        h(
          "header.bar",
          null,
          iconButton("back", t("Back"), () => navigate(back)),
          h("h1.bar-title", null, t("Look back")),
          languageButton(),
        ),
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
