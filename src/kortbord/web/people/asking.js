// For the owner, on every page: people who ask to come back as themselves, or for a seat.

import { h } from "../lib/dom.js";
import { call, keepAsking } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, redraw } from "../lib/screen.js";
import { nameOf, portrait } from "./me.js";

/**
 * @typedef {object} Asking
 * @property {(Somebody & {player: string, device: string, label: string, check: string})[]} players
 * @property {(Somebody & {code: string})[]} tables
 */
/** @type {Asking} */
let asking = { players: [], tables: [] };

async function refresh() {
  const answer = await call("GET", "/asking");
  if (JSON.stringify(answer) !== JSON.stringify(asking)) redraw();
  asking = answer;
}

export async function watchAsking() {
  await keepAsking(refresh).catch(console.warn);
  asking = { players: [], tables: [] };
  redraw();
}

/**
 * The first who asks. A table's own page shows those who ask for a seat there.
 * @param {string} shownCode
 */
export function askingCard(shownCode) {
  const [back] = asking.players;
  if (back) {
    const { player, device, label, check } = back;
    const title = t("Is this {name}?", { name: nameOf(back) });
    const text = t("Say yes only if {name} tells you the number {check}. That device will see their cards.", {
      name: nameOf(back),
      check,
    });
    return card(back, title, [label && `${label}: `, text], `/players/${player}/asks/${device}`, "allow");
  }
  const guest = asking.tables.find(({ code }) => code !== shownCode);
  if (!guest) return null;
  const title = t("May {name} sit down?", { name: nameOf(guest) });
  const text = t("At table {code}", { code: guest.code });
  return card(guest, title, text, `/tables/${guest.code}/asking/${guest.id}`, "admit");
}

/** @type {(who: Somebody, title: string, text: Child, path: string, field: string) => VNode} */
function card(who, title, text, path, field) {
  const answer = (/** @type {boolean} */ yes) => () =>
    attempt(() => call("POST", path, { body: { [field]: yes } }).then(refresh));
  return h(
    "section.asking.panel",
    { key: path, role: "alert" },
    portrait(who),
    h("div", { translate: "no" }, h("h2", title), h("small", text)),
    h(
      ".buttons",
      h("button.plain", { onclick: answer(false), "data-once": true }, t("No")),
      h("button.primary", { onclick: answer(true), "data-once": true }, t("Yes")),
    ),
  );
}
