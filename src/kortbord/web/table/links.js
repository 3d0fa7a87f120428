// Links, as a QR code and as text to send.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { toast } from "../lib/screen.js";

const QUIET_ZONE = 3;

/**
 * Whoever can scan it is in the room, so it leads to the address at home where the table has one.
 * @param {Link} link
 */
export function qrCode(link) {
  const { size, path } = (link.nearby ?? link).qr;
  const side = size + 2 * QUIET_ZONE;
  const props = { role: "img", "aria-label": t("QR code") };
  return h(
    "svg.qr",
    { ...props, viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` },
    h("path", { d: path }),
  );
}

/**
 * Opens the share sheet, or else copies what `select` selects.
 * @type {(selector: string, data: ShareData, select: (event: any) => unknown, copied: string) => VNode}
 */
export function shareButton(selector, data, select, copied) {
  const onclick = (/** @type {Event} */ event) => {
    if ("share" in navigator) return navigator.share(data).catch(() => {});
    select(event);
    // Plain http has neither the share sheet nor the clipboard API, but the old command works there.
    if (document.execCommand("copy")) toast(copied);
  };
  return h(selector, { onclick }, "share" in navigator ? t("Share") : t("Copy"));
}

/** @param {{url: string}} link */
export function linkField({ url }) {
  const select = (/** @type {any} */ event) => event.currentTarget.previousSibling.select();
  return h(
    ".link-field",
    h("input", { type: "text", readonly: true, value: url, "aria-label": t("Link") }),
    shareButton("button.plain", { url }, select, t("The link is copied.")),
  );
}

/** @param {string} code */
export const tableCode = (code) =>
  h("p.table-code", h("small", t("Table code")), h("b", { translate: "no" }, code));

/**
 * The table's link, once it has come. Sharing with people far away changes it.
 * @param {TablePage} page
 * @returns {Link | undefined}
 */
export const tableLink = (page) => page.lookUp("link", null, () => page.ask("GET", "/invite"));

/**
 * How others come to the table, if they can.
 * @param {TablePage} page
 */
export function invitation(page) {
  const { transport, code, isScreen } = page;
  const other = transport.tableParts?.(page).invitation;
  if (other || !transport.offers.includes("devices")) return other;
  const link = tableLink(page);
  return h(
    ".invitation",
    link ? qrCode(link) : h(".qr"),
    h("div", h("h2", t("Scan to join")), tableCode(code)),
    link && (isScreen ? h("p.address", link.url.replace(/^\w+:\/\//, "")) : linkField(link)),
  );
}
