// Picks the page for the address.

import { h } from "./lib/dom.js";
import { t } from "./lib/language.js";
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

// A browser that has dialogs (2022) has all else that the pages need.
if ("HTMLDialogElement" in window) {
  addEventListener("popstate", route);
  route();
} else {
  const tooOld = t("This browser is too old. Please update it.", "Nettleseren er for gammel. Oppdater den.");
  show({ view: () => h("main.panel", null, h("h1", null, tooOld)) });
}
