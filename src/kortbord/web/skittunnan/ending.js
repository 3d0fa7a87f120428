// Skittunnan after the last card: the barrel, metres, and the game with every card open.

import { seatColour } from "../board/seat.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/language.js";

const RIM = 44;
const BOTTOM = 168;
const LEFT = 62;
const WIDTH = 176;
const STAVES = "M54 44q-38 75 0 150q96 12 192 0q38-75 0-150z";

/**
 * The players sinking, each as deep as their metres.
 * @param {State} state
 */
function barrel({ table, result }) {
  const { seats, settings, sheet } = table;
  if (!settings.metres || !result) return null;
  const metres = settings.match ? sheet.totals : result.scores;
  const deepest = Math.max(...metres, 8);
  const size = Math.min(15, WIDTH / seats.length / 2 + 2);
  const swimmer = (/** @type {Seat} */ seat, /** @type {number} */ number) => {
    const depth = metres[number]
      ? size + 16 + (metres[number] / deepest) * (BOTTOM - RIM - 2 * size - 10)
      : -size;
    const x = LEFT + ((number + 0.5) * WIDTH) / seats.length;
    const sinking = { "--depth": `${depth}px`, "--wait": `${0.3 + number * 0.1}s` };
    return h(
      "g",
      { transform: `translate(${x} ${RIM})` },
      h(
        "g.swimmer",
        { style: sinking },
        h("circle", { r: size, fill: seatColour(number) }),
        h("text", { y: size * 0.38, "font-size": size * 1.05 }, [...say(seat.name)][0].toUpperCase()),
        h(
          "text",
          { y: metres[number] ? size + 12 : -size - 4, "font-size": seats.length > 6 ? 9 : 12 },
          metres[number] ? `${metres[number]}${seats.length > 6 ? "" : " m"}` : t("dry", "tørr"),
        ),
      ),
    );
  };
  const told = seats.map((seat, number) => `${say(seat.name)}: ${metres[number]} m`).join(", ");
  return h(
    "svg.barrel",
    { viewBox: "30 -4 240 208", role: "img", "aria-label": `${t("The barrel", "Tønna")}. ${told}` },
    h("path", { d: STAVES, fill: "#6b4423" }),
    h("path.staves", { d: "M88 44q-26 75 0 153M126 44q-10 75 0 155M174 44q10 75 0 155M212 44q26 75 0 153" }),
    h("path.hoops", { d: "M42 76q108 14 216 0M42 162q108 14 216 0" }),
    h("ellipse.rim", { cx: 150, cy: RIM, rx: 96, ry: 11 }),
    seats.map(swimmer),
  );
}

/** @type {GameEnding} */
export default {
  blocked: () =>
    t(
      "The game went round in circles, so the fewest cards wins.",
      "Spillet gikk i ring, så den med færrest kort vinner.",
    ),
  picture: barrel,
  unit: ({ metres, match }) => (metres ? t("Metres down", "Meter ned") : match && t("Games won", "Seire")),
  score: (result, seat, { metres }) => (metres ? result.scores[seat] : Number(result.winners.includes(seat))),
  raceTitle: () => t("Cards in the hand", "Kort på hånden"),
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
