// The page for looking back at a game: a table's last one, or a saved file.

import { listen } from "../board/gestures.js";
import { Refusal, request } from "../lib/api.js";
import { languageButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { say, t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { navigate, redraw } from "../lib/screen.js";
import { Viewer } from "./viewer.js";

/** @returns {Promise<Page>} */
export async function open() {
  const query = new URLSearchParams(location.search);
  const code = encodeURIComponent(query.get("table") ?? "");
  const leaving = new AbortController();
  /** @type {Viewer | null} */
  let viewer = null;
  /** @type {Words | null} */
  let problem = null;

  /** @param {() => Promise<Blob>} fetchRecord */
  async function load(fetchRecord) {
    try {
      const next = await Viewer.load(await fetchRecord(), Number(query.get("seat")));
      viewer?.close();
      [viewer, problem] = [next, null];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.words;
    }
    redraw();
  }

  const lastGame = async () =>
    new Blob([JSON.stringify(await request("GET", `/tables/${code}/record`))], { type: "application/json" });
  await Promise.all([loadStyle("table/style.css"), loadStyle("replay/style.css"), code && load(lastGame)]);

  const pick = (/** @type {any} */ { target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) load(async () => file);
  };
  const opener = () =>
    h(
      "label.opener.plain",
      null,
      t("Open a saved game", "Åpne et lagret spill"),
      h("input", { type: "file", onchange: pick }),
    );
  const inspect = (/** @type {string} */ spot) => viewer?.game.inspect(spot, viewer.scene.bind(viewer));
  const step = (/** @type {number} */ by) => viewer?.go(viewer.at + by);
  listen({ tap: inspect, grab: () => false, drop() {}, cancel() {}, step }, leaving.signal);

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
          iconButton("back", t("Back", "Tilbake"), () => navigate(code ? `/t/${code}` : "/")),
          h("h1.bar-title", null, t("Look back", "Reprise")),
          languageButton(),
        ),
        h(
          "main.replay",
          null,
          problem && h("p.problem.panel", { role: "alert" }, say(problem)),
          viewer ? viewer.view(opener()) : h(".dead-end.panel", null, h("p", null, intro()), opener()),
        ),
      ),
  };
}

const intro = () =>
  t(
    "After a game you can save it from “Look back”. Open the file here to step through it.",
    "Etter en omgang kan du lagre den fra «Se reprise». Åpne filen her for å gå gjennom den.",
  );
