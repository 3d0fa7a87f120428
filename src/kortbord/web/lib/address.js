// Page addresses. A static host serves only one path, so there the address stands after the #.

const inFragment = document.documentElement.dataset.routes === "hash";
/** The folder of each page, by the first part of its address. */
const FOLDERS = new Map([
  ["book", "scorebook"],
  ["scorebook", "scorebook"],
  ["replay", "replay"],
  ["puzzle", "puzzle"],
  ["me", "progress"],
  ["phones", "phones"],
  ["turn", "messages"],
]);
/** Marks the extra history entry that Back uses up to close a sheet. */
const SHEET = "sheet";

let shownHref = "";
let onchange = () => {};

/** Where the player is: the folder of the page to show, and what the address tells that page. */
export function address() {
  const written = inFragment ? location.hash.slice(1) : location.href.slice(location.origin.length);
  // Messaging apps and link checkers escape # and /.
  const url = new URL(`http://app/${written.replace(/%23/, "#").replace(/%2F/gi, "/")}`);
  const [first = "", second = "", third] = url.pathname.split("/").filter(Boolean);
  const name = first.toLowerCase();
  const isBareCode = /^[b-df-hj-np-tvxz]{6}$/.test(name);
  const code = name === "t" ? second : isBareCode ? first : "";
  const secrets = [...url.hash.matchAll(/(\w+)(?:=|%3D)([\w-]+)/gi)].map(([, key, value]) => [key, value]);
  return {
    page: code ? (third === "book" ? "scorebook" : "table") : (FOLDERS.get(name) ?? "start"),
    code,
    query: url.searchParams,
    secrets: new URLSearchParams(secrets),
    path: url.pathname.replace(/^\/+/, "/") + url.search,
  };
}

/** @param {string} path such as `/t/CODE` */
export const hrefOf = (path) => (inFragment ? `#${path}` : path);

/** @param {string} path */
export function navigate(path) {
  history[history.state === SHEET ? "replaceState" : "pushState"](null, "", hrefOf(path));
  reopen();
}

/** Opens the page for the address afresh. */
export function reopen() {
  shownHref = location.href;
  onchange();
}

/**
 * Keeps secrets out of the address bar and the history.
 * @param {string} [path] a tidier way to write the same address
 */
export function dropSecrets(path = address().path) {
  history.replaceState(history.state, "", hrefOf(path));
  shownHref = location.href;
}

export function catchBack() {
  if (history.state !== SHEET) history.pushState(SHEET, "");
}

/**
 * @param {() => void} showPage called now, and for each new address
 * @param {() => boolean} closeSheet says whether one was open
 */
export function followAddress(showPage, closeSheet) {
  onchange = showPage;
  addEventListener("popstate", () => {
    if (location.href !== shownHref) reopen();
    // A sheet that was closed by hand leaves its entry behind, and Back must not seem dead.
    else if (!closeSheet() && history.state !== SHEET) history.back();
  });
  reopen();
}
