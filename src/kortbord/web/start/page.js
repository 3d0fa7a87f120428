// The start page: go on with a game or play the next animal, with everything else beneath.

import { navigate } from "../lib/address.js";
import { fold, pageLink, textForm, titled } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, offers, pause } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { language, languages, setLanguage, t, tn } from "../lib/language.js";
import { gameNames, loadAbouts, loadStyle, part } from "../lib/loading.js";
import { openRules } from "../lib/rules-sheet.js";
import { attempt, openSheet, redraw, redrawing } from "../lib/screen.js";
import { recall } from "../lib/storage.js";
import { addPlayer, choosePlayer } from "../people/choosing.js";
import { wayBackOffer } from "../people/devices.js";
import { whoseCard } from "../people/earlier.js";
import { current, me, nameOf, portrait, setCurrent } from "../people/me.js";
import { newPersonButton, personButtons } from "../people/pickers.js";
import { openProfile } from "../people/profile.js";
import { KnownTables } from "./known.js";
import { forFriends, goToNewTable, isOpening } from "./opening.js";
import { playCard } from "./play-card.js";
import { isUnfinished } from "./standing.js";
import { goOnCard, tableRow, waitingTable } from "./table-list.js";

/** How long the first drawing waits for a server's tables, which would otherwise push the buttons down. */
const LIST_MS = 400;

/** @returns {Promise<Page>} */
export async function open() {
  const known = new KnownTables();
  const listed = Promise.race([known.start(), pause(offers("devices") ? LIST_MS : 0)]);

  try {
    const [games] = await Promise.all([loadAbouts(), listed, loadStyle("start/style.css")]);
    return new StartPage(games, known);
  } catch (error) {
    known.stop();
    throw error;
  }
}

/** @typedef {"owner" | "puzzle" | "pocket"} PanelName */

class StartPage {
  /** @type {Partial<Record<PanelName, (() => Child) | null>>} parts that other folders draw */
  #panels = {};
  /** @type {string | null} the game that is looked at, until a player's usual one is shown again */
  #game = null;

  /**
   * @param {Record<string, GameAbout>} games
   * @param {KnownTables} known
   */
  constructor(games, known) {
    this.games = games;
    this.known = known;
    this.#mount("puzzle");
    if (offers("devices") && recall("owner", "")) this.#mount("owner");
    if (!offers("devices")) this.#mount("pocket");
  }

