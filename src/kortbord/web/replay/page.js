// The page for looking back at a game: one from the score book, or a saved file.

import { listen } from "../board/gestures.js";
import { address } from "../lib/address.js";
import { backButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { say, t } from "../lib/language.js";
import { loadGame, loadStyle } from "../lib/loading.js";
import { fileChooser, openedFile, PATIENCE_MS, upload } from "./files.js";
import { Viewer } from "./viewer.js";

/** @returns {Promise<Page>} */
export async function open() {
  const { query } = address();
  const result = encodeURIComponent(query.get("game") ?? "");
  const ask = (/** @type {string} */ what) =>
    call("GET", `/games/${result}/${what}`, { patience: PATIENCE_MS });
  const [recorded] = await Promise.all([
    result ? ask("replay") : query.has("file") && openedFile(),
    loadStyle("replay/style.css"),
  ]);
  if (!recorded) {
    const intro = () =>
      t("After a game you can save it from “Look back”. Open the file here to step through it.");
    return { view: () => frame(h(".dead-end.panel", h("p", intro()), fileChooser())) };
  }
  const askCoach = () => (result ? ask("review") : upload(recorded.record, "?review=1"));
  const viewer = new Viewer(recorded, askCoach, await loadGame(recorded.game), query.get("seat"));
  const leaving = new AbortController();
  const tap = (/** @type {string} */ spot) => viewer.inspect(spot);
  listen({ tap, grab: () => false, drop() {}, cancel() {}, step: (by) => viewer.step(by) }, leaving.signal);
  scrollTo(0, 0);
  return {
    leave() {
      leaving.abort();
      viewer.close();
    },
    names: () => viewer.seats.flatMap(({ name, bot }) => (bot ? [] : say(name))),
    view: () => frame(viewer.view()),
  };
}

/** @param {Child} content */
const frame = (content) =>
  h(".table", h("header.bar", backButton(), h("h1.bar-title", t("Look back"))), h("main.replay", content));
