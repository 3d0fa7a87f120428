import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { loadStyle, part } from "../lib/loading.js";
import { openRules } from "../lib/rules-sheet.js";
import { attempt, closeSheet, navigate, openSheet } from "../lib/screen.js";
import { reactions } from "./notices.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {GamePlay} game
 */
export function header(session, game) {
  const { table } = session;
  const seated = session.seats.length > 0;
  const company = table.seats.flatMap((seat) => seat.people).length > session.keys.length;
  const openMenu = () =>
    attempt(async () => {
      const [menu] = await Promise.all([part(import("./menu.js")), loadStyle("table/between.css")]);
      menu.open(session, game);
    });
  return h(
    "header.bar",
    null,
    iconButton("home", t("To the start page", "Til forsiden"), () => navigate("/")),
    h(".bar-title", null, h("h1", null, game.title), subtitle(session)),
    seated && company && iconButton("smile", t("React", "Reager"), () => openReactions(session)),
    iconButton("help", t("Rules", "Regler"), () => openRules(table.game)),
    iconButton("menu", t("Menu", "Meny"), openMenu),
  );
}

/** @param {Session} session */
function subtitle({ table, online, seats, isScreen }) {
  const { phase, lesson, settings, sheet } = table;
  const number = sheet.games.length + (phase === "playing" ? 1 : 0);
  const text = [
    lesson && t("Lesson", "Opplæring"),
    settings.match && number > 0 && t(`Game ${number}`, `Omgang ${number}`),
    !seats.length && !isScreen && phase !== "lobby" && t("You are watching", "Du ser på"),
  ];
  return h(
    "small",
    { role: "status", class: !online && "offline" },
    online ? text.filter(Boolean).join(" · ") : t("Reconnecting…", "Kobler til igjen …"),
  );
}

/** @param {Session} session */
function openReactions(session) {
  const send = (/** @type {string} */ reaction) => {
    closeSheet();
    session.call("POST", "/reactions", { reaction });
  };
  openSheet(() => ({
    title: t("React", "Reager"),
    body: h(
      ".reactions",
      null,
      Object.entries(reactions()).map(([name, [sign, words]]) =>
        h("button.plain", { onclick: () => send(name) }, h("span", { "aria-hidden": true }, sign), words),
      ),
    ),
  }));
}
