// Taps, drags and arrow keys on anything with a `data-spot`. It knows no rules: it is told where a card may go.

import { all } from "../lib/dom.js";
import { centredAt, lift, placeOf } from "./flights.js";

const DRAG_STARTS_PX = 12;
const DROP_REACH_PX = 36;

/**
 * @typedef {object} Handler
 * @property {(spot: string, key: string) => void} tap
 * @property {(spot: string, key: string) => boolean} grab true if the card there may be dragged
 * @property {(spot: string | null, at: import("./flights.js").Place) => void} drop
 * @property {() => void} cancel
 * @property {(by: number) => void} [step] takes over the left and right arrows
 */

/**
 * @param {HTMLElement[]} elements
 * @param {number} x
 * @param {number} y
 * @param {number} [reach]
 */
function nearest(elements, x, y, reach = Infinity) {
  const ranked = elements.map((element) => {
    const box = element.getBoundingClientRect();
    const gap = Math.hypot(
      Math.max(box.left - x, 0, x - box.right),
      Math.max(box.top - y, 0, y - box.bottom),
    );
    const off = Math.hypot(box.left + box.width / 2 - x, box.top + box.height / 2 - y);
    return { element, gap, off };
  });
  const within = ranked.filter(({ gap }) => gap <= reach);
  return within.sort((a, b) => a.gap + a.off / 99 - b.gap - b.off / 99)[0]?.element ?? null;
}

/**
 * The spot that an event means. In a `data-nearest` area that is the nearest card, or the marked one for a key.
 * @param {MouseEvent} event
 */
function spotOf(event) {
  const target = /** @type {HTMLElement | null} */ (
    /** @type {Element} */ (event.target).closest("[data-spot], [data-nearest]")
  );
  if (!target?.matches("[data-nearest]")) return target;
  const pickable = all(".can", target);
  const cards = pickable.length ? pickable : all("[data-spot]", target);
  const byKey = event.type === "click" && event.detail === 0;
  if (byKey) return cards.find((card) => card.dataset.marked) ?? cards[0] ?? null;
  const distance = (/** @type {HTMLElement} */ card) => {
    const { x, y } = placeOf(card);
    return Math.hypot(x - event.clientX, y - event.clientY);
  };
  return cards.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

/**
 * @param {PointerEvent} down
 * @param {HTMLElement} source
 * @param {Handler} handler
 * @param {() => void} onDragged
 */
function followPointer(down, source, handler, onDragged) {
  const following = new AbortController();
  const { card, width } = placeOf(source);
  /** @type {HTMLElement | null} */
  let held = null;
  let farthest = 0;
  const travel = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    Math.hypot(clientX - down.clientX, clientY - down.clientY);
  const at = (/** @type {PointerEvent} */ event) => ({
    x: event.clientX,
    y: event.clientY,
    width,
    card: null,
  });

  const move = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== down.pointerId) return;
    farthest = Math.max(farthest, travel(event));
    if (!held) {
      if (farthest < DRAG_STARTS_PX) return;
      const { spot = "", key = spot } = source.dataset;
      if (!card || !handler.grab(spot, key)) return following.abort();
      const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
      for (const name of ["style", "data-at", "data-spot"]) copy.removeAttribute(name);
      held = lift(copy, width);
      card.dataset.held = "yes";
    }
    held.style.transform = centredAt(at(event), 1.1);
  };
  const end = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== down.pointerId) return;
    following.abort();
    if (!held) return;
    held.remove();
    delete card?.dataset.held;
    onDragged();
    const putBack = farthest > 2 * DROP_REACH_PX && travel(event) < DROP_REACH_PX;
    if (putBack || event.type === "pointercancel") return handler.cancel();
    const { clientX: x, clientY: y } = event;
    const target = nearest(all("button[data-spot]"), x, y, 0) ?? nearest(all(".target"), x, y, DROP_REACH_PX);
    handler.drop(target?.dataset.spot ?? null, at(event));
  };
  const { signal } = following;
  addEventListener("pointermove", move, { signal });
  // Or a flicked card starts an unseen fling, and Chromium spends the next tap on stopping it.
  addEventListener("touchmove", (event) => held && event.preventDefault(), { signal, passive: false });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/**
 * @param {HTMLElement[]} elements
 * @param {Element | null | undefined} current
 * @param {number} step
 */
function neighbour(elements, current, step) {
  const index = elements.findIndex((element) => element === current);
  return elements.at(index < 0 ? 0 : (index + step) % elements.length);
}

/** What can be done now: the places for a chosen card, or else the cards that can move. */
function options() {
  const targets = all("button.target");
  return targets.length ? targets : all(".board button.can");
}

/**
 * @param {KeyboardEvent} event
 * @param {Handler} handler
 */
function followArrow(event, handler) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const sideways = /Left|Right/.test(event.key);
  const focused = document.activeElement;
  if (!step || focused?.matches("input, select") || (handler.step && !sideways)) return;
  event.preventDefault();
  if (handler.step) handler.step(step);
  else if (focused?.matches("[data-nearest]") && sideways) {
    const cards = all("[data-spot]", focused);
    const marked = cards.find((card) => card.dataset.marked);
    delete marked?.dataset.marked;
    neighbour(cards, marked, step)?.setAttribute("data-marked", "yes");
  } else neighbour(options(), focused, step)?.focus();
}

/** Takes a keyboard player to the next thing to do, unless they are busy elsewhere. */
export function guideFocus() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (!usesKeyboard || (focused !== document.body && !focused.closest(".board"))) return;
  const next = [...options(), ...all(".prompt .primary, .next-steps .primary")];
  const marked = (/** @type {string} */ mark) => next.find((element) => element.matches(mark));
  if (!next.includes(focused)) (marked(".advised") ?? marked(".good") ?? next[0])?.focus();
}

let usesKeyboard = false;

/**
 * @param {Handler} handler
 * @param {AbortSignal} signal ends the listening
 */
export function listen(handler, signal) {
  let dragged = false;
  /**
   * @template {keyof DocumentEventMap} Name
   * @param {Name} name
   * @param {(event: DocumentEventMap[Name]) => void} listener
   */
  const on = (name, listener) => document.addEventListener(name, listener, { signal });

  on("pointerdown", (event) => {
    usesKeyboard = dragged = false;
    const source = event.button === 0 && spotOf(event);
    if (source) followPointer(event, source, handler, () => (dragged = true));
  });
  on("click", (event) => {
    const { spot, key } = spotOf(event)?.dataset ?? {};
    if (spot && !(dragged && event.detail)) handler.tap(spot, key ?? spot);
  });
  on("keydown", (event) => {
    usesKeyboard = true;
    if (event.altKey || document.querySelector("dialog") || !document.querySelector(".board")) return;
    if (event.key === "Escape") handler.cancel();
    else followArrow(event, handler);
  });
}