  /** @param {PanelName} name */
  async #mount(name) {
    try {
      this.#panels[name] = await (await part(`${name}/panel.js`)).startPanel();
      redraw();
    } catch (error) {
      console.warn(error); // the page is whole without it
    }
  }

  leave() {
    this.known.stop();
  }

  names() {
    const { mine, waiting, everyones } = this.known;
    return [...mine, ...waiting, ...everyones].flatMap(({ seats, last }) => [
      ...seats.flatMap(({ people }) => people.map(({ name }) => name)),
      ...(last?.names ?? []),
    ]);
  }

  #refresh = () => Promise.all([this.known.refresh(), this.#mount("puzzle")]);

  /** @param {Summary} table */
  #titleOf = ({ game }) => this.games[game]?.title ?? game;

  /** @param {Player} player */
  #changeTo = (player) => {
    this.#game = null;
    setCurrent(player);
    this.#refresh();
  };

  view() {
    const { known, games } = this;
    const player = current();
    const game = this.#game ?? gameNames.find((name) => name === player?.settings.game) ?? gameNames[0];
    const showGame = redrawing((chosen) => (this.#game = chosen));
    const own = known.mine.filter(({ people }) => people.some((id) => player?.ids.includes(id)));
    const goesOn = own[0] && (own[0].phase === "playing" || own[0].match) ? own[0] : null;
    const waiting = known.waiting.filter(({ code }) => !own.some((table) => table.code === code));
    const [going, others] = this.#tables(player ? own : known.mine, goesOn);
    return h(
      "main.start.page.flow",
      { "aria-busy": isOpening },
      h("header", h("h1", { translate: "no" }, h("span.logo"), "Kortbord"), languageButton(), this.#me()),
      known.trouble && h("p.trouble", { role: "status" }, troubleText(known.trouble)),
      h(
        ".side-by-side",
        h(
          ".flow",
          whoseCard(this.#refresh) ?? this.#whoIsPlaying(),
          waiting.map((table) => waitingTable(table, this.#titleOf(table))),
          goesOn && goOnCard(goesOn, this.#titleOf(goesOn), this.#refresh),
          playCard(games, game, showGame, !goesOn && !waiting.length),
        ),
        h(
          ".flow",
          this.#panels.owner?.(),
          own.some(({ last }) => last) && wayBackOffer(player),
          going,
          this.#panels.puzzle?.(),
          h(
            "nav.own-pages.panel",
            player && place("/me", "star", t("My page"), t("Stickers, and how you are getting on")),
            place("/book", "book", t("Score book"), t("Every game, and who won")),
          ),
          others,
          this.#panels.pocket?.(),
          links(game),
        ),
      ),
      h("p.small-print", t("Skip-Bo is Mattel’s trademark. Kortbord is not connected with Mattel.")),
    );
  }

  #me() {
    const player = current();
    const choose = () => attempt(() => choosePlayer({ always: true }).then(this.#changeTo));
    if (!player)
      return h("button.me-button", { onclick: choose, "aria-label": t("Who is playing?") }, icon("smile"));
    const another = () =>
      h("button.plain", { onclick: choose }, icon("people"), t("Someone else is playing"));
    return h(
      "button.me-button",
      {
        onclick: () => openProfile(player.id, another),
        "aria-label": t("Me: {name}", { name: nameOf(player) }),
      },
      portrait(player),
      h("span.me-name", nameOf(player)),
    );
  }

  #whoIsPlaying() {
    return (
      me.players.length > 1 &&
      h(
        "section.who-plays.panel",
        h("h2", t("Who is playing?")),
        h(
          ".people.small",
          personButtons(me.players, this.#changeTo, (one) => one === current()),
          newPersonButton(() => addPlayer().then(this.#changeTo)),
        ),
      )
    );
  }

  /**
   * The player's own games that go on are always shown. Other tables are folded away.
   * @param {Summary[]} own
   * @param {Summary | null} shownAbove
   */
  #tables(own, shownAbove) {
    const { mine, everyones } = this.known;
    const open = own.filter((table, place) => isUnfinished(table) && (table.phase !== "lobby" || !place));
    const going = open.filter((table) => table !== shownAbove);
    const folded = [
      ...mine.filter((table) => !open.includes(table)),
      ...everyones.filter(({ code, lesson }) => !lesson && !mine.some((one) => one.code === code)),
    ];
    const row = (/** @type {Summary} */ table) => tableRow(table, this.#titleOf(table), this.#refresh);

    const others = fold(tn("{n} other table", "{n} other tables", folded.length), folded.map(row));
    return [
      going.length > 0 && h("section.table-list.panel", h("h2", t("Not finished yet")), going.map(row)),
      folded.length > 0 && h("section.table-list.panel", { key: "others" }, others),
    ];
  }
}

function languageButton() {
  const codes = Object.keys(languages);
  const other = codes[(codes.indexOf(language) + 1) % codes.length];
  const onclick = redrawing(() => setLanguage(other));
  return h("button.quiet", { key: "language", lang: other, onclick }, languages[other].name);
}

/** @type {(path: string, picture: import("../lib/icons.js").IconName, title: string, note: string) => VNode} */
const place = (path, picture, title, note) =>
  pageLink("a.row", path, icon(picture), titled(title, note), icon("next"));

/** @param {import("../lib/host.js").Refusal} refusal */
const troubleText = ({ status, message }) =>
  status
    ? message
    : t("No contact with Kortbord. Your games are safe, and this page will find them when it is back.");

/** @param {string} game */
function links(game) {
  /** @type {(label: string, onclick: () => unknown) => VNode} */
  const link = (label, onclick) => h("button.quiet", { onclick }, label);
  return h(
    ".start-links",
    link(t("Rules"), () => openRules(game)),
    offers("devices") && link(t("Join a table"), askForCode),
    offers("phones") && link(t("Join a table"), () => navigate("/phones/join")),
    offers("devices") && link(t("Big screen"), () => goToNewTable(forFriends(game), null)),
    link(t("Open a saved game"), () => navigate("/replay")),
  );
}

function askForCode() {
  const find = (/** @type {string} */ text) =>
    attempt(async () => {
      const { code } = await call("POST", "/find", { body: { text } });
      await call("GET", `/tables/${code}`, { token: null });
      const secret = text.match(/(?:#|%23)((?:seat|share|spare|pair)=[\w-]+)/)?.[1];
      navigate(`/t/${code}${secret ? `#${secret}` : ""}`);
    });
  const input = {
    class: "code-input",
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
    autofocus: true,
  };
  openSheet(() => ({ title: t("Join a table"), body: textForm(t("Table code"), t("Join"), find, input) }));
}
