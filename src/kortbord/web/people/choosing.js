// "Who is playing?", and a new player's name and face.

import { facePicker } from "../art/faces.js";
import { h } from "../lib/dom.js";
import { offers } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, closeSheet, openSheet, redraw } from "../lib/screen.js";
import { newKey } from "../lib/storage.js";
import { askToComeBack, comeBack, peopleElsewhere } from "./coming-back.js";
import { current, gainPlayer, loadMe, me, setCurrent, showLarge } from "./me.js";
import { newPersonButton, personButtons } from "./pickers.js";
import { easeSettings, nameField } from "./settings.js";

/**
 * The player who is about to play. It asks only where it must, and never resolves if the sheet is closed.
 * Throws a `Refusal`.
 * @param {Whereabouts & {except?: string[], always?: boolean}} [where] `except` are ids to leave out
 * @returns {Promise<Player>}
 */
export async function choosePlayer({ except = [], always = except.length > 0, ...where } = {}) {
  // The pocket app's players are all kept here, so a name can be given while its Python starts.
  if (offers("devices")) await loadMe();
  if (me.players.length === 1 && !always) return me.players[0];
  const mine = me.players.filter(({ ids }) => !ids.some((id) => except.includes(id)));
  const others = (await peopleElsewhere(where)).filter(({ id }) => !except.includes(id));
  /** @type {Player} */
  const player = await new Promise((resolve) => {
    const askName = () => addPlayer(where).then(resolve);
    if (!mine.length && !others.length) return void askName();
    const faces = () => [
      personButtons(mine, resolve),
      personButtons(others, (one) => attempt(() => askToComeBack(one, where).then(resolve))),
      newPersonButton(askName),
    ];
    openSheet(() => ({ title: t("Who is playing?"), body: h(".people", faces()) }));
  });
  closeSheet();
  // A second player who sits down beside the first does not take the device over.
  if (!except.length) setCurrent(player);
  return player;
}

/**
 * Asks for a name and a face, which may be skipped.
 * @param {Whereabouts} [where]
 * @returns {Promise<Player>}
 */
export function addPlayer(where = {}) {
  const key = newKey();
  /** @type {{name: string, face: string | null, settings: PlayerSettings}} */
  const draft = { name: "", face: null, settings: { pace: "normal" } };
  const change = (/** @type {Partial<typeof draft>} */ changes) => {
    Object.assign(draft, changes, { settings: { ...draft.settings, ...changes.settings } });
    if (changes.settings) showLarge(draft.settings.large);
    redraw();
  };
  return new Promise((resolve) => {
    const finish = (/** @type {Player} */ player) => {
      closeSheet();
      resolve(player);
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      attempt(() => gainPlayer("/players", { key, ...draft }).then(finish));
    };
    const hasPlayedBefore = () => attempt(() => comeBack(where).then(finish));
    const form = () =>
      h(
        "form.player-form.flow",
        { onsubmit },
        nameField("", { oninput: (/** @type {any} */ event) => change({ name: event.target.value.trim() }) }),
        facePicker(draft.face, (face) => change({ face })),
        easeSettings(draft.settings, (settings) => change({ settings })),
        draft.name || draft.face ? h("button.primary", t("Done")) : h("button.plain", t("Skip")),
      );
    const shown = openSheet(() => ({
      title: t("What is your name?"),
      body: [
        form(),
        offers("devices") && h("button.quiet", { onclick: hasPlayedBefore }, t("I have played before")),
      ],
    }));
    shown.onabort = () => showLarge();
  });
}

/** The player in use, or else the one who is chosen now. Throws a `Refusal`. */
export const currentOrChosen = async () => current() ?? choosePlayer();
