// QR codes, and the pictures that say what to point where.

import encode from "qr";
import { h } from "../lib/dom.js";
import { loadStyle } from "../lib/loading.js";
import { qrCode } from "../table/links.js";

await loadStyle("phones/style.css");

/** @param {string} text */
export const codeOf = (text) => qrCode(linkTo(text));

/**
 * @param {string} url
 * @returns {Link}
 */
export function linkTo(url) {
  // A screen is never torn or smudged, and less correction makes larger squares.
  const rows = encode(url, "raw", { ecc: "low", border: 1 });
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return { url, qr: { size: rows.length, path: squares.join("") } };
}

const SCREENS = {
  code: h("path.ink", { d: "M-7-7h6v6h-6zM1-7h6v6h-6zM-7 1h6v6h-6zM1 1h3v3h-3zM4 4h3v3h-3z" }),
  camera: h("path.frame", { d: "M-7-3v-4h4M3-7h4v4M7 3v4h-4M-3 7h-4v-4" }),
};

/** @type {(x: number, screen: keyof typeof SCREENS, isOwn: boolean) => VNode} */
const phone = (x, screen, isOwn) =>
  h(
    "g",
    { transform: `translate(${x} 26) rotate(${x < 40 ? -7 : 7})` },
    h("rect", { class: isOwn && "own", x: -12, y: -21, width: 24, height: 42, rx: 4 }),
    SCREENS[screen],
  );

/**
 * This phone, in red on the left, shows a code to another or points its camera at one.
 * @param {keyof typeof SCREENS} own
 */
export const pointing = (own) =>
  h(
    "svg.pointing",
    { viewBox: "0 0 84 52", "aria-hidden": true },
    h("path.beam", { d: own === "camera" ? "M29 26L56 12V40z" : "M55 26L28 12V40z" }),
    phone(17, own, true),
    phone(67, own === "code" ? "camera" : "code", false),
  );

/** @type {(own: keyof typeof SCREENS, text: string) => VNode} */
export const step = (own, text) => h(".step", { key: own }, pointing(own), h("p", null, text));
