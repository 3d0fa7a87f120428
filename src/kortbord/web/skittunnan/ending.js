// Skittunnan after the last card: why it ended, the barrel, metres, and the game with every card open.

import { avatar } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { say, t, tn } from "../lib/language.js";

const SHALLOWEST_BARREL = 8;
const MOST_WITH_WORDS = 6;
const CLOSE = 2;
const STAVES = "M24 8q-38 75 0 150q96 12 192 0q38-75 0-150z";

/**
 * The players sinking, each as deep as their metres.
 * @param {Ended} ended
 */
function barrel({ table: { settings, sheet }, result, players }) {
  if (!settings.metres) return null;
  const metres = settings.match ? sheet.totals : result.scores;
  const isCrowded = players.length > MOST_WITH_WORDS;
  const deepest = Math.max(...metres, SHALLOWEST_BARREL);
  const depthOf = (/** @type {number} */ seat) => t("{metres} m", { metres: metres[seat] });
  const swimmer = (/** @type {Sitter} */ player, /** @type {number} */ seat) =>
    h(
      ".swimmer",
      { class: !metres[seat] && "dry", style: { "--depth": metres[seat] / deepest, "--seat-number": seat } },
      avatar(player, seat, !metres[seat] ? "happy" : metres[seat] === deepest ? "surprised" : "calm"),
      h("b", null, isCrowded ? metres[seat] : metres[seat] ? depthOf(seat) : t("dry")),
    );
  const told = players.map((player, seat) => `${say(player.name)}: ${depthOf(seat)}`).join(", ");
  return h(
    ".barrel",
    { role: "img", "aria-label": `${t("The barrel")}. ${told}`, style: { "--seats": players.length } },
    h(
      "svg",
      { viewBox: "0 -6 240 176" },
      h("path", { d: STAVES, fill: "#7d4e2c" }),
      h("path.staves", { d: "M58 8q-26 75 0 153M96 8q-10 75 0 155M144 8q10 75 0 155M182 8q26 75 0 153" }),
      h("path.hoops", { d: "M12 40q108 14 216 0M12 126q108 14 216 0" }),
      h("ellipse.rim", { cx: 120, cy: 8, rx: 96, ry: 11 }),
    ),
    h(".swimmers", null, players.map(swimmer)),
  );
}

/** @type {GameEnding} */
export default {
  why({ result, view, players }) {
    if (result.reason === "blocked") {
      return t("Nobody was out after {turns} turns from the hand, so the fewest cards wins.", {
        turns: view.hand_turns,
      });
    }
    const [winner] = result.winners;
    const name = say(players[winner].name);
    if (!view.centre.length) return t("{name} had no card to lay, and the centre was empty.", { name });
    // The turn stays with whoever made the last move.
    return view.turn === winner
      ? t("{name} ended the turn with no cards, and the ring was empty.", { name })
      : t("{name} held no cards when the ring ran out, and the first empty hand wins.", { name });
  },
  comfort({ view }, seat) {
    const left = view.hands[seat];
    if (!left) return t("You had no cards either, so you stay dry.");
    return left <= CLOSE
      ? tn("So close! You had only {n} card left.", "So close! You had only {n} cards left.", left)
      : t("Thanks for the game! Better luck next time.");
  },
  picture: barrel,
  sound: ({ table, result }) => (table.settings.metres && result.scores.some(Boolean) ? "fall" : null),
  unit: ({ metres, match }) => (metres ? t("Metres down") : match && t("Games won")),
  score: (result, seat, { metres }) => (metres ? result.scores[seat] : Number(result.winners.includes(seat))),
  raceTitle: () => t("Cards in the hand"),
  openView: (position) => ({
    ...position,
    seat: null,
    turn: position.turn,
    hand: [],
    ring: position.ring.flatMap((/** @type {string | null} */ card, /** @type {number} */ index) =>
      card ? index + 1 : [],
    ),
    openRing: position.ring,
    open: position.hands,
    hands: position.hands.map((/** @type {string[]} */ cards) => cards.length),
  }),
};
