// Skip-Bo after the last card: why it ended, how far each stock got, points, and the game with every card open.

import { avatar, seatColour } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { say, t, tn } from "../lib/language.js";

const CLOSE = 5;

/**
 * @param {Ended} ended
 * @param {number} seat
 */
function progress({ table, view }, seat) {
  const dealt = table.rules.stock[seat] ?? table.rules.stock;
  const left = view.seats[seat].stock;
  return { left, built: dealt - left, dealt };
}

/**
 * A lane for each player, from a full stock to an empty one.
 * @param {Ended} ended
 */
function race(ended) {
  const lane = (/** @type {Sitter} */ player, /** @type {number} */ seat) => {
    const { left, built, dealt } = progress(ended, seat);
    return h(
      "li",
      { style: { "--done": built / dealt, "--seat": seatColour(seat) } },
      h("span.name", { translate: "no" }, say(player.name)),
      h("span", null, left ? tn("{n} left", "{n} left", left) : t("Empty!")),
      h("span.lane", null, h("span.run", null, avatar(player, seat, left ? "calm" : "happy"))),
    );
  };
  return h("ol.race.panel", { "aria-label": t("Cards left in the stock") }, ended.players.map(lane));
}

/** @type {GameEnding} */
export default {
  why({ result, view, players }) {
    if (result.reason === "blocked") {
      return view.gatherings
        ? t("The cards were gathered three times, and no stock card was built. The smallest stock wins.")
        : t("Nobody could move, so the smallest stock wins.");
    }
    return result.winners.length > 1
      ? t("The partners emptied both their stocks.")
      : t("{name} built the last card of the stock.", { name: say(players[result.winners[0]].name) });
  },
  comfort(ended, seat) {
    const { left, built, dealt } = progress(ended, seat);
    if (left > 0 && left <= Math.min(CLOSE, built)) {
      return tn("So close! You had only {n} card left.", "So close! You had only {n} cards left.", left);
    }
    return built > 1
      ? t("Well played! You built {built} of your {dealt} cards.", { built, dealt })
      : t("Thanks for the game! Better luck next time.");
  },
  details: race,
  unit: () => t("Points"),
  score: (result, seat) => result.scores[seat],
  raceTitle: () => t("Cards left in the stock"),
  openView: (position) => ({
    ...position,
    seat: null,
    turn: position.turn,
    hand: [],
    draw: position.draw.length,
    drawPile: position.draw,
    open: position.seats,
    seats: position.seats.map((/** @type {Props} */ { stock, hand, discards }) => ({
      stock_top: stock.at(-1) ?? null,
      stock: stock.length,
      hand: hand.length,
      discards,
    })),
  }),
};
