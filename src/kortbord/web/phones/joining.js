// A guest's sheet: it scans the host's code, and shows one back.

import { address, dropSecrets, navigate, reopen } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { closeSheet, openSheet, redraw } from "../lib/screen.js";
import { remember } from "../lib/storage.js";
import { cameraTrouble, scan, viewfinder } from "./camera.js";
import { areOnOneNetwork, readCode, writeCode } from "./codes.js";
import { codeOf, step } from "./pictures.js";
import { prove } from "./proof.js";
import { codeTrouble, edition, noNetwork, outOfReach, troubleBox } from "./troubles.js";
import { beginVisit, newLink } from "./visit.js";

const REACH_MS = 10_000;

/**
 * @param {boolean} isScreen this device only shows the table
 * @param {string} [scanned] a code that the phone's own camera app has read
 */
export async function join(isScreen, scanned) {
  /** @type {ReturnType<typeof newLink> | null} until it has opened */
  let link = null;
  /** @type {VNode | null} */
  let reply = null;
  let [trouble, isStuck] = ["", false];
  const again = () => join(isScreen);
  const camera = new AbortController();
  const signal = openSheet(() => ({ title: t("Join a table"), body: view() }));
  signal.onabort = () => {
    camera.abort();
    link?.close();
  };

  function view() {
    if (isStuck) return [troubleBox(trouble), h("button.primary", { onclick: again }, t("Try again"))];
    if (!reply)
      return [step("camera", t("1. Scan the code on the hosting phone.")), viewfinder(), troubleBox(trouble)];
    return [
      step("code", t("2. Let the hosting phone scan this.")),
      h(".code", null, reply),
      troubleBox(trouble),
      h("button.plain", { onclick: again }, t("Scan again")),
    ];
  }

  /** @param {string} text */
  function tell(text, stuck = false) {
    [trouble, isStuck] = [text, stuck];
    redraw();
  }

  /** @param {string} text */
  async function take(text) {
    const code = readCode(text);
    if (link) return;
    if (!code || codeTrouble(code, "join")) return tell(codeTrouble(code, "join"));
    const tried = (link = newLink());
    tried.onchange = () => arrive(tried, code).catch(() => tell(outOfReach(end, code.end), true));
    await tried.meet("offer", code.end);
    const end = await tried.describe();
    camera.abort();
    if (!end.addresses.length) return tell(noNetwork(), true);
    tried.dial(code.end);
    navigator.vibrate?.(60);
    reply = codeOf(writeCode({ kind: "reply", edition, about: code.end.user, end }));
    tell("");
    const check = () => tried.isInReach || tell(outOfReach(end, code.end));
    setTimeout(check, areOnOneNetwork(end, code.end) ? REACH_MS : REACH_MS / 4);
  }

  /** @type {(opened: NonNullable<typeof link>, code: import("./codes.js").Code) => Promise<void>} */
  async function arrive(opened, code) {
    opened.onchange = () => {};
    await opened.ask("arrive", await prove(code.end.fingerprint), isScreen);
    await beginVisit(opened, code, again);
    link = null;
    remember("visit", { code: code.about, isScreen });
    const path = `/t/${code.about}${isScreen ? "?screen" : ""}`;
    if (address().path === path) return void closeSheet();
    if (address().page !== "phones") return navigate(path);
    // Back must not lead to the camera again.
    dropSecrets(path);
    reopen();
  }

  const read = (/** @type {string} */ text) => take(text).catch(() => tell(codeTrouble(null, ""), true));
  await scan(camera.signal, read).then(
    () => (scanned ? read(scanned) : undefined),
    (error) => tell(cameraTrouble(error), true),
  );
}
