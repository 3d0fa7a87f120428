// The coach's review of one player: the cards, the choices, the best turn and those that cost most.

import { avatar } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { percent, say, t, tn } from "../lib/language.js";

/** Luck, in chance to win, that counts as a little and as a lot. */
const [SOME_LUCK, MUCH_LUCK] = [0.12, 0.4];
/** A longer play is easier to follow on the board. */
const LONGEST_IN_WORDS = 3;

/**
 * @typedef {object} Actions
 * @property {(seat: number) => void} choose
 * @property {(mistake: CoachMistake) => void} show
 * @property {(best: BestTurn) => void} showBest
 */

/** @param {number} luck */
function luckTile(luck) {
  const steps = Math.sign(luck) * [SOME_LUCK, MUCH_LUCK].filter((edge) => Math.abs(luck) >= edge).length;
  const words = [
    t("Very unlucky"),
    t("A little unlucky"),
    t("About even"),
    t("A little lucky"),
    t("Very lucky"),
  ];
  const dots = words.map((_, place) => h("i", { class: place === steps + 2 && "here" }));
  return h(
    "div",
    h("dt", t("The cards")),
    h("dd", words[steps + 2], h("span.scale", { "aria-hidden": true }, dots)),
  );
}

/** @param {CoachReview["seats"][number]} told */
function choicesTile({ good_turns: good, judged_turns: turns }) {
  return h(
    "div",
    h("dt", t("Well played")),
    h(
      "dd",
      turns ? tn("{good} of {n} turn", "{good} of {n} turns", turns, { good }) : t("Nothing to choose"),
      h("span.share", { "aria-hidden": true, style: { "--share": turns && good / turns } }),
    ),
  );
}

/**
 * @param {CoachMistake} mistake
 * @param {Actions} actions
 */
function mistakeItem(mistake, { show }) {
  const [played, better] = [mistake.chances.played, mistake.chances.better].map(percent);
  const cost = t("The chance to win was {played}, and could have been {better}.", { played, better });
  const cards = mistake.better_steps.length;
  const advice =
    cards > LONGEST_IN_WORDS
      ? tn("There was a better way, with {n} card.", "There was a better way, with {n} cards.", cards)
      : say(mistake.better_text);
  return h(
    "li",
    h("h3", t("Turn {turn}", { turn: mistake.turn })),
    h("button.plain", { onclick: () => show(mistake) }, t("Show me")),
    h("p", h("b", advice), " ", say(mistake.reason), h("small", cost)),
  );
}

/**
 * @param {CoachReview} review
 * @param {Sitter[]} seats
 * @param {number} seat whose game is discussed
 * @param {Actions} actions
 */
export function coachPanel(review, seats, seat, actions) {
  const told = review.seats[seat];
  const [name, best] = [say(seats[seat].name), told.best_turn];
  const player = (/** @type {Sitter} */ sitter, /** @type {number} */ number) =>
    h(
      "button.name-tag",
      { onclick: () => actions.choose(number), "aria-pressed": number === seat },
      avatar(sitter, number),
      h("span.name", { translate: "no" }, say(sitter.name)),
    );
  const standIn = tn(
    "A bot played {n} turn for {name}. It is not counted here.",
    "A bot played {n} turns for {name}. They are not counted here.",
    told.stand_in_turns,
    { name },
  );
  return h(
    "section.coach.panel",
    h("h2", t("The coach")),
    h(".players", { role: "group", "aria-label": t("Players") }, seats.map(player)),
    h("dl", luckTile(told.luck), choicesTile(told)),
    told.stand_in_turns > 0 && h("p", standIn),
    best &&
      h(
        ".best-turn",
        h("h3", icon("star"), t("Best: turn {turn}", { turn: best.turn })),
        h("button.plain", { onclick: () => actions.showBest(best) }, t("Show me")),
        h("p", say(best.praise)),
      ),
    told.mistakes.length
      ? h(
          "ol.mistakes",
          { "aria-label": t("What could have gone better") },
          told.mistakes.map((mistake) => mistakeItem(mistake, actions)),
        )
      : told.judged_turns > 0 &&
          h(
            "p",
            told.good_turns < told.judged_turns
              ? t("The coach found only slips that are too small to matter.")
              : t("The coach found nothing that {name} should have done better.", { name }),
          ),
    h("small", t("The coach counts only turns with a choice, and judges by what the player could see.")),
  );
}
