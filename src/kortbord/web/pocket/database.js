// The games on this device: rows of text in IndexedDB, sorted by key. `pocket/rows.py` says what they hold.

import { report } from "./status.js";

const ROWS = "rows";
const RELOAD_PAUSE_MS = 10_000;
/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Map<string, string> | null} Stands in, until the page is closed, where the browser refuses storage. */
let memory = null;
let hasOpened = false;
/** @type {Set<IDBTransaction>} */
const underWay = new Set();

// WebKit freezes a page that is left, and its open transactions would keep every later page from writing.
addEventListener("pagehide", () => {
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It is committing, and ends by itself.
    }
  }
});

/**
 * When iOS has ended the process that holds IndexedDB, only a new page can reach it again (WebKit bug 309386).
 * Nothing is lost by that: what was shown is stored, and a move that waits is sent again.
 */
function reloadOnce() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "reload" || performance.now() > RELOAD_PAUSE_MS) location.reload();
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("kortbord", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(ROWS);
    request.onerror = () => {
      if (hasOpened && request.error?.name === "UnknownError") reloadOnce();
      reject(request.error);
    };
    request.onsuccess = () => {
      hasOpened = true;
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/**
 * Runs one transaction. `work` returns what to answer with once that is on disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(rows: IDBObjectStore) => () => T} work
 * @param {(rows: Map<string, string>) => T} inMemory
 * @returns {Promise<T>}
 */
async function transact(mode, work, inMemory, tries = 2) {
  if (memory) return inMemory(memory);
  try {
    const transaction = (await (connection ??= open())).transaction(ROWS, mode, { durability: "strict" });
    const answer = work(transaction.objectStore(ROWS));
    underWay.add(transaction);
    await new Promise((done, fail) => {
      transaction.oncomplete = done;
      transaction.onabort = () => fail(transaction.error);
    }).finally(() => underWay.delete(transaction));
    if (mode === "readwrite") report({ storage: "fine" });
    return answer();
  } catch (error) {
    // iOS closes the connection of a page in the background.
    connection?.then((lost) => lost.close(), console.warn);
    connection = null;
    if (tries > 1) return transact(mode, work, inMemory, tries - 1);
    const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
    if (hasOpened) {
      report({ storage: isFull ? "full" : "failing" });
      throw error;
    }
    report({ storage: "refused" });
    return inMemory((memory ??= new Map()));
  }
}

/**
 * The rows whose keys lie in any of the ranges, all as they stood at one moment.
 * @param {[first: string, last: string][]} ranges
 * @param {number | null} [most] for one range: only so many, from the lowest key
 * @returns {Promise<Record<string, string>>}
 */
export function read(ranges, most) {
  const count = most ?? undefined;
  const isWanted = (/** @type {string} */ key) => ranges.some(([first, last]) => first <= key && key <= last);
  return transact(
    "readonly",
    (rows) => {
      const found = ranges
        .map(([first, last]) => IDBKeyRange.bound(first, last))
        .map((range) => [rows.getAllKeys(range, count), rows.getAll(range, count)]);
      return () =>
        Object.fromEntries(
          found.flatMap(([keys, values]) => keys.result.map((key, index) => [key, values.result[index]])),
        );
    },
    (rows) => {
      const keys = [...rows.keys()].filter(isWanted).sort().slice(0, count);
      return Object.fromEntries(keys.map((key) => [key, rows.get(key)]));
    },
  );
}

/**
 * Makes all the changes or none. False if a row is not as expected, because another tab wrote first.
 * @param {Record<string, string | null>} changes null removes a row
 * @param {Record<string, string | null>} [expected] null for a row that must not exist
 */
export function write(changes, expected = {}) {
  const keys = Object.keys(expected);
  /** @type {(value: string | undefined, index: number) => boolean} */
  const isExpected = (value, index) => (value ?? null) === expected[keys[index]];
  return transact(
    "readwrite",
    (rows) => {
      let isWritten = false;
      const found = keys.map((key) => rows.get(key));
      // Requests are answered in order, so this one comes after those.
      rows.count("").onsuccess = () => {
        isWritten = found.map(({ result }) => result).every(isExpected);
        for (const [key, value] of isWritten ? Object.entries(changes) : []) {
          if (value === null) rows.delete(key);
          else rows.put(value, key);
        }
      };
      return () => isWritten;
    },
    (rows) => {
      const isWritten = keys.map((key) => rows.get(key)).every(isExpected);
      for (const [key, value] of isWritten ? Object.entries(changes) : []) {
        if (value === null) rows.delete(key);
        else rows.set(key, value);
      }
      return isWritten;
    },
  );
}
