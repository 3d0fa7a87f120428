// What the pocket app says over any page: how the download is going, and what is wrong.

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { redraw } from "../lib/screen.js";
import { tryAgain } from "./engine.js";
import { status } from "./status.js";

/** @type {string | undefined} */
let dismissed;

export const pythonTrouble = () =>
  ({
    unsupported: t(
      "This browser cannot run Kortbord on its own. Update it: an iPhone or iPad needs iOS 16.4 or later, with Lockdown Mode off.",
    ),
    failed: t(
      "Kortbord could not start in this browser. Your games are untouched. Close other tabs and try again, or update the browser.",
    ),
  })[/** @type {string} */ (status.python)];

export const storageTrouble = () =>
  ({
    full: t(
      "This device is full, so moves cannot be saved. Free some space, and play goes on. Nothing is lost.",
    ),
    failing: t("The browser cannot save or fetch games just now. If that lasts, close it and open it again."),
    refused: t(
      "This browser does not let Kortbord store anything, so games are gone when you close or reload the page. You can save them to a file from the start page.",
    ),
  })[/** @type {string} */ (status.storage)];

const againButton = () => h("button.plain", { onclick: tryAgain }, t("Try again"));

function progress() {
  const { python, percent } = status;
  const isStarting = python === "starting";
  const text =
    python === "interrupted"
      ? t("The download has stopped. It goes on when there is a network.")
      : isStarting
        ? t("Getting the cards ready…")
        : t("Downloading the games, just this once.");
  return h(
    ".pocket-progress",
    { class: isStarting && !percent && "brief", "data-python": python },
    h("p", { role: "status" }, text),
    percent > 0 && h("progress", { max: 100, value: percent, "aria-label": t("Downloaded") }),
    // The host may have replaced the files that this page knows of.
    python === "interrupted" && againButton(),
  );
}

/**
 * @param {string} text
 * @param {Child} button
 */
const warning = (text, button) => h(".pocket-warning", { role: "alert" }, h("p", null, text), button);

export function banner() {
  const [python, storage] = [pythonTrouble(), storageTrouble()];
  const dismiss = () => {
    dismissed = status.storage;
    redraw();
  };
  if (python) {
    const again = status.python === "failed" && againButton();
    return warning(python, again);
  }
  if (status.python !== "ready") return progress();
  if (!storage) dismissed = undefined;
  return (
    storage && dismissed !== status.storage && warning(storage, iconButton("close", t("Close"), dismiss))
  );
}
