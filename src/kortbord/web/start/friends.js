// "With friends": a table that others come to, or in the pocket app a choice of ways.

import { navigate } from "../lib/address.js";
import { titled } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { offers } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, openSheet } from "../lib/screen.js";
import { currentOrChosen } from "../people/choosing.js";
import { forFriends, goToNewTable } from "./opening.js";

/** @type {(x: number, y: number, tilt?: number) => VNode} a phone that shows two cards */
const phone = (x, y, tilt = 0) =>
  h(
    "g",
    { transform: `translate(${x} ${y}) rotate(${tilt})` },
    h("rect.phone", { x: -11, y: -19, width: 22, height: 38, rx: 4 }),
    [-7, -1].map((left) => h("rect.paper", { x: left, y: -6 + left / 3, width: 8, height: 12, rx: 1.5 })),
  );

const PICTURES = {
  round: [
    phone(40, 32),
    h("path", { d: "M20 48a27 24 0 010-32m-8 1l8-1 0 8M60 16a27 24 0 010 32m8-1l-8 1 0-8" }),
  ],
  phones: [
    phone(16, 35, -10),
    phone(64, 35, 10),
    h("path", { d: "M31 16q9-8 18 0M35 22q5-5 10 0M40 28v.1" }),
  ],
  messages: [
    phone(18, 35, -8),
    h("path.paper", { d: "M44 8h27a5 5 0 015 5v17a5 5 0 01-5 5H52l-11 8 2-8q-4-1-4-5V13a5 5 0 015-5z" }),
    h("path.words", { d: "M47 18h21M47 26h13" }),
  ],
};

/** @type {(picture: keyof typeof PICTURES, title: string, note: string, onclick: () => unknown) => VNode} */
const way = (picture, title, note, onclick) =>
  h(
    "button.way.row",
    { key: picture, onclick },
    h("svg", { viewBox: "0 0 80 64", "aria-hidden": true }, PICTURES[picture]),
    titled(title, note),
  );

/** @param {string} game */
export function playWithFriends(game) {
  const openLobby = () => attempt(async () => goToNewTable(forFriends(game), await currentOrChosen()));
  if (!offers("phones") && !offers("messages")) return openLobby();
  openSheet(() => ({
    title: t("With friends"),
    body: [
      way("round", t("Pass this phone round"), t("The cards are covered between turns."), openLobby),
      offers("phones") &&
        way(
          "phones",
          t("Each on their own phone"),
          t("On one Wi-Fi or hotspot. No internet is needed."),
          () => navigate(`/phones?game=${game}`),
        ),
      offers("messages") &&
        way("messages", t("Send turns by message"), t("Far apart, and whenever it suits you."), () =>
          navigate(`/turn?game=${game}`),
        ),
    ],
  }));
}
