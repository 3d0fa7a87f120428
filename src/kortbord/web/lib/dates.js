// Dates are written as 2026-12-25, and are those of this device's own calendar.

import { language, t } from "./language.js";

const DAY_MS = 86_400_000;

/** @param {Date} time */
export const dateOf = (time) =>
  new Date(Date.UTC(time.getFullYear(), time.getMonth(), time.getDate())).toISOString().slice(0, 10);

export const today = () => dateOf(new Date());

/** @type {(date: string, days: number) => string} */
export const later = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @type {(text: string | null) => text is string} */
export const isDate = (text) =>
  /^2\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(`${text}`) && later(`${text}`, 0) === text;

/** The browser's own region, where it has one for the chosen language. */
const locale = () => navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @type {(date: string, parts?: Intl.DateTimeFormatOptions) => string} */
export const dateName = (date, parts = { day: "numeric", month: "long" }) =>
  new Date(date).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });

/** @param {string} iso a time */
export function dayOf(iso) {
  const date = dateOf(new Date(iso));
  if (date === today()) return t("today");
  if (date === later(today(), -1)) return t("yesterday");
  const year = date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return dateName(date, { day: "numeric", month: "long", year });
}

/** @param {string} iso */
export const timeOf = (iso) => new Date(iso).toLocaleTimeString(locale(), { timeStyle: "short" });
