// English is written where it is used. `client_files.py` puts its translations at the top of the same module.

import { recall, remember } from "./storage.js";

/** @type {{languages: Record<string, {name: string, forms: string}>, texts?: Record<string, any[]>}} */
const catalogues = /** @type {any} */ (globalThis);
export const { languages } = catalogues;
const codes = Object.keys(languages);

const wanted = [recall("language", ""), ...navigator.languages];
export let language =
  wanted.map((tag) => `${tag}`.split("-")[0].replace(/^n[no]$/, "nb")).find((code) => codes.includes(code)) ??
  "en";

/** @param {string} chosen */
export function setLanguage(chosen) {
  language = chosen;
  remember("language", chosen);
}

/** @param {string} key */
const translation = (key) => catalogues.texts?.[key]?.[codes.indexOf(language) - 1];

/**
 * @param {string} text
 * @param {Record<string, unknown>} [values]
 */
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (place, name) => `${values?.[name] ?? place}`);

/**
 * @param {string} message
 * @param {Record<string, unknown>} [values] for its named places
 */
export const t = (message, values) => fill(translation(message) ?? message, values);

/**
 * @param {string} context tells apart two uses of the same English that other languages word differently
 * @param {string} message
 * @param {Record<string, unknown>} [values]
 */
export const tc = (context, message, values) =>
  fill(translation(`${context}\x04${message}`) ?? message, values);

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} n picks the form, and fills the place `{n}`
 * @param {Record<string, unknown>} [values]
 */
export function tn(singular, plural, n, values) {
  const form = Number(languages[language].forms[n < 200 ? n : 100 + (n % 100)] ?? 1);
  const forms = translation(singular);
  return fill(forms ? [forms].flat()[form] : n === 1 ? singular : plural, { n, ...values });
}

/** @param {Words} words */
export const say = (words) => words[language] ?? words.en;

/** @param {number} count */
export const cardCount = (count) => tn("{n} card", "{n} cards", count);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/**
 * Short facts on one line. Those that are false or empty are left out.
 * @param {...unknown} facts
 */
export const factLine = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {number} share from 0 to 1 */
export const percent = (share) =>
  (Math.round(share * 100) / 100).toLocaleString(language, { style: "percent" });
