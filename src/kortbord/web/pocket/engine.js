// The Python that runs this tab's tables: it is started once, and again if it crashes.

import { recall, remember } from "../lib/storage.js";
import { read, write } from "./database.js";
import { downloadPython, findUnpacked, keepUnpacked, keepOfflineFromNowOn } from "./offline.js";
import { Python } from "./python.js";
import { report } from "./status.js";

const MOST_FAILED_STARTS = 2;
/** A page that dies over and over does so at once. An older death had another cause. */
const FAILED_START_MS = 120_000;
const MOST_CRASHES = 3;

/** Python's messages go to `onupdate`. `onwrite` comes before a table changes. After a crash, `onrestart` must subscribe again. */
export const listener = {
  onupdate: /** @type {(number: number, message: any) => unknown} */ (() => {}),
  onrestart() {},
  onwrite: /** @type {(code: string) => void} */ (() => {}),
};

/** @type {Promise<PythonSource>} */
let files;
/** @type {Promise<Python>} */
let python;
let crashes = 0;
/** @type {BroadcastChannel} */
let otherTabs;

const functions = {
  read,
  /** @type {(code: string, ...change: Parameters<typeof write>) => Promise<boolean>} */
  async write(code, changes, expected) {
    if (code) listener.onwrite(code);
    const isWritten = await write(changes, expected);
    if (isWritten && code) otherTabs.postMessage(code);
    return isWritten;
  },
  update: (/** @type {number} */ number, /** @type {any} */ message) => listener.onupdate(number, message),
  /** @param {string} job */
  async think(job) {
    const thinker = new Python(files, {});
    return thinker.call("think", job).finally(() => thinker.stop());
  },
};

/** What Pyodide needs came with Safari 16.4, Chrome 112 and Firefox 114. */
const isSupported = () =>
  "DecompressionStream" in globalThis && "Worker" in globalThis && "Tag" in (globalThis.WebAssembly ?? {});

/** @param {PocketStatus["python"]} reason */
function giveUp(reason) {
  report({ python: reason });
  return Promise.reject(new Error(reason));
}

/** @returns {Promise<Python>} */
async function start() {
  const started = new Python(files, functions, restart);
  const source = await files;
  report({ python: "starting" });
  // Some iPhones have killed the page here and loaded it again, over and over. Only that leaves the note.
  remember("starts", [...failedStarts(), Date.now()]);
  try {
    const unpacked = await started.ready;
    if (unpacked) keepUnpacked(unpacked).catch(() => {});
  } catch (error) {
    console.error(error);
    started.stop();
    if (typeof source !== "string") return giveUp("failed");
    files = downloadPython();
    return await start();
  } finally {
    forgetFailedStarts();
  }
  report({ python: "ready" });
  return started;
}

function restart() {
  python = ++crashes > MOST_CRASHES ? giveUp("failed") : start();
  python.then(listener.onrestart, () => {});
}

const failedStarts = () => recall("starts", []).filter((at) => Date.now() - at < FAILED_START_MS);
const forgetFailedStarts = () => remember("starts", null);

export function tryAgain() {
  forgetFailedStarts();
  location.reload();
}

function startEngine() {
  if (!isSupported()) python = giveUp("unsupported");
  else if (failedStarts().length >= MOST_FAILED_STARTS) python = giveUp("failed");
  else {
    addEventListener("pagehide", forgetFailedStarts);
    otherTabs = new BroadcastChannel("kortbord");
    otherTabs.onmessage = ({ data: code }) => askPython("reread", code).catch(console.warn);
    // After a page has died, Python starts the plain way.
    const kept = findUnpacked().catch(() => null);
    files = kept.then(async (quick) => (quick && !failedStarts().length ? quick : downloadPython()));
    python = start();
    // Afterwards, so that the rest of the app does not slow the first game down.
    python.then(keepOfflineFromNowOn, keepOfflineFromNowOn);
  }
  return python;
}

/** Resolves when Python has started. The build puts this module first, so that it starts at once. */
export const hasStarted = startEngine();
hasStarted.catch(console.warn);

/** @type {Python["call"]} Waits until Python has started. */
export const askPython = async (name, ...given) => (await python).call(name, ...given);
