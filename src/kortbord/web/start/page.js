// The start page: play at once, open a table, or find one.

import { request } from "../lib/api.js";
import { botLevels, choice, languageButton, textForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { gameNames, gamePart, loadStyle } from "../lib/loading.js";
import { openRules } from "../lib/rules-sheet.js";
import { attempt, navigate } from "../lib/screen.js";
import { addKey, recall, remember } from "../lib/storage.js";
import { findUnfinished, unfinishedList } from "./unfinished.js";

const SEATS_FOR_FRIENDS = 4;
let busy = false;

/** @returns {Promise<Page>} */
export async function open() {
  const [games, [latest, ...older]] = await Promise.all([
    Promise.all(gameNames.map((name) => gamePart(name, "about"))),
    findUnfinished(),
    loadStyle("start/style.css"),
  ]);
  const titleOf = (/** @type {string} */ name) => games[gameNames.indexOf(name)].title;
  return {
    view: () =>
      h(
        "main.start",
        null,
        h("header.masthead", null, h("h1", null, h("span.logo"), "Kortbord"), languageButton()),
        latest && unfinishedList(t("Go on playing", "Spill videre"), [latest], titleOf),
        h(
          ".games",
          null,
          games.map((about, index) => gameCard(gameNames[index], about)),
        ),
        unfinishedList(t("Your other games", "De andre spillene dine"), older, titleOf),
        h(".start-more", null, joinForm(), more(games)),
        h(
          "p.small-print",
          null,
          t(
            "Skip-Bo is Mattel’s trademark. Kortbord is not connected with Mattel.",
            "Skip-Bo er Mattels varemerke. Kortbord har ingen tilknytning til Mattel.",
          ),
        ),
      ),
  };
}

const level = () => recall("level", "casual");

/**
 * @param {Props} table what to ask the server for
 * @param {"start" | "lobby" | "screen"} then
 */
async function openTable(table, then) {
  if (busy) return;
  busy = true;
  await attempt(async () => {
    const settings = { pace: recall("pace", "normal") };
    const { code } = await request("POST", "/tables", { body: { ...table, settings } });
    if (then === "screen") return navigate(`/t/${code}?screen`);
    const key = await request("POST", `/tables/${code}/join`, { body: { name: recall("name", "") } });
    addKey(code, key);
    if (then === "start") await request("POST", `/tables/${code}/start`, { token: key.token });
    navigate(`/t/${code}`);
  }).finally(() => (busy = false));
}

/** @param {string} game */
const forFriends = (game) => ({ game, seats: Array(SEATS_FOR_FRIENDS).fill("human") });

/**
 * @param {string} game
 * @param {GameAbout} about
 */
function gameCard(game, about) {
  const againstBot = () => openTable({ game, seats: ["human", `bot:${level()}`] }, "start");
  return h(
    "section.game-card",
    { key: game, "aria-label": about.title },
    h(
      ".game-face.felt",
      null,
      h(".emblem", { "aria-hidden": true }, about.emblem()),
      h("div", null, h("h2", null, about.title), h("p", null, about.tagline())),
    ),
    h(
      ".game-buttons",
      null,
      h("button.primary", { onclick: againstBot }, icon("play"), t("Play now", "Spill nå")),
      h(
        "button.plain",
        { onclick: () => openTable(forFriends(game), "lobby") },
        t("With friends", "Med venner"),
      ),
      h(
        "button.quiet",
        { onclick: () => openTable({ game, lesson: true }, "start") },
        t("Learn to play", "Lær å spille"),
      ),
      h("button.quiet", { onclick: () => openRules(game) }, t("Rules", "Regler")),
    ),
  );
}

function joinForm() {
  const find = (/** @type {string} */ typed) =>
    attempt(async () => {
      const code = typed.replace(/.*\/t\/|[#?].*|[\s/.]/g, "") || "-";
      const state = await request("GET", `/tables/${encodeURIComponent(code)}`);
      navigate(`/t/${state.table.code}`);
    });
  return h(
    "section.panel",
    null,
    h("h2", null, t("Join a table", "Bli med ved et bord")),
    textForm(t("Table code", "Bordkode"), t("Join", "Bli med"), find, {
      class: "code-input",
      autocapitalize: "characters",
      spellcheck: "false",
      required: true,
    }),
  );
}

/** @param {GameAbout[]} games */
function more(games) {
  return h(
    "section.panel",
    { "aria-label": t("More", "Mer") },
    choice(t("Bot for “Play now”", "Robot i «Spill nå»"), botLevels(), level(), (to) =>
      remember("level", to),
    ),
    h(
      ".links",
      null,
      games.map(({ title }, index) =>
        h(
          "button.quiet",
          { onclick: () => openTable(forFriends(gameNames[index]), "screen") },
          t(`${title} on a big screen`, `${title} på storskjerm`),
        ),
      ),
      h(
        "button.quiet",
        { onclick: () => navigate("/replay") },
        t("Open a saved game", "Åpne et lagret spill"),
      ),
    ),
  );
}
