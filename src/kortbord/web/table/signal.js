// Sound, vibration and the tab's title.

import { play } from "../art/sounds.js";
import { t } from "../lib/language.js";
import { redraw } from "../lib/screen.js";
import { recall } from "../lib/storage.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound and vibration only after a touch or a key.
function wake() {
  audio ??= Object.assign(new AudioContext(), { onstatechange: redraw });
  audio.resume().catch(() => {});
}
for (const name of ["click", "keydown"]) addEventListener(name, wake, { capture: true });
// The tap that led here from the start page counts too.
if (navigator.userActivation?.hasBeenActive) wake();

export const isAudible = () => audio?.state === "running" && recall("sound", true);

/**
 * @param {Sound} name
 * @param {number} [delay] in seconds
 */
export function sound(name, delay = 0) {
  if (audio && isAudible()) play(audio, name, delay);
}

export function signalTurn() {
  if (audio && recall("sound", true)) navigator.vibrate?.(60);
  sound("turn", 0.35);
}

/**
 * @param {boolean} myTurn
 * @param {string} code
 */
export function setTitle(myTurn, code) {
  document.title = myTurn ? `● ${t("Your turn")} – Kortbord` : `Kortbord – ${code}`;
}
