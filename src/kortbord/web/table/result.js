// After a game: who won, the score, and what to do next.

import { seatColour } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { listOf, say, t } from "../lib/language.js";
import { gamePart } from "../lib/loading.js";
import { navigate } from "../lib/screen.js";
import { takeOverButton } from "./notices.js";
import { scoreSheet } from "./score-sheet.js";

const CONFETTI = 36;

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {{lesson: GameLesson | null}} page
 */
export async function prepare(session, { lesson }) {
  const ending = await gamePart(session.table.game, "ending");
  return () => {
    const { table, state } = session;
    const result = /** @type {Result} */ (state.result);
    const matchWinners = table.settings.match && table.sheet.winners;
    return h(
      ".result",
      { key: table.game_number },
      confetti(),
      h(
        "section.verdict.felt",
        null,
        h("span.trophy", null, icon("winner")),
        h(
          "div",
          { role: "alert" },
          h("h2", null, verdict(session, matchWinners ?? result.winners, Boolean(matchWinners))),
        ),
        matchWinners &&
          h("p", null, `${t("Last game", "Siste omgang")}: ${verdict(session, result.winners, false)}`),
        result.reason === "blocked" && h("p", null, ending.blocked()),
        ending.picture?.(state),
      ),
      lesson ? farewell(lesson) : scoreSheet(table, ending),
      lesson ? afterLesson(session) : nextSteps(session),
    );
  };
}

/**
 * @param {Session} session
 * @param {number[]} winners
 * @param {boolean} ofMatch
 */
function verdict({ table, seats }, winners, ofMatch) {
  const you = seats.length === 1 && winners.includes(seats[0]);
  const others = winners
    .filter((seat) => !you || seat !== seats[0])
    .map((seat) => say(table.seats[seat].name));
  const who = listOf(you ? [t("You", "Du"), ...others] : others);
  if (winners.length === table.seats.length) return t("It’s a tie!", "Uavgjort!");
  return ofMatch ? t(`${who} won the match!`, `${who} vant kampen!`) : t(`${who} won!`, `${who} vant!`);
}

const confetti = () =>
  h(
    ".confetti",
    { "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_, piece) =>
      h("i", {
        style: {
          left: `${(piece * 37) % 100}%`,
          "--wait": `${(piece % 9) * 0.13}s`,
          "--seat": seatColour(piece),
        },
      }),
    ),
  );

/**
 * @param {Session} session
 * @param {string} label
 * @param {string} look
 */
function againButton(session, label, look) {
  const next = () => session.call("POST", "/next", { game_number: session.table.game_number });
  return session.seats.length > 0 && h(`button.again.${look}`, { onclick: next }, label);
}

/** @param {Session} session */
function nextSteps(session) {
  const { table, hostToken } = session;
  const goesOn = table.settings.match && !table.sheet.winners;
  const review = () => navigate(`/replay?table=${table.code}&seat=${session.seats[0] ?? 0}`);
  const change = () => session.call("POST", "/lobby", undefined, hostToken);
  return h(
    ".next-steps.buttons",
    null,
    againButton(session, goesOn ? t("Next game", "Neste omgang") : t("Play again", "Spill igjen"), "primary"),
    !session.isScreen && h("button.plain", { onclick: review }, t("Look back", "Se reprise")),
    hostToken && !goesOn && h("button.plain", { onclick: change }, t("Change the table", "Endre bordet")),
    takeOverButton(session),
  );
}

/** @param {GameLesson} lesson */
const farewell = (lesson) =>
  h(
    "section.prose.panel",
    null,
    h("h2", null, t("Now you know the game. Remember:", "Nå kan du spillet. Husk:")),
    h(
      "ul",
      null,
      lesson.farewell().map((tip) => h("li", null, tip)),
    ),
  );

/** @param {Session} session */
const afterLesson = (session) =>
  h(
    ".next-steps.buttons",
    null,
    h("button.primary", { onclick: () => navigate("/") }, t("Play for real", "Spill på ordentlig")),
    againButton(session, t("Once more", "En gang til"), "plain"),
  );
