// The client's only way to a host, which is a server, a worker in this browser, or another phone.

import { say, t } from "./language.js";
import { deviceSecret, newKey } from "./storage.js";

const RETRY_MS = 1000;
const AGAIN_MS = 1500;

/** @type {Transport} */
let ownTransport;
/** @type {Map<string, Transport>} by table code */
const otherTransports = new Map();
/** @type {Map<string, {key: string, answer?: Promise<any>}>} */
const unanswered = new Map();

/** Loads the transport that index.html names. */
export async function connect() {
  const { href } = new URL(`../${document.documentElement.dataset.transport}`, import.meta.url);
  ownTransport = (await import(href)).default;
}

/**
 * Says that a table is at another host than this browser's own.
 * @type {(code: string, transport: Transport) => void}
 */
export const useTransport = (code, transport) => void otherTransports.set(code, transport);

/** @param {string} code */
export const transportOf = (code) => otherTransports.get(code) ?? ownTransport;

/** The host said no, or could not be reached (`status` 0). */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, text?: Words}} [body]
   */
  constructor(status, body) {
    super();
    // A proxy's error page means that the table itself did not answer.
    this.status = body?.text ? status : 0;
    this.code = body?.code ?? "offline";
    this.words = body?.text ?? { en: t("No contact with the table. Try again in a moment.") };
    this.message = say(this.words);
  }

  /** The host is out of reach or restarting, so it is worth asking again. */
  get isPassing() {
    return this.status === 0 || this.status === 503;
  }
}

/**
 * Asks the host something, as this device unless the token is null. Throws a `Refusal`.
 * @param {string} method
 * @param {string} path without `/api`
 * @param {CallOptions & {transport?: Transport}} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, { transport = ownTransport, ...options } = {}) {
  const { status, body } = await transport
    .call(method, path, { token: deviceSecret(), ...options })
    .catch(() => ({ status: 0, body: {} }));
  if (!status || status >= 400) throw new Refusal(status, body);
  return body;
}

/**
 * Like `call`, for a change: a double tap, or the same tap after a lost answer, counts once.
 * @param {string} method
 * @param {string} path
 * @param {Parameters<typeof call>[2] & {shown?: unknown}} [options] once `shown` differs, a tap is a new one
 * @returns {Promise<any>}
 */
export function callOnce(method, path, { shown, ...options } = {}) {
  const name = JSON.stringify([method, path, options.body, shown]);
  const request = unanswered.get(name) ?? { key: newKey() };
  unanswered.set(name, request);
  const body = method === "DELETE" ? undefined : { ...options.body, key: request.key };
  return (request.answer ??= call(method, path, { ...options, body })
    .then((answer) => {
      unanswered.delete(name);
      return answer;
    })
    .finally(() => delete request.answer));
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * Asks again and again until the signal says stop. Throws a `Refusal` that will not pass.
 * @type {(ask: () => Promise<unknown>, signal?: AbortSignal) => Promise<void>}
 */
export async function keepAsking(ask, signal) {
  while (!signal?.aborted) {
    await ask().catch((error) => (error instanceof Refusal && error.isPassing) || Promise.reject(error));
    await pause(AGAIN_MS);
  }
}

/**
 * Asks again for as long as the host is out of reach.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(refusal: Refusal) => unknown} onwait may throw, to give up
 */
export async function retrying(ask, onwait) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal) || !error.isPassing) throw error;
      onwait(error);
      await pause(RETRY_MS);
    }
  }
}

/** @param {Offer} feature */
export const offers = (feature) => ownTransport.offers.includes(feature);

export const hostBanner = () => ownTransport?.banner?.();
