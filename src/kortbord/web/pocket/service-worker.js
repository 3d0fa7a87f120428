// Keeps the whole app on the device. The build puts this file at the site's root, with `build` in front of it.
//
// A new edition downloads beside the old one, and takes over only when no page is using that.

/** @type {ServiceWorkerScope} */
const worker = /** @type {any} */ (globalThis);
const { edition, files } = worker.build;
const PAGE = "index.html";
// Several sites may share one origin, as on GitHub Pages. offline.js names its cache the same way.
const CACHE_PREFIX = `kortbord ${worker.registration.scope} `;
const cacheName = CACHE_PREFIX + edition;

/** @param {string} name */
async function fetchFile(name) {
  // These have their content in their names, so a copy from another edition is as good.
  const kept = /^(static|python)\//.test(name) && (await caches.match(name));
  const response = kept || (await fetch(name, { cache: "no-cache" }));
  const body = await response.blob();
  // While a host is being updated, it may answer with another edition's page, even for a file that it lacks.
  const isRight = name === PAGE ? (await body.text()).includes(edition) : !body.type.startsWith("text/html");
  if (!response.ok || !isRight) throw new Error(`${name} is not on the host`);
  // Made anew, because a page cannot be served from a response that was redirected.
  return new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

async function keepEverything() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = files.filter((name) => !kept.has(worker.registration.scope + name));
  await Promise.all(missing.map(async (name) => cache.put(name, await fetchFile(name))));
}

async function forgetOtherEditions() {
  // A later edition may be on its way in, and then clears up after this one.
  if (worker.registration.installing || worker.registration.waiting) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** What offline.js may ask. Each answers whether it was done. */
const requests = {
  // Another site on this origin may have emptied the caches.
  keep: () =>
    keepEverything().then(
      () => true,
      () => false,
    ),
  async update() {
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const isAlone = pages.filter(({ url }) => url.startsWith(worker.registration.scope)).length <= 1;
    if (isAlone) await worker.skipWaiting();
    return isAlone;
  },
};

worker.oninstall = (event) => event.waitUntil(keepEverything());
worker.onactivate = (event) => event.waitUntil(forgetOtherEditions().then(() => worker.clients.claim()));
worker.onmessage = (event) =>
  event.waitUntil(requests[event.data]().then((done) => event.ports[0].postMessage(done)));

worker.onfetch = (event) => {
  const [url] = event.request.url.split(/[?#]/);
  const name = url.slice(worker.registration.scope.length) || PAGE;
  const isOurs = files.includes(name) || name.startsWith("python/unpacked/");
  if (!url.startsWith(worker.registration.scope) || !isOurs) return;
  event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(event.request)));
};
