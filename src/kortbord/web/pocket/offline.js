// Gets the app onto the device: Python's files with progress, then everything else, and later its updates.

import { report } from "./status.js";

const RETRY_MS = 3000;
const SILENCE_MS = 30_000;
const HOUR_MS = 3_600_000;
const UNPACKED = "python/unpacked/";
const ALL_UNPACKED = `${UNPACKED}all`;
const site = new URL(".", location.href).href;

// Caches and service workers are missing on plain http, and throw where site data is blocked.
// The app then works for as long as the network does.
/** @param {string} url */
const findKept = async (url) => (await caches.match(url))?.blob();
/** @type {(url: string, file: Blob) => Promise<void>} The service worker takes it from there. */
const keep = async (url, file) =>
  (await caches.open(`kortbord ${site} download`)).put(url, new Response(file));

/**
 * @param {PythonFile} file
 * @param {(bytes: number) => void} onprogress
 */
async function fetchCounting({ url, bytes }, onprogress) {
  // A tunnel can silence a download without ending it.
  const stop = new AbortController();
  let silence = setTimeout(() => stop.abort(), SILENCE_MS);
  const response = await fetch(url, { signal: stop.signal });
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const chunks = [];
  for (let read, count = 0; !(read = await reader.read()).done;) {
    chunks.push(read.value);
    onprogress((count += read.value.length));
    clearTimeout(silence);
    silence = setTimeout(() => stop.abort(), SILENCE_MS);
  }
  clearTimeout(silence);
  const file = new Blob(chunks);
  if (file.size !== bytes) throw new Error(`${url} came with ${file.size} bytes, not ${bytes}`);
  return file;
}

/**
 * Python's files, by name. It keeps trying until it has them all.
 * @returns {Promise<PythonFiles>}
 */
export async function downloadPython() {
  /** @type {[string, PythonFile][]} */
  const files = Object.entries(JSON.parse(document.documentElement.dataset.python ?? ""));
  const total = files.reduce((sum, [, file]) => sum + file.bytes, 0);
  const received = files.map(() => 0);

  /** @type {(file: PythonFile, index: number) => Promise<Blob>} */
  async function download(file, index) {
    const kept = await findKept(file.url).catch(() => null);
    received[index] = kept ? file.bytes : 0;
    if (kept) return kept;
    for (;;) {
      try {
        const blob = await fetchCounting(file, (bytes) => {
          received[index] = bytes;
          const percent = Math.floor((100 * received.reduce((sum, some) => sum + some)) / total);
          report({ python: "downloading", percent });
        });
        await keep(file.url, blob).catch(() => {});
        return blob;
      } catch (error) {
        console.warn(error);
        report({ python: "interrupted" });
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  return Object.fromEntries(
    await Promise.all(files.map(async ([name, file], index) => [name, await download(file, index)])),
  );
}

// Unpacked files lie with this edition's, and go when they do.
const editionsCache = () => caches.open(`kortbord ${site} ${document.documentElement.dataset.edition}`);

/** The address of the files that worker.js has unpacked. Chromium keeps what it compiles from an address. */
export async function findUnpacked() {
  return navigator.serviceWorker.controller && (await (await editionsCache()).match(ALL_UNPACKED))
    ? site + UNPACKED
    : null;
}

/** @param {PythonFiles} files */
export async function keepUnpacked(files) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  // They must never take the room that games need.
  if (quota - usage < 4 * new Blob(Object.values(files)).size) return;
  const cache = await editionsCache();
  for (const name in files) await cache.put(UNPACKED + name, new Response(files[name]));
  await cache.put(ALL_UNPACKED, new Response());
}

/**
 * @param {ServiceWorker} worker
 * @param {"keep" | "update"} request
 * @returns {Promise<boolean>}
 */
function ask(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((answer) => (port1.onmessage = ({ data }) => answer(data)));
}

/** @param {ServiceWorkerRegistration} registration */
async function follow(registration) {
  const { installing, waiting, active } = registration;
  if (installing) installing.onstatechange = () => follow(registration);
  report({ hasUpdate: Boolean(waiting && active) });
  if (active) report({ offline: (await ask(active, "keep")) ? "ready" : "incomplete" });
  else report({ offline: installing || waiting ? "saving" : "incomplete" });
}

/** Has the service worker keep the app, and look for a later edition. */
async function keepOffline() {
  if (!("serviceWorker" in navigator)) return report({ offline: "impossible" });
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    registration.onupdatefound = () => follow(registration);
    await follow(registration);
    if (registration.active) await registration.update().catch(() => {});
  } catch (error) {
    console.warn(error);
    report({ offline: /** @type {Error} */ (error).name === "SecurityError" ? "impossible" : "incomplete" });
  }
}

export function keepOfflineFromNowOn() {
  keepOffline();
  addEventListener("online", keepOffline);
  // An app on the home screen may stay open for weeks.
  setInterval(keepOffline, HOUR_MS);
}

/** Starts the later edition. False if another tab is open, since that one may be in a game. */
export async function update() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) {
    location.reload();
    return true;
  }
  waiting.onstatechange = () => waiting.state === "activated" && location.reload();
  return ask(waiting, "update");
}

// Chrome offers this once, soon after the page has loaded.
addEventListener("beforeinstallprompt", (/** @type {any} */ event) => {
  event.preventDefault();
  report({ installPrompt: () => event.prompt().finally(() => report({ installPrompt: null })) });
});
