// Why two phones do not find each other, and what to do about it.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { areOnOneNetwork } from "./codes.js";

/** @typedef {import("./codes.js").End} End */

export const edition = document.documentElement.dataset.edition ?? "";

/**
 * What is wrong with a code that was scanned, if anything.
 * @type {(code: import("./codes.js").Code | null, wanted: string) => string}
 */
export function codeTrouble(code, wanted) {
  if (!code) return t("That is not a table’s code. Scan the one that Kortbord shows on the other phone.");
  if (code.edition !== edition) {
    return t(
      "The phones have different editions of Kortbord. Open it on both while they have internet, and tap “Update Kortbord” on the start page.",
    );
  }
  if (code.kind === wanted) return "";
  return wanted === "join"
    ? t("That is another guest’s code. Scan the phone that started the table.")
    : t("That phone has started a table too. It must go back and choose “Join a table”.");
}

export const noNetwork = () =>
  t("This phone is on no network. Switch on Wi-Fi, or join the other phone’s hotspot, and try again.");

/** @type {(own: End, other: End) => string} */
export const outOfReach = (own, other) =>
  areOnOneNetwork(own, other)
    ? t(
        "The phones cannot reach each other. Some networks keep devices apart: switch on one phone’s hotspot, join it with the others, and scan again.",
      )
    : t(
        "The phones are on different networks. Put them on the same Wi-Fi, or on one phone’s hotspot, and scan again.",
      );

/** @param {string} text */
export const troubleBox = (text) => h("p.obstacle", { role: "alert" }, text);
