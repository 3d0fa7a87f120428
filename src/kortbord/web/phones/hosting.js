// What a table for several phones adds to its page on the hosting phone.

import { h } from "../lib/dom.js";
import { transportOf, useTransport } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { listOf, say, t } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";
import { guests } from "./guests.js";
import { invite } from "./inviting.js";
import { pointing } from "./pictures.js";

const TABLES_KEPT = 50;
/** A table that was opened a moment ago begins by inviting. */
let newTable = "";

/** @param {string} code */
export function hostNewTable(code) {
  remember("hosted", [code, ...recall("hosted", [])].slice(0, TABLES_KEPT));
  newTable = code;
  host(code, transportOf(code));
}

/** @type {(code: string, own: Transport) => void} */
export const host = (code, own) => useTransport(code, { ...own, tableParts });

/** @param {TablePage} page */
function tableParts(page) {
  if (newTable === page.code) setTimeout(invite, 0, page);
  newTable = "";
  const onclick = () => invite(page);
  const invitation = h(
    ".phone-invitation",
    null,
    pointing("code"),
    h("button.primary", { onclick }, icon("plus"), t("Add a phone")),
    h("p", null, t("Keep Kortbord open on this device. It holds the cards.")),
  );
  const names = missingNames(page);
  const banner =
    names.length > 0 &&
    h(
      ".banner",
      { key: "phones" },
      h("p", { role: "status" }, t("No contact with {names}.", { names: listOf(names) })),
      h("button.plain", { onclick }, t("Show the code")),
    );
  return { invitation, banner };
}

/** @param {TablePage} page */
function missingNames({ code, state }) {
  // Then this page has been loaded anew, and nobody can come back without a scan.
  const isAlone = ![...guests.values()].some((guest) => guest.code === code);
  const isOwn = (/** @type {string} */ id) => state.you?.players.some((player) => player.id === id);
  return state.table.seats.flatMap((seat) =>
    seat.people
      .filter(({ id, away }) => !isOwn(id) && (away || isAlone))
      .map(({ name }) => name || say(seat.name)),
  );
}
