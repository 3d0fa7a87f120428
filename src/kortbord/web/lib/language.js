// Every sentence stands in both languages where it is used, so that neither can be forgotten.

import { recall, remember } from "./storage.js";

function fromBrowser() {
  const known = navigator.languages.find((tag) => /^(en|nb|nn|no)\b/i.test(tag));
  return known && !/^en/i.test(known) ? "nb" : "en";
}

/** @type {"en" | "nb"} */
export let language = recall("language", fromBrowser()) === "nb" ? "nb" : "en";

/** @param {"en" | "nb"} chosen */
export function setLanguage(chosen) {
  language = chosen;
  remember("language", chosen);
}

/**
 * @param {string} en
 * @param {string} nb
 */
export const t = (en, nb) => (language === "nb" ? nb : en);

/** @param {Words} words */
export const say = (words) => t(words.en, words.nb);

/** @param {number} count */
export const cardCount = (count) => t(count === 1 ? "1 card" : `${count} cards`, `${count} kort`);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);
