// Reading aloud, with a voice that is on the device: a remote one would send the family's names away.

import { language } from "./language.js";
import { redraw } from "./screen.js";

const UNHURRIED = 0.9;
/** Browsers inside other apps may have none. */
const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/** @param {string} tag such as `nb-NO`, `no_NO` or `en-GB` */
const languageOf = (tag) =>
  tag
    .toLowerCase()
    .split(/[-_]/)[0]
    .replace(/^nor?$|^nob$/, "nb");

function voice() {
  const voices = speech?.getVoices().filter((one) => one.localService && languageOf(one.lang) === language);
  return (
    voices?.find((one) => one.default) ??
    voices?.find((one) => one.lang === navigator.language) ??
    voices?.[0]
  );
}

export const canSpeak = () => Boolean(voice());

/**
 * Takes the place of whatever is being said.
 * @param {string} text with none, it just falls silent
 */
export function say(text) {
  const chosen = voice();
  if (!chosen) return;
  speech?.cancel();
  speech?.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { voice: chosen, lang: chosen.lang, rate: UNHURRIED }),
  );
}

// Voices load late, and only once they have been asked for.
speech?.addEventListener("voiceschanged", () => redraw());
speech?.getVoices();

// iOS stays silent until something has been said inside a tap.
addEventListener(
  "click",
  function unlock() {
    if (!canSpeak()) return;
    removeEventListener("click", unlock, true);
    if (!speech?.speaking) say("");
  },
  true,
);
