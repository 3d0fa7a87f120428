// Calls and subscriptions to this phone's Python, for its own page or for a guest.

import { askPython, listener } from "./engine.js";

/** @type {Map<number, {receive(message: any): unknown, refresh(): void}>} */
const subscribers = new Map();
let subscriptions = 0;

/**
 * @param {string} method
 * @param {string} path
 * @param {string} body
 * @param {boolean} watches
 * @param {PocketGuest} [guest]
 */
export async function callPython(method, path, body, watches, guest) {
  const [status, answer] = await askPython("call", method, path, body, watches, guest);
  return { status, body: JSON.parse(answer) };
}

/** @type {(code: string, subscriber: Omit<Subscriber, "lost">, guest?: PocketGuest) => Subscription} */
export function subscribeToPython(code, { hello, receive }, guest) {
  const number = ++subscriptions;
  function refresh() {
    if (!subscribers.has(number)) return;
    const { token, after } = hello();
    askPython("greet", number, code, after, token === null, guest).catch(console.warn);
  }
  subscribers.set(number, { receive, refresh });
  queueMicrotask(refresh);
  return {
    refresh,
    close() {
      subscribers.delete(number);
      askPython("unsubscribe", number).catch(console.warn);
    },
  };
}

function refreshAll() {
  for (const { refresh } of subscribers.values()) refresh();
}

listener.onupdate = (number, message) => subscribers.get(number)?.receive(message);
listener.onrestart = refreshAll;
// A tab in the background may have been frozen while another played on.
document.addEventListener("visibilitychange", () => document.hidden || refreshAll());
