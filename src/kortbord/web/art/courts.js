// The jack, queen and king, for a card of 100 by 140 whose middle is (0, 0). The robe takes the suit's colour.

import { h } from "../lib/dom.js";
import { line, oval, shape } from "./faces.js";

const GOLD = "#f5bb35";
const SKIN = "#fbd3b0";
const INK = "#2a2420";
const SUIT = "currentColor";

const face = [
  oval(SKIN, 0, -14, 17),
  [-1, 1].map((side) => [oval(INK, 6.5 * side, -16, 2), oval("#e8605050", 11 * side, -9, 3.5)]),
];
const smile = line(INK, "M-4-6q4 4 8 0", 1.6);

/** @type {Record<string, {behind?: Child, over: Child}>} */
const FIGURES = {
  J: {
    behind: shape("#8a5a34", "M-20-4Q-24-34 0-34Q24-34 20-4z"),
    over: [
      shape(GOLD, "M4-36Q10-58 27-55Q24-40 4-36"),
      shape(SUIT, "M-21-22Q-28-40-2-40Q24-42 21-27Q0-30-21-22"),
      shape("#fff", "M0 4L-15 1L-10 13zM0 4L15 1L10 13z"),
    ],
  },
  Q: {
    behind: shape("#d9772b", "M0-35Q24-35 22-8Q30 16 14 16H-14Q-30 16-22-8Q-24-35 0-35"),
    over: [
      shape("#d9772b", "M0-27Q-8-18-18-15Q-18-33 0-33Q18-33 18-15Q8-18 0-27"),
      shape(GOLD, "M-14-30L-17-46L-8-39L0-50L8-39L17-46L14-30Q0-35-14-30"),
      oval(SUIT, 0, -38, 2.6),
      [-9, -3, 3, 9].map((x) => oval("#fff", x, 12 - Math.abs(x) / 2.5, 2.6)),
    ],
  },
  K: {
    behind: shape("#cfd2d8", "M-21-2Q-24-30 0-30Q24-30 21-2z"),
    over: [
      shape("#cfd2d8", "M-17-12Q-20 10 0 20Q20 10 17-12Q12-6 0-11Q-12-6-17-12"),
      shape(GOLD, "M-19-25L-22-50L-11-39L0-55L11-39L22-50L19-25z"),
      [-11, 0, 11].map((x) => oval(SUIT, x, -31, 2.6)),
    ],
  },
};

/** @param {string} rank */
export const court = (rank) =>
  h(
    "g",
    { transform: "translate(8 0) scale(1.05)" },
    FIGURES[rank].behind,
    shape(SUIT, "M-31 58Q-34 6 0 4Q34 6 31 58z"),
    face,
    FIGURES[rank].over,
    smile,
    oval(GOLD, 0, 39, 18),
    oval("#fffdf7", 0, 39, 16),
  );
