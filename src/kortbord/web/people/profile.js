// A player's own sheet: name, face, settings and devices. Each change is kept as it is made.

import { facePicker } from "../art/faces.js";
import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { offers } from "../lib/host.js";
import { t, tc } from "../lib/language.js";
import { attempt, closeSheet, openSheet } from "../lib/screen.js";
import { openDevices, useAnotherDevice } from "./devices.js";
import { changePlayer, playerWith } from "./me.js";
import { stockPicker } from "./pickers.js";
import { easeSettings, nameField } from "./settings.js";

const OWN_STOCK = { default: 30, min: 1, max: 30 };
const TYPING_MS = 600;

/** @returns {import("../lib/controls.js").Choices} */
const paces = () => [
  ["slow", t("Slow")],
  ["normal", tc("pace", "Normal")],
  ["fast", t("Fast")],
  ["instant", t("Instant")],
];

/**
 * @param {string} id
 * @param {() => Child} [first] drawn above the name, so that the next child does not write over it
 */
export function openProfile(id, first) {
  const change = (/** @type {Parameters<typeof changePlayer>[1]} */ changes) =>
    attempt(() => changePlayer(id, changes));
  const set = (/** @type {PlayerSettings} */ settings) => change({ settings });
  const firstName = playerWith(id)?.name ?? "";
  let typing = 0;
  // A name is kept when the typing pauses: a phone that is put away sends no other event.
  const oninput = (/** @type {any} */ { target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => change({ name: target.value.trim() }), TYPING_MS);
  };
  const onchange = (/** @type {any} */ { target }) => {
    clearTimeout(typing);
    change({ name: target.value.trim() });
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    closeSheet();
  };
  /** @param {Player} player */
  const form = ({ face, settings }) =>
    h(
      "form.player-form.flow",
      { onsubmit },
      nameField(firstName, { oninput, onchange }),
      facePicker(face, (chosen) => change({ face: chosen })),
      easeSettings(settings, set),
      choice(t("Bot pace"), paces(), settings.pace ?? "instant", (pace) => set({ pace })),
      h(
        "details.fold",
        { open: Boolean(settings.stock) && "" },
        h("summary", t("A shorter stock for me")),
        h("small", t("Fewer cards is easier. In Skip-Bo you get no more than this, whoever you play with.")),
        stockPicker(settings.stock, (stock) => set({ stock }), OWN_STOCK, t("My stock")),
      ),
      h("button.primary", t("Done")),
    );
  const devices = () =>
    h(
      ".buttons",
      h("button.quiet", { onclick: () => useAnotherDevice(id) }, t("Use another device")),
      h("button.quiet", { onclick: () => openDevices(id) }, t("My devices")),
    );
  openSheet(() => {
    const player = playerWith(id);
    return { title: t("Me"), body: player && [first?.(), form(player), offers("devices") && devices()] };
  });
}
