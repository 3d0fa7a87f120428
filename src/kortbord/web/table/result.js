// After a game: who won and why, the score, and what to do next.

import { avatar, seatColour } from "../board/seat.js";
import { navigate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { call, Refusal } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { listOf, say, t } from "../lib/language.js";
import { loadGame, loadTitles } from "../lib/loading.js";
import { ownPlayers, unseenResult } from "./derived.js";
import { playersOf } from "./names.js";
import { readAloud } from "./prompt.js";
import { newStickers, nextAnimalButton } from "./rewards.js";
import { scoreSheet } from "./score-sheet.js";
import { takeOverButton } from "./seats.js";
import { sound } from "./signal.js";
import { leaveResult } from "./state.js";

const CONFETTI = 60;
const GAMES_A_ROW = 8;
const PICTURE_SOUND_SECONDS = 0.7;

/** @type {string | null} the id of the last result that has been heard */
let heard = null;

/**
 * The result of the game that is on the table.
 * @param {TablePage} page
 */
export function result(page) {
  const { state } = page;
  const other = page.transport.tableParts?.(page).nextSteps;
  if (other) return resultScreen(page, state, mainSteps(other, lookBack(page, state)));
  if (!state.table.lesson) return resultScreen(page, state, nextSteps(page));
  const steps = mainSteps(
    h("button.primary", { onclick: () => navigate("/") }, t("Play for real")),
    againButton(page, t("Once more"), "plain"),
  );
  return resultScreen(page, state, steps, farewell(state.game.lesson));
}

/**
 * The result of a game that somebody else has dealt over.
 * @param {TablePage} page
 */
export function missedResult(page) {
  const { state, update, transport } = page;
  const { missed } = state;
  const id = unseenResult(state);
  const fetchResult = async () => {
    try {
      const ended = await call("GET", `/games/${id}`, { transport });
      const game = await loadGame(ended.table.game);
      update(() => unseenResult(state) === id && (state.missed = { ...ended, game }));
    } catch (error) {
      // A result that cannot be shown must not keep the player from the game.
      if (!(error instanceof Refusal)) throw error;
      update(leaveResult, id);
    }
  };
  if (!missed) return void page.lookUp("missed", id, fetchResult);
  const onclick = () => {
    update(leaveResult, id);
    markSeen(page, id);
  };
  const next = state.table.phase === "playing" ? t("To the next game") : t("Back to the table");
  const steps = [
    h("button.again.primary", { onclick }, next),
    !missed.table.lesson && lookBack(page, missed),
  ];
  return resultScreen(page, missed, mainSteps(steps));
}

/** @type {(page: TablePage, result: string | null) => unknown} */
export const markSeen = (page, result) => page.ask("POST", "/seen", { result }).catch(console.warn);

/**
 * The seats that were played from this device.
 * @type {(state: TableState, table: Table) => number[]}
 */
const seatsPlayed = (state, { sheet }) =>
  (sheet.players ?? []).flatMap(({ people }, seat) =>
    ownPlayers(state).some(({ id }) => people.includes(id)) ? seat : [],
  );

/**
 * @param {TablePage} page
 * @param {State & {game: GameParts}} last as the game ended
 * @param {Child} steps
 * @param {Child} [insteadOfScores]
 */
function resultScreen(page, last, steps, insteadOfScores) {
  const { table } = last;
  const { ending } = last.game;
  const players = playersOf(page.state, table);
  const ended = /** @type {Ended} */ ({ table, view: last.view, result: last.result, players });
  const mine = seatsPlayed(page.state, table);
  const matchWinners = table.settings.match && table.sheet.winners;
  const winners = matchWinners ?? ended.result.winners;
  // Onlookers cheer for any person.
  const cheers = winners.some((seat) => (mine.length ? mine.includes(seat) : !players[seat].bot));
  const isLoser = !table.lesson && mine.length === 1 && !cheers && !ended.result.winners.includes(mine[0]);
  const gameRows = table.settings.match ? Math.ceil(table.sheet.games.length / GAMES_A_ROW) : 0;
  const linesEach = (ending.details ? 6 : 2.4) + 1.4 * gameRows;
  const heading = verdict(players, mine, winners, Boolean(matchWinners));
  const asYou = players.map((one, seat) =>
    `${mine}` === `${seat}` ? { ...one, name: { en: t("You") } } : one,
  );
  const why = ending.why({ ...ended, players: asYou });
  const comfort = isLoser ? ending.comfort(ended, mine[0]) : "";
  soundOnce(ended, ending, cheers);
  readAloud([heading, comfort, ...(table.lesson ? last.game.lesson.farewell() : [])]);

  return h(
    ".result",
    { key: table.game_number, class: cheers && "cheers" },
    cheers && confetti(),
    h(
      "section.verdict.felt",
      ending.picture?.(ended) ?? podium(players, winners),
      h("div", { role: "alert" }, h("h2", heading)),
      h("p", matchWinners ? t("The last game: {why}", { why }) : why),
      comfort && h("p.comfort", avatar(players[mine[0]], mine[0]), comfort),
      newStickers(page, table),
    ),
    h(
      ".figures",
      { style: { "--lines": players.length * linesEach + 3 } },
      insteadOfScores ?? [ending.details?.(ended), scoreSheet(table, ending, players)],
    ),
    steps,
  );
}

/** @type {(ended: Ended, ending: GameEnding, cheers: boolean) => void} */
function soundOnce(ended, ending, cheers) {
  if (heard === ended.table.result_id) return;
  heard = ended.table.result_id;
  sound(cheers ? "win" : "end");
  const more = ending.sound?.(ended);
  if (more) sound(more, PICTURE_SOUND_SECONDS);
}

/** @type {(players: Sitter[], winners: number[]) => VNode} */
const podium = (players, winners) =>
  h(
    ".podium",
    { style: { "--winners": winners.length } },
    winners.map((seat) => h("span.crowned", icon("winner"), avatar(players[seat], seat, "happy"))),
  );

/** @type {(players: Sitter[], mine: number[], winners: number[], ofMatch: boolean) => string} */
function verdict(players, mine, winners, ofMatch) {
  if (winners.length === players.length) return t("It’s a tie!");
  const you = mine.length === 1 && winners.includes(mine[0]);
  const others = winners.filter((seat) => !you || seat !== mine[0]).map((seat) => say(players[seat].name));
  if (you && !others.length) return ofMatch ? t("You won the match!") : t("You won!");
  const who = listOf(you ? [t("You"), ...others] : others);
  return ofMatch ? t("{who} won the match!", { who }) : t("{who} won!", { who });
}

/** @param {...Child} buttons */
const mainSteps = (...buttons) => h(".next-steps.buttons", buttons);

const confetti = () =>
  h(
    ".confetti",
    { "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_, piece) =>
      h("i", {
        style: {
          left: `${(piece * 37) % 100}%`,
          "--wait": `${(piece % 13) * 0.13}s`,
          "--seat": seatColour(piece),
        },
      }),
    ),
  );

/** @type {(page: TablePage, label: string, look: string) => Child} */
function againButton({ state, command }, label, look) {
  const onclick = () => command("POST", "/next", { game_number: state.table.game_number });
  return state.you && h(`button.again.${look}`, { onclick }, label);
}

/** @type {(page: TablePage, last: State, look?: string) => Child} */
function lookBack(page, { table }, look = "plain") {
  const [seat = 0] = seatsPlayed(page.state, table);
  const onclick = () => navigate(`/replay?game=${table.result_id}&seat=${seat}`);
  return !page.isScreen && h(`button.${look}`, { key: "back", onclick }, t("Look back"));
}

/** @param {TablePage} page */
function nextSteps(page) {
  const { table, you } = page.state;
  const goesOn = Boolean(table.settings.match && !table.sheet.winners);
  /** @type {(label: string, path: string, body: Props) => Child} */
  const hostButton = (label, path, body) => {
    const onclick = () => page.command("POST", path, { game_number: table.game_number, ...body });
    return you?.host && h("button.quiet", { onclick }, label);
  };
  /** @type {Record<string, string>} */
  const titles = (you?.host && page.lookUp("titles", null, loadTitles)) || {};
  const otherGame = (/** @type {string} */ game) =>
    game !== table.game && hostButton(t("Play {game}", { game: titles[game] }), "/next", { game });
  const onward = !goesOn && nextAnimalButton(page);
  return [
    mainSteps(
      onward,
      againButton(page, goesOn ? t("Next game") : t("Play again"), onward ? "plain" : "primary"),
      !onward && lookBack(page, page.state),
      takeOverButton(page),
    ),
    !page.isScreen &&
      h(
        ".more-steps",
        onward && lookBack(page, page.state, "quiet"),
        h("button.quiet", { onclick: () => navigate(`/book?code=${table.code}`) }, t("Score book")),
        !goesOn && Object.keys(titles).map(otherGame),
        hostButton(t("Change the table"), "/lobby", { keep: goesOn }),
      ),
  ];
}

/** @param {GameLesson} lesson */
const farewell = (lesson) =>
  h(
    "section.prose.panel",
    h("h2", t("Now you know the game. Remember:")),
    h(
      "ul",
      lesson.farewell().map((tip) => h("li", tip)),
    ),
  );
