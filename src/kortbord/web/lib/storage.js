// What this browser keeps: one versioned object of named values, each with the time of its last change.
// It lies in local storage, which tabs share, and in IndexedDB, which outlasts a browser that is killed.
// Copies are merged name by name and the latest change wins, so no tab and no copy undoes another's change.

import { fromReleasedKeys } from "./released-keys.js";

const NAME = "kortbord";
const VERSION = 3;
/** How long it is noted that a value was forgotten, so that an older copy does not bring it back. */
const FORGOTTEN_MS = 86_400_000;
/** Safari's IndexedDB sometimes never answers. */
const DISK_PATIENCE_MS = 2000;

/** @typedef {Record<string, [changedAt: number, value: unknown]>} Values */

/** @type {Values} */
const values = {};
/** @type {Set<(name: string) => void>} */
const watchers = new Set();
/** @type {string | null} local storage as this tab last saw it */
let seen = null;
let isForbidden = false;
let isOpen = false;
let writing = Promise.resolve();

// At once, since the language is chosen as the modules load.
readLocal();
const released = releasedKeys();
for (const [name, value] of Object.entries(fromReleasedKeys(released))) values[name] ??= [1, value];

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  readLocal();
  return structuredClone(/** @type {T} */ (values[name]?.[1])) ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 */
export function remember(name, value) {
  const text = JSON.stringify(value ?? null);
  if (text === JSON.stringify(recall(name, null))) return;
  values[name] = [Math.max(Date.now(), (values[name]?.[0] ?? 0) + 1), JSON.parse(text)];
  write();
}

/**
 * Tells of each value that another tab changes.
 * @param {(name: string) => void} watcher
 * @param {AbortSignal} [signal]
 */
export function watchStorage(watcher, signal) {
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

/** A reload would forget who plays here. */
export const isUnsaved = () => isForbidden;

/** Resolves when all that was remembered would outlast the browser being killed. */
export const stored = () => writing;

/** Brings back what local storage has lost, and clears away the keys of earlier releases. */
export async function openStorage() {
  addEventListener("storage", readLocal);
  merge(await onDisk("readonly", (store) => store.get(NAME)));
  readLocal();
  isOpen = true;
  write();
  if (!isForbidden) for (const name in released) localStorage.removeItem(`${NAME}.${name}`);
}

/** Names one command, so that the host carries it out once however often it is sent. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

/** What the host knows this browser by. It is never shown, and never put in a link. */
export function deviceSecret() {
  if (!recall("secret", "")) remember("secret", newKey());
  return recall("secret", /** @type {string} */ (""));
}

/** @param {unknown} text */
function parse(text) {
  try {
    return JSON.parse(`${text}`);
  } catch {
    return null;
  }
}

/**
 * @param {unknown} text a stored copy
 * @returns {boolean} whether that copy lacks a change that is known here
 */
function merge(text) {
  /** @type {Values} */
  const theirs = parse(text)?.values ?? {};
  for (const [name, entry] of Object.entries(theirs)) {
    if (!(entry?.[0] > (values[name]?.[0] ?? 0))) continue;
    values[name] = entry;
    for (const watcher of watchers) queueMicrotask(() => watcher(name));
  }
  return Object.entries(values).some(([name, [changedAt]]) => changedAt > (theirs[name]?.[0] ?? 0));
}

function readLocal() {
  try {
    const text = localStorage.getItem(NAME);
    if (text === seen) return;
    seen = text;
    // Two tabs that write at the same moment each miss the other's change.
    if (merge(text) && text) write();
  } catch {
    isForbidden = true;
  }
}

function write() {
  for (const [name, [changedAt, value]] of Object.entries(values)) {
    if (value === null && changedAt < Date.now() - FORGOTTEN_MS) delete values[name];
  }
  const text = JSON.stringify({ version: VERSION, values });
  // Until the copy on disk has been read, it may have what is lacking here.
  if (isOpen) writing = writing.then(() => onDisk("readwrite", (store) => store.put(text, NAME)));
  try {
    localStorage.setItem(NAME, text);
    seen = text;
    isForbidden = false;
  } catch {
    isForbidden = true;
  }
}

function releasedKeys() {
  const keys = isForbidden ? [] : Object.keys(localStorage).filter((key) => key.startsWith(`${NAME}.`));
  return Object.fromEntries(
    keys.map((key) => [key.slice(NAME.length + 1), parse(localStorage.getItem(key))]),
  );
}

/**
 * Runs one request on the copy in IndexedDB. It is only a copy, so a failure answers with nothing.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
function onDisk(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${NAME}-browser`);
    setTimeout(reject, DISK_PATIENCE_MS);
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(NAME, mode, { durability: "strict" });
      const request = ask(transaction.objectStore(NAME));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      transaction.commit(); // or WebKit keeps it open while a page that was left is frozen
      opening.result.close();
    };
  }).catch(() => undefined);
}
