// The hosting phone's sheet: it shows a code and looks for the reply, for one guest after another.

import { h } from "../lib/dom.js";
import { t, tn } from "../lib/language.js";
import { closeSheet, openSheet, redraw } from "../lib/screen.js";
import { withSeatAdded } from "../table/seats.js";
import { cameraTrouble, scan, viewfinder } from "./camera.js";
import { readCode, writeCode } from "./codes.js";
import { expectGuest, guests } from "./guests.js";
import { codeOf, step } from "./pictures.js";
import { codeTrouble, edition, noNetwork, outOfReach, troubleBox } from "./troubles.js";

const REACH_MS = 8000;
const AGAIN_MS = 1000;

/** @param {TablePage} page */
export async function invite(page) {
  /** @type {(Awaited<ReturnType<typeof expectGuest>> & {picture: VNode}) | null} none while one is tried */
  let offer = null;
  let [trouble, arrived, timer, isStuck] = ["", 0, 0, false];
  const signal = openSheet(() => ({ title: t("Add a phone"), body: view() }));
  signal.onabort = () => offer?.link.close();

  function view() {
    if (isStuck)
      return [troubleBox(trouble), h("button.primary", { onclick: () => invite(page) }, t("Try again"))];
    const news = arrived > 0 && tn("{n} phone has joined.", "{n} phones have joined.", arrived);
    const done = h(arrived ? "button.primary" : "button.plain", { onclick: closeSheet }, t("Done"));
    return h(
      ".inviting",
      null,
      step("code", t("1. On the other phone, tap “Join a table” and scan this.")),
      h(".code", null, offer?.picture ?? h("p", { role: "status" }, t("One moment…"))),
      h(".scanning", null, step("camera", t("2. Then scan the code that it shows.")), viewfinder()),
      troubleBox(trouble),
      h(".row", null, h("p.joined", { role: "status" }, news), done),
    );
  }

  /** @param {string} text */
  function tell(text, stuck = false) {
    [trouble, isStuck] = [text, stuck];
    redraw();
  }

  async function renew() {
    const next = await expectGuest(page.code, welcome);
    if (signal.aborted) return next.link.close();
    if (!next.end.addresses.length) {
      next.link.close();
      tell(noNetwork());
      return void setTimeout(renew, AGAIN_MS);
    }
    if (trouble === noNetwork()) trouble = "";
    // As an address, it also opens the app from a phone's own camera.
    const text = writeCode({ kind: "join", edition, about: page.code, end: next.end });
    offer = { ...next, picture: codeOf(new URL(text, location.href).href) };
    redraw();
  }

  function welcome() {
    clearTimeout(timer);
    arrived++;
    navigator.vibrate?.(60);
    makeRoom(page);
    tell("");
    renew();
  }

  /** @param {string} text */
  async function take(text) {
    const code = readCode(text);
    if (!offer) return;
    if (!code || codeTrouble(code, "reply")) return tell(codeTrouble(code, "reply"));
    const { link, end } = offer;
    if (code.about !== end.user)
      return tell(t("Each code is for one phone. Tap “Scan again” on that phone, and let it scan this one."));
    offer = null;
    tell("");
    timer = setTimeout(() => {
      link.close();
      tell(outOfReach(end, code.end));
      renew();
    }, REACH_MS);
    await link.meet("answer", code.end).catch(console.warn);
    link.dial(code.end);
  }

  await scan(signal, take)
    .then(renew)
    .catch((error) => tell(cameraTrouble(error), true));
}

/**
 * Before the deal, the table grows to have a seat for each phone.
 * @param {TablePage} page
 */
function makeRoom({ code, state, arrange }) {
  const phones = [...guests.values()].filter((one) => one.code === code && !one.isScreen && one.link.isLive);
  const wanted = phones.length + (state.you?.players.length ?? 0);
  if (state.you?.host && state.table.phase === "lobby")
    arrange((table) => (wanted > table.seats.filter(({ bot }) => !bot).length ? withSeatAdded(table) : null));
}
