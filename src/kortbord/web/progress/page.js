// A player's own page: their place on the path, their stickers, and what the coach makes of their last games.

import { homeButton, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { t } from "../lib/language.js";
import { gameNames, loadStyle, loadTitles } from "../lib/loading.js";
import { attempt, redraw } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { animalName, ANIMALS, opponentOf } from "../people/animals.js";
import { choosePlayer } from "../people/choosing.js";
import { current, nameOf, portrait } from "../people/me.js";
import { animalPath } from "../people/pickers.js";
import { exchange } from "../puzzle/solved.js";
import { usualOf } from "../start/usual.js";
import { album } from "./album.js";
import { coaching } from "./coaching.js";

const PATIENCE_MS = 180_000;
const ALBUM = "album";
const NOTHING_JUDGED = { judged_turns: 0, good_turns: 0, kinds: [], mistakes: [] };

/** @type {Map<string, Assessment>} by address; a result never changes, and coming back here must be quick */
const assessments = new Map();

/** @returns {Promise<Page>} */
export async function open() {
  const styles = ["progress/style.css", "progress/stickers.css"].map(loadStyle);
  const [titles] = await Promise.all([loadTitles(), ...styles]);
  const page = new ProgressPage(Object.entries(titles));
  page.load();
  return page;
}

/**
 * A game that the coach cannot judge, such as an endless one, must not hide the others.
 * @param {OwnGame} game
 */
async function assessmentOf({ id, seat }) {
  const path = `/games/${id}/seats/${seat}`;
  const orNothing = (/** @type {Refusal} */ refusal) =>
    [410, 422].includes(refusal.status) ? NOTHING_JUDGED : Promise.reject(refusal);
  if (!assessments.has(path))
    assessments.set(path, await call("GET", path, { patience: PATIENCE_MS }).catch(orNothing));
  return assessments.get(path);
}

class ProgressPage {
  /** @type {PlayerRecord | undefined} */
  #record;
  /** @type {OwnGame[] | undefined} */
  #games;
  /** Whose record and games they are, whoever another tab has chosen since. */
  #player = current();
  #trouble = "";
  #loads = 0;

  /** @param {[game: string, title: string][]} titles */
  constructor(titles) {
    this.titles = titles;
  }

  leave() {
    this.#loads++;
  }

  /** The album, or a game. Each player comes back to the one that they last looked at. */
  get #tab() {
    /** @type {Record<string, string>} */
    const tabs = recall("my-page", {});
    return gameNames.find((name) => name === tabs[this.#player?.id ?? ""]) ?? ALBUM;
  }

  /** @param {string} tab */
  #show = (tab) => {
    remember("my-page", { ...recall("my-page", {}), [this.#player?.id ?? ""]: tab });
    this.load();
  };

  load = async () => {
    const player = (this.#player = current());
    const [load, tab] = [++this.#loads, this.#tab];
    [this.#games, this.#trouble] = [undefined, ""];
    redraw();
    try {
      this.#record = await exchange();
      if (player && tab !== ALBUM) await this.#loadGames(player, tab, () => load === this.#loads);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (load === this.#loads) this.#trouble = error.message;
    }
    redraw();
  };

  /**
   * One game at a time, so that the chart grows, and nobody else's review waits behind them all.
   * @param {Player} player
   * @param {string} name the game's
   * @param {() => boolean} isWanted
   */
  async #loadGames(player, name, isWanted) {
    /** @type {{games: OwnGame[]}} */
    const { games } = await call("GET", `/players/${player.id}/games?game=${name}`);
    for (const game of games) {
      if (!isWanted()) return;
      this.#games = games;
      redraw();
      game.assessment = await assessmentOf(game);
    }
    if (isWanted()) this.#games = games;
  }

  /** @type {(player: Player, record: PlayerRecord) => VNode} */
  #path = (player, { stickers }) => {
    const beaten = ANIMALS.filter((id) => id in stickers);
    const next = opponentOf(usualOf(player, player.settings.game ?? gameNames[0]), beaten);
    const words = [
      beaten.length > 0 &&
        t("You have beaten {count} of the {all} animals.", { count: beaten.length, all: ANIMALS.length }),
      beaten.length < ANIMALS.length && t("{animal} is next.", { animal: animalName(next) }),
    ];
    return h("section.path.felt.flow", animalPath(beaten, next), h("p", words.filter(Boolean).join(" ")));
  };

  view() {
    const [player, record, tab] = [this.#player, this.#record, this.#tab];
    const choose = () => attempt(() => choosePlayer().then(this.load));
    return h(
      "main.progress.page.flow",
      h(
        "header.bar",
        homeButton(),
        player && portrait(player, "happy"),
        player?.name
          ? h("h1.bar-title", { translate: "no" }, nameOf(player))
          : h("h1.bar-title", t("My page")),
      ),
      !player && h("button.primary", { onclick: choose }, t("Who is playing?")),
      player &&
        record && [
          this.#path(player, record),
          segments(t("Show"), [[ALBUM, t("Stickers")], ...this.titles], tab, this.#show),
          h(
            ".side-by-side",
            { key: tab },
            tab === ALBUM ? album(record.stickers) : this.#games && coaching(this.#games),
          ),
        ],
      this.#trouble &&
        h(
          "section.panel",
          h("p", { role: "alert" }, this.#trouble),
          h("button.plain", { onclick: this.load }, t("Try again")),
        ),
    );
  }
}
