// "Your turn": a sound, a buzz and the tab's title.

import { t } from "../lib/language.js";
import { recall } from "../lib/storage.js";

export const TURN = [659, 880];
export const VICTORY = [523, 659, 784, 1047];

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound and vibration only after a touch or a key.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => (audio ??= new AudioContext()).resume().catch(() => {}));
}

/** @param {number[]} notes in hertz */
export function chime(notes) {
  if (!audio || !recall("sound", true)) return;
  navigator.vibrate?.(60);
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

/**
 * @param {boolean} myTurn
 * @param {string} code
 */
export function setTitle(myTurn, code) {
  document.title = myTurn ? `● ${t("Your turn", "Din tur")} – Kortbord` : `Kortbord – ${code}`;
}
