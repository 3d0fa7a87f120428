import { h } from "./dom.js";

const PATHS = {
  again: "M4 5v5h5M4.5 10A8 8 0 114.5 15M11 9l4 3-4 3z",
  back: "M15 5l-7 7 7 7",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14C17 4 14 4.5 12 6zM12 6v14",
  bot: "M6 8h12a2 2 0 012 2v7a2 2 0 01-2 2H6a2 2 0 01-2-2v-7a2 2 0 012-2zM12 8V4M9 12.5v1.5M15 12.5v1.5",
  calendar: "M5 6h14a1 1 0 011 1v12a1 1 0 01-1 1H5a1 1 0 01-1-1V7a1 1 0 011-1zM4 11h16M8 3.5V7M16 3.5V7",
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  help: "M8.5 8.5a3.5 3.5 0 116 2.4c-1.3 1.3-2.5 1.6-2.5 3.6M12 19v.1",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0112 0c0 4-3.5 5-3.5 8zM10 20.5h4",
  home: "M3 12l9-8 9 8M6 10v10h4v-5h4v5h4V10",
  invite: "M3 5h18v11H3zM8 20h8",
  log: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  menu: "M4 7h16M4 12h16M4 17h16",
  moon: "M19 15A8 8 0 019 5a8 8 0 1010 10z",
  next: "M9 5l7 7-7 7",
  options: "M4 8h16M4 16h16M9 5v6M15 13v6",
  pause: "M8 5v14M16 5v14",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 20c0-7 12-7 12 0M16 5.5a3 3 0 010 5.5M18 15c2 1 3 2.5 3 5",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM5 21c0-8 14-8 14 0",
  phone: "M8 3h8a1 1 0 011 1v16a1 1 0 01-1 1H8a1 1 0 01-1-1V4a1 1 0 011-1zM11 17.5h2",
  play: "M8 5l11 7-11 7z",
  plus: "M5 12h14M12 5v14",
  sheet: "M5 4h14v16H5zM5 9h14M11 4v16",
  smile: "M12 3a9 9 0 100 18 9 9 0 000-18zM8.5 14.5c2 2.3 5 2.3 7 0M9 9.5v.5M15 9.5v.5",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  stop: "M6 6h12v12H6z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  winner: "M4 8l4 4 4-7 4 7 4-4-2 11H6z",
};
/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} d a path within 24 by 24 */
export const outline = (d) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));

/** @param {IconName} name */
export const icon = (name) => outline(PATHS[name]);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [more]
 */
export const iconButton = (name, label, onclick, more) =>
  h("button.round", { key: name, "aria-label": label, title: label, onclick, ...more }, icon(name));
