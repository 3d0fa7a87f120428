// The start page's one obvious thing: the next animal on the path, and "Play now".

import { choice, fold, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { cardCount, factLine, t, tn } from "../lib/language.js";
import { attempt, closeSheet, openSheet, redraw } from "../lib/screen.js";
import { animalLine, animalName, opponentOf } from "../people/animals.js";
import { currentOrChosen } from "../people/choosing.js";
import { changePlayer, current, playerWith } from "../people/me.js";
import { animalFace, animalPath, animalPicker } from "../people/pickers.js";
import { playWithFriends } from "./friends.js";
import { goToNewTable, isOpening } from "./opening.js";
import { beatenBy, loadRecord } from "./records.js";
import { tableFor, usualOf, withUsual } from "./usual.js";

/** @param {(player: Player) => unknown} action */
const asPlayer = (action) => () => attempt(async () => action(await currentOrChosen()));

/**
 * @param {Record<string, GameAbout>} games
 * @param {string} game the one that is shown
 * @param {(game: string) => void} ongame
 * @param {boolean} isObvious nothing else on the page is more pressing
 */
export function playCard(games, game, ongame, isObvious) {
  const [usual, beaten] = [usualOf(current(), game), beatenBy(current())];
  const animal = opponentOf(usual, beaten);
  const about = games[game];
  const pickAnimal = asPlayer((player) => chooseAnimal(player, game));
  const learn = asPlayer((player) => goToNewTable({ game, lesson: true }, player, { deal: true }));
  return h(
    "section.play-card.flow",
    { "aria-label": t("Play") },
    segments(
      t("Game"),
      Object.entries(games).map(([name, { title }]) => [name, title]),
      game,
      ongame,
    ),
    h(
      ".play-felt.felt",
      h(".play-game", h(".emblem", { "aria-hidden": true }, about.emblem()), h("p", about.tagline())),
      h(
        "button.opponent",
        {
          onclick: pickAnimal,
          "aria-label": t("Opponent: {name}. Choose another", { name: animalName(animal) }),
        },
        animalFace(animal, "happy"),
        h("span", h("b", animalName(animal)), animalLine(animal)),
        icon("next"),
        animalPath(beaten, animal),
      ),
    ),
    h(
      "button.play-now",
      { class: isObvious ? "primary" : "plain", onclick: asPlayer((player) => playNow(player, game)) },
      icon("play"),
      t("Play now"),
    ),
    h(
      "button.usual",
      { onclick: asPlayer((player) => chooseUsual(player.id, game, about)) },
      h("span", inWords(usual)),
      " ",
      h("u", t("Change")),
    ),
    h(
      ".buttons",
      h("button.plain", { onclick: () => playWithFriends(game) }, t("With friends")),
      h("button.plain", { onclick: learn }, t("Learn to play")),
    ),
  );
}

/** @param {Usual} usual */
function inWords({ bots, rules, settings }) {
  const sizes = [...new Set([rules.stock ?? []].flat())];
  return factLine(
    tn("{n} opponent", "{n} opponents", bots),
    sizes.length === 1 && cardCount(sizes[0]),
    settings?.match && t("match"),
  );
}

/**
 * @param {Player} player
 * @param {string} game
 */
function playNow(player, game) {
  if (isOpening) return;
  const isUsual = player.settings.game === game;
  const ready = Promise.all([loadRecord(player), isUsual || changePlayer(player.id, { settings: { game } })]);
  const table = ready.then(() => tableFor(game, usualOf(player, game), beatenBy(player)));
  return goToNewTable(table, player, { deal: true });
}

/**
 * @param {Player} player
 * @param {string} game
 */
function chooseAnimal(player, game) {
  const beaten = beatenBy(player);
  const choose = (/** @type {string} */ animal) => {
    const settings = withUsual(player, game, { animal, stays: beaten.includes(animal) });
    attempt(() => changePlayer(player.id, { settings }));
    closeSheet();
  };
  openSheet(() => ({
    title: t("Who do you want to play against?"),
    wide: true,
    body: animalPicker(opponentOf(usualOf(player, game), beaten), choose, beaten),
  }));
}

/**
 * @param {string} id
 * @param {string} game
 * @param {GameAbout} about
 */
async function chooseUsual(id, game, about) {
  const player = () => /** @type {Player} */ (playerWith(id));
  /** @type {Table} */
  let table;
  /** The host says what would be dealt, and refuses what cannot be. */
  const preview = async (/** @type {PlayerSettings} */ settings) => {
    const body = tableFor(game, usualOf({ ...player(), settings }, game), beatenBy(player()));
    ({ table } = await call("POST", "/preview", { body }));
    const name = player().name || t("You");
    Object.assign(table.seats[0], { name: { en: name }, people: [{ name }] });
  };
  /** @type {Promise<unknown>} each change waits for the last, so that quick taps add up */
  let changing = preview(player().settings);
  await changing;
  const keep = async (/** @type {Partial<Usual>} */ changes) => {
    const settings = withUsual(player(), game, changes);
    await preview(settings);
    await changePlayer(id, { settings });
  };
  const change = (/** @type {Partial<Usual>} */ changes) => {
    changing = changing.then(() => attempt(() => keep(changes))).then(redraw);
  };
  const play = () => changing.then(() => playNow(player(), game));
  openSheet(() => ({
    title: t("Your usual {game}", { game: about.title }),
    body: [
      choice(
        t("Opponents"),
        table.description.seat_counts.map((seats) => [seats - 1, `${seats - 1}`]),
        table.seats.length - 1,
        (bots) => change({ bots }),
      ),
      about.options(table, change),
      fold(t("More rules"), about.moreOptions(table, change)),
      h("button.primary", { onclick: play }, icon("play"), t("Play now")),
    ],
  }));
}
