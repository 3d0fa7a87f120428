import { Refusal } from "../lib/host.js";

const AGAIN_MS = 1500;

/**
 * Asks the host again and again until the signal says stop. Throws a `Refusal` that will not pass.
 * @param {() => Promise<unknown>} ask
 * @param {AbortSignal} [signal]
 */
export async function keepAsking(ask, signal) {
  while (!signal?.aborted) {
    await ask().catch((error) => (error instanceof Refusal && error.isPassing) || Promise.reject(error));
    await new Promise((resume) => setTimeout(resume, AGAIN_MS));
  }
}
