// What the games add up to: the standings, the records, head to head, and one person against the bots.

import { fold } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { factLine, t, tn } from "../lib/language.js";
import { animalName, ANIMALS } from "../people/animals.js";
import { nameOf, portrait } from "../people/me.js";
import { animalFace } from "../people/pickers.js";

const PEOPLE_SHOWN = 8;
const PAIRS_SHOWN = 4;

/** @type {(rows: VNode[], shown: number) => Child} */
const folded = (rows, shown) => [
  rows.slice(0, shown),
  rows.length > shown && fold(t("Show all"), rows.slice(shown)),
];

/** @type {(book: Book, id: string) => BookPerson | undefined} */
const personIn = ({ people }, id) => people.find((one) => one.id === id);

/** @param {Somebody} person */
const name = (person) => h("b", nameOf(person));

/** @param {{won: number, played: number, streak: number}} tally */
const inWords = ({ won, played, streak }) =>
  factLine(
    tn("{won} of {n} game", "{won} of {n} games", played, { won }),
    streak > 1 && tn("{n} win in a row", "{n} wins in a row", streak),
  );

/**
 * @param {Book} book
 * @param {BookPerson[]} chosen
 * @param {(person: BookPerson) => unknown} ontoggle
 */
export function standings({ people, played }, chosen, ontoggle) {
  const most = Math.max(1, ...people.map(({ won }) => won));
  const row = (/** @type {BookPerson} */ one) => {
    const leads = one.won === most;
    return h(
      "button.book-standing",
      {
        key: one.id,
        class: leads && "leads",
        "aria-pressed": chosen.includes(one),
        onclick: () => ontoggle(one),
      },
      h("span.book-face", leads && icon("winner"), portrait(one, leads ? "happy" : "calm")),
      h(
        "span.book-words",
        name(one),
        h("span.book-bar", { style: { "--share": one.won / most } }),
        h("small", inWords(one)),
      ),
      h("strong", { "aria-hidden": true }, one.won),
    );
  };
  return h(
    "section.book-standings.felt",
    h(".row", h("h2", t("Most wins")), h("small", tn("{n} game played", "{n} games played", played))),
    folded(people.map(row), PEOPLE_SHOWN),
    h("small", t("Tap one or two faces to see only their games.")),
  );
}

/** @param {Book} book */
export function records(book) {
  const { people, deepest, biggest } = book;
  const [onRun] = [...people].sort((a, b) => b.best_streak - a.best_streak);
  /** @type {(title: string, id: string, figure: string, mood?: Mood) => Child} */
  const tile = (title, id, figure, mood = "happy") => {
    const who = personIn(book, id);
    return (
      who &&
      h("li.panel", { key: title }, h("small", title), portrait(who, mood), h("strong", figure), name(who))
    );
  };
  const tiles = [
    onRun?.best_streak > 1 && tile(t("Longest run"), onRun.id, tn("{n} win", "{n} wins", onRun.best_streak)),
    biggest && tile(t("Biggest win"), biggest.who, tn("{n} point", "{n} points", biggest.score)),
    deepest &&
      tile(t("Deepest fall"), deepest.who, tn("{n} metre", "{n} metres", deepest.score), "surprised"),
  ].filter(Boolean);
  return tiles.length > 0 && h("ul.book-records", { "aria-label": t("Records") }, tiles);
}

/**
 * @param {Book} book
 * @param {BookPerson[]} chosen
 * @param {(ids: string[]) => unknown} onchoose
 */
export function headToHead(book, chosen, onchoose) {
  const duels = book.pairs.flatMap(({ who, won }) => {
    const pair = who.flatMap((id) => personIn(book, id) ?? []);
    if (pair.length < 2 || !chosen.every((one) => pair.includes(one))) return [];
    const [one, other] = pair.map((person) =>
      h("span.book-side", { key: person.id }, portrait(person), name(person)),
    );
    const style = { "--share": won[0] / (won[0] + won[1]) };
    const props = { key: who.join(), style, onclick: () => onchoose(who) };
    return h("button.book-duel", props, one, h("strong", won.join(" – ")), other);
  });
  return (
    duels.length > 0 &&
    h("section.panel", { key: "pairs" }, h("h2", t("Head to head")), folded(duels, PAIRS_SHOWN))
  );
}

/**
 * Bots that were chosen by their level, in an earlier release or by a program.
 * @returns {Record<string, string>}
 */
const levelNames = () => ({
  easy: t("Easy"),
  casual: t("Casual"),
  normal: t("Normal"),
  expert: t("Expert"),
  master: t("Master"),
});

/**
 * @param {BookPerson} person
 * @param {Record<string, string>} titles by game
 */
export function againstBots({ against_bots: tallies }, titles) {
  const row = (/** @type {Tally} */ tally) => {
    const { game, level, won, played } = tally;
    return h(
      ".book-bot.row",
      { key: `${game} ${level}` },
      ANIMALS.includes(level) ? animalFace(level) : icon("bot"),
      h(
        "span.book-words",
        h("b", animalName(level) ?? levelNames()[level] ?? level),
        h("small", `${titles[game] ?? game} · ${inWords(tally)}`),
      ),
      h("strong", { "aria-hidden": true }, `${won} – ${played - won}`),
    );
  };
  const alongThePath = [...tallies].sort((a, b) => ANIMALS.indexOf(b.level) - ANIMALS.indexOf(a.level));
  return (
    tallies.length > 0 &&
    h("section.panel", { key: "bots" }, h("h2", t("Against the bots")), alongThePath.map(row))
  );
}
