// The sheet that opens the table to those far away, and closes it again.

import { address, navigate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { listOf, say, t } from "../lib/language.js";
import { loadStyle } from "../lib/loading.js";
import { attempt, closeSheet, openSheet, toast } from "../lib/screen.js";
import { nameOf } from "../people/me.js";
import { linkField } from "../table/links.js";
import { mendingText, status, update } from "./status.js";

const start = () => attempt(() => update("POST", "/owner/share"));

async function lookAgain() {
  await start();
  if (status?.share.state === "missing") toast(t("Kortbord still cannot find cloudflared."));
}

async function stop() {
  closeSheet();
  await attempt(() => update("DELETE", "/owner/share"));
}

/** @param {Somebody[]} people */
export const playOnWith = (people) => t("Play on with {names}", { names: listOf(people.map(nameOf)) });

/** @param {string} [code] a table whose link must be sent again */
export async function openSharing(code) {
  await loadStyle("owner/style.css");
  openSheet(() => {
    const people = status?.far_away.find((game) => game.code === code)?.people;
    const url = code && status?.share.url;
    return {
      title: people ? playOnWith(people) : t("Play with someone far away"),
      body: status && h(".sharing", null, url ? newLink(url, code) : contents(status.share)),
    };
  });
}

/** @type {(url: string, code: string) => Child} */
const newLink = (url, code) => [
  h("p", null, t("Send them this link. Older ones do not work.")),
  linkField({ url: `${url}/t/${code}` }),
  h("p", null, t("They open it and tap their own name. Then you are asked here, and tap Yes.")),
  address().code === code
    ? h("button.primary", { onclick: closeSheet }, t("Done"))
    : h("button.primary", { onclick: () => navigate(`/t/${code}`) }, t("Go to the table")),
];

/** @param {OwnerStatus["share"]} share */
function contents(share) {
  if (share.state === "missing") return installing(share.install);
  const buttons =
    share.state === "off"
      ? [
          h("button.primary", { onclick: start }, t("Start sharing")),
          h("button.plain", { onclick: closeSheet }, t("Cancel")),
        ]
      : [
          h("button.primary", { onclick: closeSheet }, t("Done")),
          h("button.plain", { onclick: stop }, t("Stop sharing")),
        ];
  return [
    shareState(share) ??
      h("p", null, t("Invitations get a link that works from anywhere. It is free, and needs no account.")),
    h("h3", null, t("What becomes public")),
    h(
      "ul",
      null,
      h("li", null, t("Anyone who has the address can open Kortbord and start tables of their own.")),
      h(
        "li",
        null,
        t("Anyone who has a table’s link can watch, see its names and games, and take a free seat."),
      ),
      h("li", null, t("All that is sent passes through the company Cloudflare, which can read it.")),
    ),
    h("p", null, t("Your list of tables, these buttons and the files on this computer stay private.")),
    h(".buttons", null, buttons),
  ];
}

/** @param {OwnerStatus["share"]["install"]} install */
const installing = ({ text, url }) => [
  h("p", null, t("Sharing needs Cloudflare’s free program cloudflared, which is not on this computer.")),
  h("p", null, say(text)),
  h(
    ".buttons",
    null,
    h("a.primary", { href: url, target: "_blank", rel: "noreferrer" }, t("Download cloudflared")),
    h("button.plain", { onclick: lookAgain }, t("I have installed it")),
    h("button.quiet", { onclick: stop }, t("Cancel")),
  ),
];

/** @param {OwnerStatus["share"]} share */
export function shareState({ state, url, changed }) {
  if (state === "off") return null;
  const [headline, advice] = {
    missing: [t("Not shared: the program cloudflared is missing.")],
    starting: [t("Opening the link to those far away …")],
    mending: [mendingText()],
    on: [
      t("Shared at {url}", { url }),
      changed
        ? t("The table has a new address, and the old links do not work. Send the invitation again.")
        : t("Choose “With friends” and send the table’s link. It may need a minute before it works."),
    ],
  }[state];
  return h(
    ".share-state",
    { class: state, role: "status" },
    h("b", null, headline),
    advice && h("p", null, advice),
  );
}
