// What is on the screen: one page, at most one sheet over it, and a passing message.

import { catchBack } from "./address.js";
import { all, h, patch } from "./dom.js";
import { hostBanner, Refusal } from "./host.js";
import { icon } from "./icons.js";
import { language, t } from "./language.js";
import { recall } from "./storage.js";

const TOAST_MS = 5000;
const READING_MS = 80;
const SPOKEN_LINES = 6;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.onchange = redraw;

/** @typedef {() => {title: string, body: Child, wide?: boolean}} Sheet */
/** @type {Page | null} */
let page = null;
/** @type {Sheet | null} */
let sheet = null;
let sheetLife = new AbortController();
let message = "";
let messageTimer = 0;
/** @type {VNode[]} */
let spoken = [];
let spokenCount = 0;
let isDue = false;

/** Asks for one drawing, however often it is called: in the next frame, or right after a tap or a key. */
export function redraw() {
  isDue = true;
  // A gesture goes on from what is drawn, so it cannot wait for a frame.
  const schedule = window.event instanceof UIEvent ? queueMicrotask : requestAnimationFrame;
  schedule(() => isDue && redrawNow());
}

export function redrawNow() {
  isDue = false;
  const animate = page?.beforeDrawing?.();
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = recall("theme", null) ?? (darkDevice.matches ? "dark" : "light");
  const notice = [page?.notice?.(), h(".toasts", { role: "status" }, message && h("p.toast", message))];
  const content = h(
    "div",
    hostBanner(),
    page?.view(),
    sheet ? sheetView(sheet(), notice) : notice,
    h(".unseen", { role: "log", "aria-label": t("Moves") }, spoken),
  );
  keepNames(content, page?.names?.().filter(Boolean) ?? []);
  patch(root, content.children);
  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  animate?.();
}

/**
 * Keeps a browser's translator from any text that has somebody's name in it.
 * @type {(node: VNode, names: string[]) => void}
 */
function keepNames(node, names) {
  for (const child of node.children) {
    if (typeof child !== "string") keepNames(child, names);
    else if (names.some((name) => child.includes(name))) node.props.translate = "no";
  }
}

/**
 * @param {ReturnType<Sheet>} content
 * @param {Child} notice
 */
function sheetView({ title, body, wide }, notice) {
  return h(
    "dialog.sheet",
    {
      class: wide && "wide",
      "aria-labelledby": "sheet-title",
      // The close event comes a frame after Escape, and by then another sheet may have opened.
      oncancel: (/** @type {Event} */ { target, currentTarget }) => target === currentTarget && closeSheet(),
      onclose: (/** @type {any} */ event) => event.target.isConnected && closeSheet(),
      onclick: (/** @type {Event} */ { target, currentTarget }) => target === currentTarget && closeSheet(),
    },
    h(
      ".sheet-top",
      h("h2", { id: "sheet-title" }, title),
      h("button.round", { "aria-label": t("Close"), onclick: closeSheet }, icon("close")),
    ),
    h(".sheet-body", { key: title, tabindex: 0 }, body),
    notice,
  );
}

/** @param {Page} next */
export function show(next) {
  page?.leave?.();
  page = next;
  // The new page says for itself whether there is contact.
  if (message === new Refusal(0).message) message = "";
  document.title = "Kortbord";
  patch(root, null);
  redrawNow();
}

/**
 * @param {Sheet} content
 * @returns {AbortSignal} tells when the sheet is closed, or another takes its place
 */
export function openSheet(content) {
  sheetLife.abort();
  const { signal } = (sheetLife = new AbortController());
  sheet = content;
  catchBack();
  redrawNow();
  const dialog = /** @type {HTMLElement} */ (root.querySelector("dialog"));
  const [first] = [...all("[autofocus]", dialog), ...all("button", dialog)];
  if (!dialog.contains(document.activeElement)) first.focus();
  return signal;
}

/** @returns {boolean} whether one was open */
export function closeSheet() {
  if (!sheet) return false;
  sheet = null;
  sheetLife.abort();
  // Closing it, not just removing it, gives the focus back.
  root.querySelector("dialog")?.close();
  redrawNow();
  return true;
}

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, text: string, yes: string, no?: string}} question
 * @param {() => unknown} action a refusal of it is shown
 */
export function ask({ title, text, yes, no = t("Cancel") }, action) {
  const agree = () => {
    closeSheet();
    attempt(async () => action());
  };
  const buttons = [
    h("button.primary", { onclick: closeSheet, autofocus: true }, no),
    h("button.plain", { onclick: agree }, yes),
  ];
  openSheet(() => ({ title, body: [h("p", text), h(".buttons", buttons)] }));
}

/**
 * Says something that must not be missed.
 * @type {(title: string, text: string, onclick?: () => unknown) => unknown}
 */
export const tell = (title, text, onclick = closeSheet) =>
  openSheet(() => ({ title, body: [h("p", text), h("button.primary", { onclick }, t("OK"))] }));

/** @param {string} text */
export function toast(text) {
  message = text;
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(toast, Math.max(TOAST_MS, text.length * READING_MS), "");
  redraw();
}

/**
 * Tells screen readers, at the next redraw.
 * @param {string} text
 */
export function announce(text) {
  spoken = [...spoken.slice(1 - SPOKEN_LINES), h("p", { key: ++spokenCount }, text)];
}

/**
 * Runs something that the server may refuse, and shows the reason if it does.
 * @template T
 * @param {() => Promise<T>} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
}

/**
 * A handler that makes a change, and then has it drawn.
 * @type {(change: (value: any) => unknown) => (value?: any) => void}
 */
export const redrawing = (change) => (value) => {
  change(value);
  redraw();
};
