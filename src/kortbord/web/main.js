// Picks the page for the address.

import { part } from "./lib/loading.js";
import { attempt, show } from "./lib/screen.js";

let visits = 0;

/** @returns {Promise<{open(): Promise<Page>}>} */
function pageModule() {
  if (location.pathname.startsWith("/t/")) return import("./table/page.js");
  if (location.pathname === "/replay") return import("./replay/page.js");
  return import("./start/page.js");
}

async function route() {
  const visit = ++visits;
  const page = await attempt(async () => (await part(pageModule())).open());
  if (page && visit === visits) show(page);
  else page?.leave?.();
}

addEventListener("popstate", route);
route();
