// "Each on their own phone": one phone starts a table, and the others join it.

import { address, dropSecrets, navigate } from "../lib/address.js";
import { toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { gameNames } from "../lib/loading.js";
import { attempt, redraw } from "../lib/screen.js";
import { choosePlayer } from "../people/choosing.js";
import { current } from "../people/me.js";
import { forFriends, openTable } from "../start/opening.js";
import { hostNewTable } from "./hosting.js";
import { join } from "./joining.js";
import { pointing } from "./pictures.js";

/** @returns {Promise<Page>} */
export async function open() {
  const { path, query } = address();
  const game = gameNames.find((name) => name === query.get("game")) ?? gameNames[0];
  let isScreen = query.has("screen");
  if (path.startsWith("/phones/join")) {
    setTimeout(join, 0, isScreen, path.includes(",") ? location.hash : undefined);
    dropSecrets("/phones");
  }

  const start = () =>
    attempt(async () => {
      // A player's own table grows as phones join it. A tablet has no say at its table.
      const code = isScreen
        ? await openTable(forFriends(game), null)
        : await openTable({ game, seats: ["human", "human"] }, current() ?? (await choosePlayer()));
      hostNewTable(code);
      navigate(`/t/${code}${isScreen ? "?screen" : ""}`);
    });

  /** @type {(own: "code" | "camera", title: string, note: string, onclick: () => unknown) => VNode} */
  const role = (own, title, note, onclick) =>
    h(
      "button.role.panel",
      { key: own, onclick, "data-once": true },
      pointing(own),
      h("span", null, h("b", null, title), h("small", null, note)),
    );

  /** @param {boolean} checked */
  function setScreen(checked) {
    isScreen = checked;
    redraw();
  }

  const view = () =>
    h(
      "main.phones",
      null,
      h(
        ".row",
        null,
        iconButton("back", t("To the start page"), () => navigate("/")),
        h("h1", null, t("Each on their own phone")),
      ),
      h("p", null, t("All the phones must be on the same Wi-Fi, or on one phone’s hotspot.")),
      role("code", t("Start a table"), t("One of you does this."), start),
      role("camera", t("Join a table"), t("All the others do this."), () => join(isScreen)),
      toggle(t("This device is the table"), isScreen, setScreen, t("For a tablet that everybody can see.")),
    );
  return { view };
}
