// How the pocket app is doing, for the banner and the start page to tell.

import { redraw } from "../lib/screen.js";

/** @type {PocketStatus} */
export const status = {
  python: "starting",
  percent: 0,
  storage: "fine",
  offline: "unknown",
  hasUpdate: false,
  installPrompt: null,
};

/** @param {Partial<PocketStatus>} changes */
export function report(changes) {
  const isNews = Object.entries(changes).some(([name, value]) => Reflect.get(status, name) !== value);
  Object.assign(status, changes);
  if (isNews) redraw();
}
