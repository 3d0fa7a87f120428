import { Refusal } from "../lib/host.js";

const AGAIN_MS = 1500;

/**
 * Asks the host again and again while something on the screen waits for it. Throws a `Refusal` that will not pass.
 * @param {string} selector of what waits
 * @param {() => Promise<unknown>} ask
 */
export async function whileShown(selector, ask) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, AGAIN_MS));
    if (!document.hidden && !document.querySelector(selector)) return;
    await ask().catch((error) => (error instanceof Refusal && error.isPassing) || Promise.reject(error));
  }
}
