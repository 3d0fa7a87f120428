// The fields that a new player's form and a player's own sheet share.

import { toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { canSpeak } from "../lib/speech.js";

const LONGEST_NAME = 40;

/**
 * @param {string} value
 * @param {Props} handlers
 */
export function nameField(value, handlers) {
  const input = { type: "text", autocomplete: "off", autocapitalize: "words", maxlength: LONGEST_NAME };
  return h("label.name-field.flow", h("span", t("Your name")), h("input", { ...input, value, ...handlers }));
}

/**
 * Large and Read aloud.
 * @param {PlayerSettings} settings
 * @param {(changes: PlayerSettings) => unknown} change
 */
export const easeSettings = (settings, change) => [
  toggle(
    t("Large"),
    Boolean(settings.large),
    (large) => change({ large, pace: large ? "slow" : "normal" }),
    t("Bigger numbers and slower bots"),
  ),
  canSpeak() &&
    toggle(
      t("Read aloud"),
      Boolean(settings.read_aloud),
      (on) => change({ read_aloud: on }),
      t("A voice says what to do"),
    ),
];
