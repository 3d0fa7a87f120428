// Beside the board on a TV: how to join and watch.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { qrCode, tableCode } from "./links.js";

/** @param {import("./session.js").Session} session */
export async function prepare(session) {
  const link = await session.send("GET", "/invite");
  return () =>
    h(
      "section.screen-invite",
      { "aria-label": t("Invitation", "Invitasjon") },
      qrCode(link),
      tableCode(session.code),
    );
}
