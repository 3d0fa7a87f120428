// Taps, drags and arrow keys on anything with a `data-spot`. It knows no rules: it is told where a card may go.

import { all } from "../lib/dom.js";
import { apart } from "../lib/taps.js";
import { centredAt, lift, placeOf } from "./flights.js";

const DRAG_STARTS_PX = 12;
const DROP_REACH_PX = 36;
/** A card that is flicked this far up, or dragged halfway, need not reach a `data-catches` target. */
const FLICK_PX = 48;
const HOLD_MS = 500;
/** In card widths, from the centre of the nearest card in a `data-nearest` area. */
const NEAR_ENOUGH = 1.5;

/**
 * @typedef {object} Handler
 * @property {(spot: string, key: string) => void} tap
 * @property {(spot: string, key: string) => boolean} grab true if the card there may be dragged
 * @property {(spot: string | null, at: Place) => void} drop
 * @property {(spot: string) => boolean} [hasChoice] true if a long press, or Space, chooses the card there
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
  const [card] = cards.sort((a, b) => distance(a, event) - distance(b, event));
  return card && distance(card, event) <= NEAR_ENOUGH * card.offsetWidth ? card : null;
}

/**
 * @param {HTMLElement} element
 * @param {MouseEvent} event
 */
function distance(element, { clientX, clientY }) {
  const { x, y } = placeOf(element);
  return Math.hypot(x - clientX, y - clientY);
}

/**
 * @param {PointerEvent} down
 * @param {PointerEvent} up
 */
function dropSpot(down, up) {
  const { clientX: x, clientY: y } = up;
  const isUpwards = down.clientY - y > Math.abs(down.clientX - x);
  const flickedTo = all(".target[data-catches]").find((target) => {
    const [before, after] = [distance(target, down), distance(target, up)];
    return before - after >= (isUpwards ? FLICK_PX : Math.max(FLICK_PX, before / 2));
  });
  const target =
    flickedTo ?? nearest(all("button[data-spot]"), x, y, 0) ?? nearest(all(".target"), x, y, DROP_REACH_PX);
  return target?.dataset.spot ?? null;
}

/**
 * @param {PointerEvent} down
 * @param {HTMLElement} source
 * @param {Handler} handler
 * @param {() => void} onNoTap the click that follows is the end of a drag or a long press
 */
function followPointer(down, source, handler, onNoTap) {
  const following = new AbortController();
  const { card, width } = placeOf(source);
  /** @type {HTMLElement | null} */
  let held = null;
  let farthest = 0;
  const { spot = "", key = spot } = source.dataset;
  const hold = setTimeout(
    () => !held && handler.hasChoice?.(spot) && handler.grab(spot, key) && onNoTap(),
    HOLD_MS,
  );
  following.signal.onabort = () => clearTimeout(hold);
  const at = (/** @type {PointerEvent} */ event) => ({
    x: event.clientX,
    y: event.clientY,
    width,
    card: null,
  });

  const move = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== down.pointerId) return;
    farthest = Math.max(farthest, apart(event, down));
    if (!held) {
      if (farthest < DRAG_STARTS_PX) return;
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
    onNoTap();
    const putBack = farthest > 2 * DROP_REACH_PX && apart(event, down) < DROP_REACH_PX;
    if (putBack || event.type === "pointercancel") return handler.cancel();
    handler.drop(farthest < 2 * DRAG_STARTS_PX ? spot : dropSpot(down, event), at(event));
  };
  const { signal } = following;
  addEventListener("pointermove", move, { signal });
  // Or a flicked card starts an unseen fling, and Chromium spends the next tap on stopping it.
  addEventListener("touchmove", (event) => held && event.preventDefault(), { signal, passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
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
  return (targets.length ? targets : all(".board button.can")).filter((button) => button.offsetWidth);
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
  if (next.includes(focused)) return;
  const first = marked(".advised") ?? marked(".good") ?? next[0];
  // Where one Enter too many would play a card that nobody chose, the focus stops at the whole hand.
  /** @type {HTMLElement | undefined} */ (first?.closest("[data-takes-focus]") ?? first)?.focus();
}

let usesKeyboard = false;

/**
 * @param {Handler} handler
 * @param {AbortSignal} signal ends the listening
 */
export function listen(handler, signal) {
  let isNoTap = false;
  let isSpace = false;
  /**
   * @template {keyof DocumentEventMap} Name
   * @param {Name} name
   * @param {(event: DocumentEventMap[Name]) => void} listener
   */
  const on = (name, listener) => document.addEventListener(name, listener, { signal, capture: true });

  on("pointerdown", (event) => {
    usesKeyboard = isNoTap = isSpace = false;
    const source = event.button === 0 && event.isPrimary && spotOf(event);
    if (source) followPointer(event, source, handler, () => (isNoTap = true));
  });
  on("click", (event) => {
    if (event.detail && isNoTap) return;
    const { spot = "", key = spot } = spotOf(event)?.dataset ?? {};
    if (!spot) return;
    const chooses = isSpace && handler.hasChoice?.(spot) && !document.querySelector(".board .chosen");
    if (chooses) handler.grab(spot, key);
    else handler.tap(spot, key);
  });
  on("keydown", (event) => {
    usesKeyboard = true;
    isSpace = event.key === " ";
    if (event.altKey || document.querySelector("dialog") || !document.querySelector(".board")) return;
    // The focus moves on by itself, so a key that is held down would play the whole turn.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (event.key === "Escape") handler.cancel();
    else followArrow(event, handler);
  });
}
