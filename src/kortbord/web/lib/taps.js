// Double taps. Whatever has moved in under the finger since the first tap, the player has not seen it yet.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 24;
/** On a board, the same place may hold the next card. */
const ONCE = "[data-once], .board :not([data-repeats])";

/**
 * @param {MouseEvent} a
 * @param {MouseEvent} b
 */
export const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @param {MouseEvent | null} first
 * @param {MouseEvent} second
 */
const isDoubleTap = (first, second) =>
  first !== null &&
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  apart(first, second) < DOUBLE_TAP_PX;

/** On every page, a second tap counts only on the same control, and not on one that is for `ONCE`. */
export function ignoreStrayTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @type {Element | undefined} */
  let firstControl;
  let isTouch = false;
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (!event.detail) return;
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("label, button, a, summary") ?? target;
    // The system counts a mouse's clicks, but not every phone counts taps.
    const isSecond = (isTouch || event.detail > 1) && isDoubleTap(first, event);
    if (isSecond && (control !== firstControl || control.matches(ONCE))) {
      event.preventDefault();
      event.stopPropagation();
    } else [first, firstControl] = [event, control];
  };
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  addEventListener("click", onclick, true);
}
