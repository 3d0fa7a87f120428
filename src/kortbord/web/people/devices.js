// A player's devices: adding one, removing one, and writing a key on paper.

import { titled } from "../lib/controls.js";
import { dayOf } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { call, keepAsking, offers } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { ask, attempt, closeSheet, openSheet } from "../lib/screen.js";
import { newKey } from "../lib/storage.js";
import { linkField, qrCode } from "../table/links.js";
import { callForMe, changePlayer, loadMe, me, playerWith } from "./me.js";

/** @param {string} id */
export const useAnotherDevice = (id) =>
  attempt(async () => {
    const link = await call("POST", `/players/${id}/pairing`, { body: { key: newKey() } });
    await loadMe();
    const known = playerWith(id)?.devices.map((device) => device.id);
    const isPaired = () => playerWith(id)?.devices.some((device) => !known?.includes(device.id));
    const code = () => [
      h("p", t("Scan this with your other phone or tablet. Then you can play as yourself on both.")),
      qrCode(link),
      linkField(link),
      h("small", t("It works once, for ten minutes. Keep it to yourself: whoever uses it sees your cards.")),
    ];
    const done = () => [
      h("p", { role: "status" }, t("The other device is ready. All your games are there too.")),
      h("button.primary", { onclick: closeSheet }, t("Done")),
    ];
    const shown = openSheet(() => ({ title: t("Use another device"), body: isPaired() ? done() : code() }));
    await keepAsking(loadMe, shown);
  });

/** @param {Device} device */
function deviceName({ kind, label }) {
  if (kind === "paper") return t("Key on paper");
  return label || (kind === "token" ? t("A program, or an earlier Kortbord") : t("A browser"));
}

/** @param {string} id */
export function openDevices(id) {
  const row = (/** @type {Device} */ device) =>
    h(
      "li.row",
      { key: device.id },
      icon(device.kind === "paper" ? "edit" : "phone"),
      titled(
        deviceName(device),
        device.this ? t("This device") : t("Added {day}", { day: dayOf(device.since) }),
      ),
      h("button.quiet", { onclick: () => askToRemove(id, device) }, t("Remove")),
    );
  openSheet(() => ({
    title: t("My devices"),
    body: [
      h("p", t("These can play as you and see your cards.")),
      h("ul.devices.flow", playerWith(id)?.devices.map(row)),
      h("button.plain", { onclick: () => useAnotherDevice(id) }, t("Use another device")),
      h("button.quiet", { onclick: () => askToWriteDown(id) }, t("Write a way back on paper")),
    ],
  }));
  attempt(loadMe);
}

/**
 * @param {string} id
 * @param {Device} device
 */
function askToRemove(id, device) {
  const isLast = playerWith(id)?.devices.length === 1 && !me.has_owner;
  const text = isLast
    ? t("It is your only one, so you can never get back to your games.")
    : t("It can no longer play as you. Your games stay.");
  ask({ title: t("Remove {device}?", { device: deviceName(device) }), text, yes: t("Remove") }, async () => {
    await callForMe("DELETE", `/players/${id}/devices/${device.id}`);
    if (playerWith(id)) openDevices(id);
  });
}

/** @param {string} id */
function askToWriteDown(id) {
  if (!playerWith(id)?.devices.some(({ kind }) => kind === "paper")) return writeDown(id);
  const text = t("The one that you wrote down before will stop working.");
  ask({ title: t("Make a new key?"), text, yes: t("Make a new key") }, () => writeDown(id));
}

/** @param {string} id */
const writeDown = (id) =>
  attempt(async () => {
    const { letters } = await call("POST", `/players/${id}/paper`, { body: { key: newKey() } });
    const groups = letters.replace(/\W/g, "").match(/.{1,4}/g);
    openSheet(() => ({
      title: t("Write this key down"),
      body: [
        h("p.paper-key", { translate: "no" }, groups.join(" ")),
        h(
          "p",
          t("On any device, choose “I have played before” and type it. Then you have all your games back."),
        ),
        h("small", t("It is shown only now. Keep it to yourself: whoever has it sees your cards.")),
        h("button.primary", { onclick: closeSheet }, t("I have written it down")),
      ],
    }));
    await loadMe();
  });

/**
 * Where nobody can let a player back in, one browser is all that they have. This says so until it is opened.
 * @param {Player | null} player
 */
export function wayBackOffer(player) {
  if (!player || !offers("devices") || me.has_owner || player.settings.offered_way_back) return null;
  if (player.devices.filter(({ kind }) => kind !== "token").length > 1) return null;
  const { id } = player;
  const choices = () => [
    h("p", t("Only this browser knows you. If it is lost or cleared, your games are lost with it.")),
    h("button.plain", { onclick: () => useAnotherDevice(id) }, t("Use another device")),
    h("button.plain", { onclick: () => writeDown(id) }, t("Write a way back on paper")),
    h("button.quiet", { onclick: closeSheet }, t("No thanks")),
  ];
  const onclick = () => {
    attempt(() => changePlayer(id, { settings: { offered_way_back: true } }));
    openSheet(() => ({ title: t("Keep your games safe"), body: choices() }));
  };
  return h("button.way-back.plain", { onclick }, icon("phone"), t("Keep your games safe"));
}
