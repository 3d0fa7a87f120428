// The owner's part of the start page: the QR code for phones, sharing, and stopping the table.

import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { ask, attempt, openSheet, show } from "../lib/screen.js";
import { recall } from "../lib/storage.js";
import { portrait } from "../people/me.js";
import { qrCode } from "../table/links.js";
import { openSharing, playOnWith, shareState } from "./sharing.js";
import { follow, status } from "./status.js";

/** @returns {Promise<(() => Child) | null>} */
export async function startPanel() {
  if (!recall("owner", "")) return null;
  await Promise.all([follow(), loadStyle("owner/style.css")]);
  return () => status && [status.far_away.map(farGame), panel(status)];
}

/** @param {OwnerStatus["far_away"][0]} game */
const farGame = ({ code, people }) =>
  h(
    "section.call.panel",
    { key: code },
    portrait(people[0]),
    h("div", null, h("h2", null, playOnWith(people)), h("small", null, t("A game with someone far away"))),
    h("button.primary", { onclick: () => openSharing(code) }, t("Send the link")),
  );

/** @param {OwnerStatus} status */
function panel({ links: [link, ...others], share }) {
  return h(
    "section.owner.panel",
    { "aria-labelledby": "owner-title" },
    link && qrCode(link),
    h(
      ".owner-text",
      null,
      h("h2", { id: "owner-title" }, link ? t("Join with a phone") : t("Phones cannot reach this computer")),
      link
        ? [h("p", null, t("On the same Wi-Fi, scan the code or type:")), addressOf(link)]
        : h("p", null, t("Connect it to Wi-Fi or to a phone’s hotspot. You can play on it meanwhile.")),
      link && h("button.quiet", { onclick: () => openHelp(others) }, t("Phones get no answer?")),
    ),
    h(
      ".owner-buttons",
      null,
      h("button.plain", { onclick: () => openSharing() }, t("Play with someone far away")),
      h("button.plain", { onclick: askToStop }, t("Stop Kortbord")),
    ),
    shareState(share),
  );
}

/** @param {Link} link */
const addressOf = ({ url }) => h("b.owner-address", { translate: "no" }, url.replace("http://", ""));

/** @param {Link[]} others */
function openHelp(others) {
  openSheet(() => ({
    title: t("Phones get no answer?"),
    body: h(
      ".sharing",
      null,
      h(
        "ul",
        null,
        h(
          "li",
          null,
          t("Put the phones and this computer on the same Wi-Fi. Guest networks keep them apart."),
        ),
        h("li", null, t("Allow Kortbord, or Python, through this computer’s firewall.")),
        h("li", null, t("Turn off any VPN.")),
      ),
      others.length > 0 && h("p", null, t("This computer has more addresses. Try these:")),
      others.map((link) => h(".other-address", null, qrCode(link), addressOf(link))),
    ),
  }));
}

function askToStop() {
  const question = {
    title: t("Stop Kortbord?"),
    text: t("Play stops for everyone until you start it again. All games are kept."),
    yes: t("Stop Kortbord"),
  };
  ask(question, () =>
    attempt(async () => {
      await call("POST", "/owner/stop");
      show({ view: stopped });
    }),
  );
}

const stopped = () =>
  h(
    "main.stopped.panel",
    null,
    h("h1", null, t("Kortbord has stopped")),
    h("p", null, t("All games are kept. You can close this tab, and start Kortbord again when you like.")),
  );
