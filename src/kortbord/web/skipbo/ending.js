// Skip-Bo after the last card: points, and the game with every card open.

import { t } from "../lib/language.js";

/** @type {GameEnding} */
export default {
  blocked: () =>
    t(
      "Nobody could move, so the smallest stock wins.",
      "Ingen kunne legge mer, så den minste stokken vinner.",
    ),
  unit: () => t("Points", "Poeng"),
  score: (result, seat) => result.scores[seat],
  raceTitle: () => t("Cards left in the stock", "Kort igjen i stokken"),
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
