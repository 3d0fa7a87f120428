// Shows the page for the address.

import { address, followAddress, navigate, reopen } from "./lib/address.js";
import { h } from "./lib/dom.js";
import { connect, Refusal } from "./lib/host.js";
import { t } from "./lib/language.js";
import { loadStyle, part } from "./lib/loading.js";
import { closeSheet, show } from "./lib/screen.js";
import { openStorage, recall } from "./lib/storage.js";
import { ignoreStrayTaps } from "./lib/taps.js";
import { arrive } from "./people/arrival.js";
import { askingCard, watchAsking } from "./people/asking.js";
import { retryUnknownTokens } from "./people/earlier.js";
import { loadMe, me, recallMe } from "./people/me.js";

let visits = 0;
/** @type {Promise<unknown> | undefined} */
let ownerNews;

async function showPage() {
  const visit = ++visits;
  closeSheet();
  const page = await openPage().catch(failedPage);
  if (visit !== visits) return page.leave?.();
  show({
    view: () => page.view(),
    notice: () => askingCard(address().code),
    names: () => [...me.players.map(({ name }) => name), ...(page.names?.() ?? [])],
    beforeDrawing: page.beforeDrawing?.bind(page),
    leave: page.leave?.bind(page),
  });
}

/** @returns {Promise<Page>} */
async function openPage() {
  const [module] = await Promise.all([
    part(`${address().page}/page.js`),
    loadStyle("people/style.css"),
    arrive(),
  ]);
  // The page starts from the players that were kept, and says for itself when there is no contact.
  loadMe().catch(() => {});
  // Whoever runs the server must hear on every page that somebody asks, or that the link to far away is down.
  if (recall("owner", null)) {
    ownerNews ??= Promise.all([
      watchAsking(),
      part("owner/status.js").then((status) => status.follow(), console.error),
    ]);
  }
  return module.open();
}

/**
 * @param {unknown} error
 * @returns {Page}
 */
function failedPage(error) {
  if (!(error instanceof Refusal)) throw error;
  const view = () =>
    h(
      "main.dead-end.panel",
      h("h1", error.message),
      h("button.primary", { onclick: reopen }, t("Try again")),
      address().page !== "start" &&
        h("button.quiet", { onclick: () => navigate("/") }, t("To the start page")),
    );
  return { view };
}

async function start() {
  await openStorage();
  await connect();
  recallMe();
  retryUnknownTokens().catch(console.warn);
  followAddress(showPage, closeSheet);
}

ignoreStrayTaps();
// The same test as in base.css, which tells an older browser so without any script.
if (CSS.supports("height", "1dvh")) start();
