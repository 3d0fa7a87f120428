// The start page's panel about this device: playing offline, the home screen, updates and backups.

import { address, navigate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { part } from "../lib/loading.js";
import { attempt, redraw } from "../lib/screen.js";
import { me } from "../people/me.js";
import { bringBack, saveEverything } from "./backup.js";
import { storageTrouble } from "./banner.js";
import { update } from "./offline.js";
import { status } from "./status.js";

const LITTLE_ROOM_BYTES = 5e6;
const { downloads } = document.documentElement.dataset;
const isInstalled = () => matchMedia("(display-mode: standalone)").matches;
// Only Safari on an iPhone or iPad has this. There the home screen's storage is not the browser's.
const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;

let outcome = "";
/** Outlives the new start page that shows what was brought back. */
let keepsOutcome = false;

const offlineLine = () =>
  ({
    unknown: null,
    saving: t("Saving the app on this device…"),
    ready: t("Ready to play with no network."),
    incomplete: t("The app is not saved on this device yet. That takes a network and 10 MB of free space."),
    impossible: t(
      "Here the app needs a network. To play without one, open it from an https address, in a window that is not private.",
    ),
  })[status.offline];

function homeScreen() {
  if (isInstalled() || status.offline === "impossible") return null;
  const { installPrompt } = status;
  if (installPrompt) return h("button.plain", { onclick: installPrompt }, t("Put it on the home screen"));
  const how = isIos
    ? t(
        "Tap Share, then “Add to Home Screen”, and open it from there once while you have a network. It starts with no games: move them with the buttons below.",
      )
    : t("To put it on the home screen, choose “Install” or “Add to Home screen” in the browser’s menu.");
  return h("p", null, how);
}

/** @param {Promise<string>} action */
async function tell(action) {
  outcome = await action.catch((error) => storageTrouble() ?? Promise.reject(error));
  redraw();
}

/** @param {any} event */
async function pickFile({ target }) {
  const [file] = target.files;
  target.value = "";
  if (!file) return;
  await tell(bringBack(file));
  keepsOutcome = address().page === "start";
  if (keepsOutcome) navigate("/");
}

const give = () => attempt(async () => (await part("phones/giving.js")).give());

const startUpdate = () =>
  tell(update().then((done) => (done ? "" : t("Close Kortbord’s other tabs first: one may be in a game."))));

/** @returns {Promise<() => Child>} */
export async function startPanel() {
  // The page has nothing else to do while Python starts.
  if (status.python === "starting")
    part("table/page.js")
      .then((page) => page.loadStyles())
      .catch(console.warn);
  if (!keepsOutcome) outcome = "";
  keepsOutcome = false;
  const isKept = (await navigator.storage?.persisted?.().catch(() => false)) || (isIos && isInstalled());
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => null)) ?? {};

  function storageLine() {
    if (quota - usage < LITTLE_ROOM_BYTES)
      return t("This device is nearly full. Free some space, and save everything to a file.");
    if (isKept || !me.players.length) return null;
    return t(
      "The browser may clear your games when space is short, and Safari does after seven days away. The home screen or a saved file keeps them safe.",
    );
  }

  return () => {
    const caution = storageTrouble() ?? storageLine();
    return h(
      "section.pocket.panel",
      { "data-offline": status.offline },
      h("h2", null, t("On this device")),
      h("p.offline", { role: "status" }, offlineLine()),
      status.hasUpdate && h("button.primary", { onclick: startUpdate }, t("Update Kortbord")),
      homeScreen(),
      caution && h("p.caution", null, caution),
      h(
        ".buttons",
        null,
        h("button.plain", { onclick: () => tell(saveEverything()) }, t("Save everything")),
        h("label.plain", null, t("Bring back"), h("input.unseen", { type: "file", onchange: pickFile })),
      ),
      h("p.outcome", { role: "status" }, outcome),
      h("button.plain", { onclick: give }, t("Give it to another phone")),
      h(
        ".more",
        null,
        downloads && h("a", { href: downloads }, t("Kortbord for a computer")),
        h("a", { href: "licences.txt" }, t("Licences")),
      ),
    );
  };
}
