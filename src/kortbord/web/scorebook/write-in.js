// Writing in a game that was played with real cards: who played, who won, and the scores if they like.

import { fold, segments, textForm } from "../lib/controls.js";
import { today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { callOnce } from "../lib/host.js";
import { t } from "../lib/language.js";
import { attempt, closeSheet, openSheet, redrawing, toast } from "../lib/screen.js";
import { me, nameOf } from "../people/me.js";
import { personButtons } from "../people/pickers.js";
import { everybody } from "./book.js";

/** One who `isNew` is written in by name: outside the family, nobody writes in another player's record. */
/** @typedef {Somebody & {isNew?: boolean, won?: boolean, score?: string}} Entrant */

/**
 * @param {Record<string, string>} titles by game
 * @param {string} game
 * @param {() => unknown} onwritten
 */
export async function writeIn(titles, game, onwritten) {
  /** @type {Entrant[]} */
  const people = (await everybody()).map(({ id, name, face, mine }) => ({
    id,
    name,
    face,
    isNew: !mine && !me.at_home,
  }));
  /** @type {Set<Entrant>} */
  const playing = new Set();
  let date = today();

  const chooseGame = redrawing((chosen) => (game = chosen));
  const togglePlaying = redrawing((one) => playing.delete(one) || playing.add(one));
  const toggleWon = redrawing((one) => (one.won = !one.won));
  const addName = redrawing((/** @type {string} */ name) => {
    const known = people.find((one) => one.name.toLowerCase() === name.toLowerCase());
    const person = known ?? { id: name, name, isNew: true };
    if (!known) people.push(person);
    playing.add(person);
  });
  // In Skittunnan the losers score, and in Skip-Bo the winners.
  const isMetres = () => game === "skittunnan";
  const scores = (/** @type {Entrant} */ one) => isMetres() !== Boolean(one.won);

  const save = () => {
    const seats = [...playing];
    const numbers = seats.map((one) => Number((scores(one) && one.score) || 0));
    if (!numbers.every((n) => Number.isInteger(n) && n >= 0)) return toast(t("A score is a whole number."));
    const body = {
      game,
      seats: seats.map(({ id, name, isNew }) => (isNew ? { name } : { player: id })),
      winners: [...seats.keys()].filter((seat) => seats[seat].won),
      scores: numbers.some(Boolean) ? numbers : undefined,
      date: date === today() ? undefined : date,
    };
    return attempt(async () => {
      await callOnce("POST", "/book/games", { body });
      closeSheet();
      onwritten();
    });
  };

  const scoreField = (/** @type {Entrant} */ one) => {
    const name = nameOf(one);
    const oninput = (/** @type {any} */ event) => (one.score = event.target.value.trim());
    return h(
      "label.field",
      { key: one.id },
      h("span", isMetres() ? t("Metres for {name}", { name }) : t("Points for {name}", { name })),
      h("input", { type: "text", inputmode: "numeric", maxlength: 4, value: one.score ?? "", oninput }),
    );
  };
  /** @type {(label: string, faces: Child) => Child} */
  const group = (label, faces) => [
    h("h3", { key: label }, label),
    h(".people.small", { key: `${label} faces`, role: "group", "aria-label": label }, faces),
  ];

  openSheet(() => {
    const seats = [...playing];
    const isDecided = seats.some((one) => one.won) && seats.some((one) => !one.won);
    const ondate = (/** @type {any} */ event) => (date = event.target.value || today());
    return {
      title: t("A game with real cards"),
      body: [
        segments(t("Game"), Object.entries(titles), game, chooseGame),
        group(
          t("Who played?"),
          personButtons(people, togglePlaying, (one) => playing.has(one)),
        ),
        h(
          "div",
          { key: people.length },
          textForm(t("Someone else"), t("Add"), (name) => name && addName(name), { maxlength: 40 }, "plain"),
        ),
        seats.length > 1 &&
          group(
            t("Who won?"),
            personButtons(seats, toggleWon, (one) => Boolean(one.won)),
          ),
        isDecided &&
          fold(
            t("Scores and day, if you like"),
            seats.filter(scores).map(scoreField),
            h(
              "label.field",
              t("Day"),
              h("input", { type: "date", max: today(), value: date, oninput: ondate }),
            ),
          ),
        h("button.primary", { disabled: !isDecided, onclick: save }, t("Write it in")),
      ],
    };
  });
}
