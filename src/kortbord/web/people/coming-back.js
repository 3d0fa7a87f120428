// The way back for somebody whose phone is lost, whose browser is cleared, or who has got a new address.

import { textForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, keepAsking, offers, Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, closeSheet, openSheet } from "../lib/screen.js";
import {
  callForMe,
  deviceLabel,
  gainPlayer,
  loadMe,
  me,
  nameOf,
  playerWith,
  portrait,
  setCurrent,
} from "./me.js";
import { personButtons } from "./pickers.js";

/**
 * The people whom the owner could let this device play as.
 * @param {Whereabouts} where
 * @returns {Promise<Somebody[]>}
 */
export async function peopleElsewhere({ people = [], transport }) {
  if (transport) return people;
  if (!offers("devices")) return [];
  /** @type {Somebody[]} */
  const known = me.at_home ? (await call("GET", "/players")).players : me.has_owner ? people : [];
  // A player with no name can be told from others only at the table where they sit.
  const isKnown = (/** @type {Somebody} */ one) =>
    one.name || one.face || people.some(({ id }) => id === one.id);
  return known.filter((one) => isKnown(one) && !playerWith(one.id));
}

/**
 * "I have played before". It never resolves if the sheet is closed. Throws a `Refusal`.
 * @param {Whereabouts} [where]
 * @returns {Promise<Player>}
 */
export async function comeBack(where = {}) {
  await loadMe();
  const people = await peopleElsewhere(where);
  /** @type {Player} */
  const player = await new Promise((resolve) => {
    const faces = () =>
      personButtons(people, (one) => attempt(() => askToComeBack(one, where).then(resolve)));
    const otherWays = () => [
      h("p", t("On a device where you still play, tap your face and then “Use another device”.")),
      me.has_owner && !me.at_home && h("p", t("Or open the link to a table where you sit.")),
    ];
    openSheet(() => ({
      title: t("Welcome back"),
      body: [
        people.length ? [h("p", t("Tap your own face.")), h(".people", faces())] : otherWays(),
        !where.transport &&
          h("button.quiet", { onclick: () => typeKey(where, resolve) }, t("I wrote a way back on paper")),
      ],
    }));
  });
  closeSheet();
  setCurrent(player);
  return player;
}

/**
 * @param {Whereabouts} where
 * @param {(player: Player) => void} onback
 */
function typeKey({ code }, onback) {
  const send = (/** @type {string} */ typed) => {
    const letters = typed.replace(/.*spare=|[\W_]/gi, "").toUpperCase();
    attempt(() => gainPlayer("/me/paper", { letters, code }).then(onback));
  };
  const input = { autofocus: true, required: true, autocapitalize: "characters", spellcheck: "false" };
  openSheet(() => ({
    title: t("Key on paper"),
    body: textForm(t("The letters that you wrote down"), t("Get my games back"), send, input),
  }));
}

/**
 * Asks the owner to let this device play as somebody. It never resolves if the sheet is closed.
 * @param {Somebody} person
 * @param {Whereabouts} where
 * @returns {Promise<Player>}
 */
export async function askToComeBack(person, where) {
  const { code, transport } = where;
  /** @type {(method: string, body?: Props) => Promise<{check: string | null}>} */
  const ask = (method, body) => {
    const path = `/players/${person.id}/ask`;
    return transport ? call(method, path, { body, transport }) : callForMe(method, path, body);
  };
  const { check } = await ask("POST", { code, device: deviceLabel() });
  const waiting = () =>
    h(
      ".coming-back",
      { role: "status" },
      portrait(person, "happy"),
      h("h3", { translate: "no" }, t("Hello, {name}!", { name: nameOf(person) })),
      h("p", t("Someone must say that it really is you. Tell this number to whoever started Kortbord:")),
      h("b", check),
      h("small", t("They tap Yes on their screen, and this page goes on by itself.")),
    );
  return new Promise((resolve) => {
    const finish = () => {
      closeSheet();
      // At another phone's table the player is that phone's, and not among this device's own.
      resolve(playerWith(person.id) ?? { ...person, ids: [person.id], settings: {}, devices: [] });
    };
    if (!check) return finish();
    const shown = openSheet(() => ({ title: t("Welcome back"), body: waiting() }));
    keepAsking(async () => (await ask("GET")).check || finish(), shown).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const again = () => attempt(() => askToComeBack(person, where).then(resolve));
      const body = () => [
        h("p", t("Talk to whoever started Kortbord, and then ask again.")),
        h("button.primary", { onclick: again }, t("Ask again")),
      ];
      openSheet(() => ({ title: t("Nobody said yes"), body: body() }));
    });
  });
}
