// The score book: who has won most, head to head, and every finished game, for everybody or for one or two.

import { address, dropSecrets } from "../lib/address.js";
import { homeButton, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal, retrying } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { listOf, t } from "../lib/language.js";
import { gameNames, loadStyle, loadTitles } from "../lib/loading.js";
import { attempt, redraw, toast } from "../lib/screen.js";
import { nameOf } from "../people/me.js";
import { loadBook } from "./book.js";
import { entriesOf } from "./entries.js";
import { againstBots, headToHead, records, standings } from "./figures.js";
import { gameRows } from "./games.js";
import { writeIn } from "./write-in.js";

const GAMES_A_PAGE = 20;

/** @returns {Promise<Page>} */
export async function open() {
  const [titles] = await Promise.all([loadTitles(), loadStyle("scorebook/style.css")]);
  const page = new ScoreBook(titles);
  page.load();
  return page;
}

/** @param {Record<string, unknown>} values those that are empty are left out */
const queryOf = (values) =>
  `${new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (`${value}` ? [[name, `${value}`]] : [])))}`;

class ScoreBook {
  /** @type {Book | null} */
  #book = null;
  /** @type {BookGame[]} the latest first */
  #games = [];
  #hasOlder = false;
  #trouble = "";
  #isLeft = false;
  /** It stands in the address, so that the way back from a replay finds it. */
  #filter;

  /** @param {Record<string, string>} titles by game */
  constructor(titles) {
    const { query, code } = address();
    this.titles = titles;
    this.#filter = {
      game: query.get("game") ?? "",
      code: query.get("code") ?? query.get("table") ?? code,
      people: query.get("people")?.split(",").filter(Boolean) ?? [],
    };
  }

  leave() {
    this.#isLeft = true;
  }

  names() {
    const people = this.#book?.people.flatMap((one) => [one, ...one.entries]) ?? [];
    return [...people.map(({ name }) => name), ...this.#games.flatMap(({ names }) => names)];
  }

  load = async () => {
    const filter = this.#filter;
    const both = () => Promise.all([loadBook(filter.game), this.#gamesBefore("")]);
    const onwait = (/** @type {Refusal} */ refusal) => {
      if (this.#isLeft) throw refusal;
      toast(refusal.message);
    };
    try {
      const [book, { games, more }] = await retrying(both, onwait);
      if (filter !== this.#filter) return;
      [this.#book, this.#games, this.#hasOlder, this.#trouble] = [book, games.reverse(), more, ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#trouble = error.message;
    }
    redraw();
  };

  /** @param {string} before */
  #gamesBefore = (before) =>
    call("GET", `/book/games?${queryOf({ ...this.#filter, limit: GAMES_A_PAGE, before })}`);

  async #older() {
    const shown = this.#games;
    const { games, more } = await this.#gamesBefore(shown[shown.length - 1].id);
    // After a double tap, the second answer is the same page again.
    if (shown !== this.#games) return;
    [this.#games, this.#hasOlder] = [[...shown, ...games.reverse()], more];
    redraw();
  }

  /** @param {{game?: string, people?: string[]}} changes */
  #show = (changes) => {
    this.#filter = { ...this.#filter, code: "", ...changes };
    dropSecrets(`/book?${queryOf(this.#filter)}`.replace(/\?$/, ""));
    redraw();
    return this.load();
  };

  view() {
    return h(
      "main.page.flow",
      h("header", homeButton(), h("h1", t("Score book"))),
      this.#trouble && h("p.panel", { role: "alert" }, this.#trouble),
      this.#book && this.#pages(this.#book),
    );
  }

  /** @param {Book} book */
  #pages(book) {
    const { game, people: ids } = this.#filter;
    const chosen = book.people.filter(({ id, entries }) =>
      [{ id }, ...entries].some((one) => ids.includes(one.id)),
    );
    const toggle = (/** @type {BookPerson} */ person) => {
      const people = chosen.includes(person)
        ? chosen.filter((one) => one !== person)
        : [...chosen.slice(-1), person];
      this.#show({ people: people.map(({ id }) => id) });
    };
    const write = () => attempt(() => writeIn(this.titles, game || gameNames[0], this.load));
    const [only] = chosen.length === 1 ? chosen : [];
    return h(
      ".side-by-side",
      h(
        ".flow",
        segments(t("Game"), [["", t("All")], ...Object.entries(this.titles)], game, (one) =>
          this.#show({ game: one }),
        ),
        book.people.length > 0 && standings(book, chosen, toggle),
        !chosen.length && records(book),
        headToHead(book, chosen, (people) => this.#show({ people })),
        only && againstBots(only, this.titles),
        only && entriesOf(only, (id) => this.#show({ people: [id] })),
      ),
      h(
        ".flow",
        h("button.plain", { onclick: write }, icon("edit"), t("Write in a game with real cards")),
        this.#gameList(chosen),
      ),
    );
  }

  /** @param {BookPerson[]} chosen */
  #gameList(chosen) {
    const { code, people } = this.#filter;
    const theirs = chosen.length > 0 && t("Games with {names}", { names: listOf(chosen.map(nameOf)) });
    const everything = () => this.#show({ people: [] });
    return h(
      "section.book-games.panel",
      h("h2", code ? t("Games at this table") : theirs || t("Every game")),
      gameRows(this.#games, this.titles, this.load),
      !this.#games.length && h("p", t("No game yet. Every game that you finish is written in here.")),
      this.#hasOlder && h("button.plain", { onclick: () => attempt(() => this.#older()) }, t("Older games")),
      (code || people.length > 0) && h("button.quiet", { onclick: everything }, t("Show every game")),
    );
  }
}
