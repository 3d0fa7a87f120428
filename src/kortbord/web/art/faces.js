// The faces of the bots, and those that people choose among. Each is drawn round (0, 0) in a square of 100.

import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";

const INK = "#2a2420";
const CREAM = "#fff6e4";
const PINK = "#f0a39a";
const GOLD = "#f5bb35";
const [FAIR, TAN, BROWN] = ["#fbd3b0", "#e9b083", "#b97a50"];

/** @type {(fill: string, d: string) => VNode} */
export const shape = (fill, d) => h("path", { fill, d });
/** @type {(fill: string, cx: number, cy: number, rx: number, ry?: number) => VNode} */
export const oval = (fill, cx, cy, rx, ry = rx) => h("ellipse", { fill, cx, cy, rx, ry });
/** @type {(stroke: string, d: string, width?: number) => VNode} */
export const line = (stroke, d, width = 3) => h("path", { fill: "none", stroke, d, "stroke-width": width });
/** @type {(...right: Child[]) => Child} the right side, and its mirror image */
const pair = (...right) => [right, h("g", { transform: "scale(-1 1)" }, right)];

const nose = (y = 13, width = 6, fill = INK) =>
  shape(fill, `M${-width} ${y - 3}q${width} -3 ${2 * width} 0q-2 8 ${-width} 8t${-width} -8`);
const whiskers = (colour = INK) => pair(line(colour, "M22 16l20-3M22 21l18 4", 1.4));
const glasses = pair(line("#5a4636", "M0 0h4a10 10 0 1020 0a10 10 0 10-20 0", 2.2));
const head = (skin = FAIR) => [
  pair(oval(skin, 33, 7, 6, 8)),
  oval(skin, 0, 5, 33, 36),
  pair(oval("#e8605040", 21, 15, 7, 5)),
  line("#0003", "M-3 12q3 3 6 0", 2.2),
];

/** @type {Record<string, {draw: Child, eyes?: [x: number, y: number], mouth?: number | null}>} */
const FACES = {
  fox: {
    draw: [
      pair(shape("#e2702a", "M8-26L38-54Q48-30 38-6z"), shape("#5a2d18", "M21-27L36-42Q40-30 36-18z")),
      shape("#ee8134", "M0-32Q38-32 47 12Q26 42 0 44Q-26 42-47 12Q-38-32 0-32"),
      pair(shape(CREAM, "M-1 22Q14 2 47 12Q26 42-1 44z")),
      nose(18),
    ],
    eyes: [17, -2],
    mouth: 29,
  },
  moose: {
    draw: [
      pair(
        shape("#d9b36c", "M12-26Q44-14 54-34Q57-48 50-47L45-37Q46-56 38-53L35-38Q32-55 25-50Q27-34 12-34z"),
        shape("#6f4526", "M20-20Q42-22 44-10Q30-2 20-10z"),
      ),
      oval("#8a5a34", 0, -4, 27, 30),
      oval("#b9875a", 0, 23, 30, 23),
      pair(oval("#5a3820", 12, 15, 3.5, 4.5)),
    ],
    eyes: [12, -10],
    mouth: 29,
  },
  owl: {
    draw: [
      pair(shape("#6d4f37", "M10-30L41-48Q44-30 36-14z")),
      oval("#8f6c4c", 0, 3, 43, 40),
      pair(oval(CREAM, 18, -2, 21), oval(GOLD, 17, -2, 12), line("#e9d5b5", "M4 32l5 4 5-4 5 2 4-5", 2)),
      shape("#e2862a", "M0 4l7 8L0 26-7 12z"),
    ],
    eyes: [17, -2],
    mouth: null,
  },
  bear: {
    draw: [
      pair(oval("#7d4e2c", 30, -29, 14), oval("#d3a276", 30, -29, 7)),
      oval("#96613a", 0, 4, 42, 38),
      oval("#ecc9a0", 0, 20, 20, 17),
      nose(12, 8),
    ],
    eyes: [17, -5],
    mouth: 25,
  },
  hare: {
    draw: [
      pair(shape("#c9bfb2", "M4-14Q0-54 20-60Q38-48 24-10z"), shape(PINK, "M12-18Q10-44 19-51Q27-42 19-18z")),
      oval("#d9d0c4", 0, 13, 35, 31),
      pair(oval("#fff", 8, 26, 13, 12)),
      nose(18, 5, "#d9756b"),
      whiskers("#8b8074"),
    ],
    eyes: [15, 6],
    mouth: 29,
  },
  lynx: {
    draw: [
      pair(
        line(INK, "M33-42l3-13", 3.5),
        shape("#c9934e", "M8-26L33-46Q42-28 37-8z"),
        shape(CREAM, "M20-26L31-36Q35-27 33-18z"),
        shape(CREAM, "M30-6L48 14L41 17L45 30L35 28L32 44L10 32z"),
      ),
      oval("#dfab66", 0, 3, 38, 35),
      pair(line("#6b4423", "M5-26v8M15-24l-2 6M28 9l7 2M26 16l6 4", 2.5)),
      oval(CREAM, 0, 23, 16, 13),
      nose(15, 5, "#a5533f"),
    ],
    eyes: [16, -2],
    mouth: 26,
  },
  puffin: {
    draw: [
      oval("#2c3038", 0, 1, 41, 43),
      pair(oval("#fff", 17, 4, 20, 27)),
      shape("#f5bb35", "M0-6Q26 16 0 47Q-26 16 0-6"),
      shape("#e8532a", "M0 8L12 13Q15 28 0 47Q-15 28-12 13z"),
      line("#a52f14", "M-9 27l9 4 9-4", 2),
    ],
    eyes: [20, -3],
    mouth: null,
  },
  seal: {
    draw: [
      oval("#9fb0bd", 0, 3, 42, 40),
      pair(oval("#7f92a1", 20, -24, 3), oval("#7f92a1", 29, -15, 2.2), oval("#7f92a1", 10, -29, 2)),
      oval("#e8eef2", 0, 21, 22, 16),
      nose(12, 7),
      whiskers("#44515c"),
    ],
    eyes: [18, -3],
    mouth: 24,
  },
  squirrel: {
    draw: [
      shape("#9a3f1a", "M20 40Q62 30 52-14Q60-30 46-30Q28-24 30 0z"),
      pair(shape("#b84e20", "M10-20Q10-42 26-55Q25-46 32-48Q38-28 29-10z"), oval(PINK, 23, -28, 4, 8)),
      shape("#cf6229", "M0-28Q28-28 33 0Q48 40 0 42Q-48 40-33 0Q-28-28 0-28"),
      oval(CREAM, 0, 26, 25, 16),
      nose(14, 4.5),
      shape("#fff", "M-4 28h8v9h-8z"),
      line("#0004", "M-4 28v9h8v-9M0 29v8", 1),
    ],
    eyes: [15, 0],
    mouth: 23,
  },
  wolf: {
    draw: [
      pair(shape("#5d6670", "M8-26L32-54Q44-32 38-8z"), shape("#d9dde0", "M20-27L31-41Q36-30 34-20z")),
      shape(
        "#7d8791",
        "M0-33Q34-33 40-4L49 10L41 13L45 24Q22 42 0 45Q-22 42-45 24L-41 13L-49 10L-40-4Q-34-33 0-33",
      ),
      pair(shape("#eef0f1", "M-1 6Q8 6 12 12Q28 6 39 26Q20 42-1 45z"), oval("#eef0f1", 16, -4, 9, 8)),
      nose(17, 7),
    ],
    eyes: [16, -3],
    mouth: 29,
  },
  girl: {
    draw: [
      pair(oval("#d9772b", 40, 20, 9, 17), oval("#c0392b", 38, 3, 6, 4)),
      oval("#d9772b", 0, -4, 38, 37),
      head(),
      pair(shape("#d9772b", "M-1-36Q32-36 35 2Q10-6-1-24z")),
    ],
  },
  boy: {
    draw: [
      head(BROWN),
      shape(
        "#33241c",
        "M-35 4Q-42-18-28-28Q-24-42-8-39Q4-47 15-38Q32-38 32-25Q42-14 35 4Q30-16 16-15Q0-22-16-15Q-30-16-35 4",
      ),
    ],
  },
  woman: {
    draw: [
      shape("#3d2a20", "M0-42Q40-42 41 4Q48 42 26 44H-26Q-48 42-41 4Q-40-42 0-42"),
      head(TAN),
      shape("#3d2a20", "M-36 6Q-36-38 4-36Q36-34 36 6Q22-6 14-22Q-6-6-36 6"),
      pair(oval(GOLD, 35, 18, 3.5)),
    ],
  },
  man: {
    draw: [
      head(),
      shape("#8a5a34", "M-33 6Q-36 46 0 46Q36 46 33 6Q28 20 12 17H-12Q-28 20-33 6"),
      oval(FAIR, 0, 27, 12, 8),
      shape("#8a5a34", "M-34 2Q-40-38-4-39Q10-46 24-36Q40-26 34 2Q30-12 24-19Q0-12-24-20Q-30-12-34 2"),
    ],
  },
  grandma: {
    draw: [
      oval("#b9bcc4", 0, -39, 14, 12),
      oval("#cfd2d8", 0, -4, 39, 34),
      head(),
      pair(shape("#cfd2d8", "M-1-35Q32-36 35 0Q14-8-1-22z"), oval("#fff", 35, 17, 3.5)),
      glasses,
    ],
  },
  grandpa: {
    draw: [
      pair(oval("#cfd2d8", 31, -7, 9, 13)),
      head(TAN),
      shape("#566b5a", "M-35-14Q-38-42 0-42Q38-42 35-14z"),
      shape("#3f5143", "M-37-13Q0-27 37-13Q0-17-37-13"),
      glasses,
      pair(shape("#f1f2f4", "M0 15Q14 11 21 24Q8 26 0 20z")),
    ],
    mouth: 28,
  },
  viking: {
    draw: [
      pair(shape("#e9d5a8", "M26-28Q42-30 42-52Q58-22 32-12z")),
      head(),
      shape("#d9772b", "M-33 6Q-38 36 0 52Q38 36 33 6Q28 20 12 17H-12Q-28 20-33 6"),
      oval(FAIR, 0, 27, 12, 8),
      shape("#8d99a4", "M-34-12Q-32-42 0-42Q32-42 34-12z"),
      line("#5d6670", "M-34-13H34M0-41V-4", 6),
    ],
  },
  princess: {
    draw: [
      shape("#2a2420", "M0-38Q40-38 41 4Q50 42 26 44H-26Q-50 42-41 4Q-40-38 0-38"),
      head(BROWN),
      pair(shape("#2a2420", "M-1-34Q32-36 35 4Q12-6-1-22z")),
      shape(GOLD, "M-20-27L-25-50L-11-40L0-55L11-40L25-50L20-27Q0-32-20-27"),
      oval("#c0392b", 0, -38, 3.5),
    ],
  },
  nisse: {
    draw: [
      head(),
      shape("#e4e1da", "M-34 4Q-44 38 0 52Q44 38 34 4Q28 20 12 17H-12Q-28 20-34 4"),
      oval(FAIR, 0, 27, 11, 7),
      oval(PINK, 0, 12, 6.5),
      shape("#c0392b", "M-36-10Q-32-52 10-50Q38-48 46-26L32-30Q36-20 36-10Q0-22-36-10"),
      oval("#e4e1da", 46, -23, 7),
    ],
  },
  troll: {
    draw: [
      shape("#5b4a2f", "M-36 4L-46-22L-32-22L-34-44L-18-35L-10-54L2-38L16-52L20-34L38-42L33-22L46-20L36 4z"),
      pair(shape("#86a35c", "M28-4Q52-16 51-2Q46 18 30 18z")),
      oval("#9db972", 0, 7, 35, 35),
      oval("#7c9a52", 0, 11, 10, 12),
    ],
    eyes: [17, -4],
    mouth: 28,
  },
  cat: {
    draw: [
      pair(shape("#4b4f58", "M8-26L36-48Q44-26 38-4z"), shape(PINK, "M21-26L33-36Q36-26 34-17z")),
      oval("#5c616b", 0, 6, 42, 35),
      shape("#fff", "M0-8Q8 10 22 20Q22 41 0 41Q-22 41-22 20Q-8 10 0-8"),
      pair(oval("#cfe08a", 18, 0, 9)),
      nose(16, 4.5, "#d9756b"),
      whiskers("#e4e1da"),
    ],
    eyes: [18, 0],
    mouth: 26,
  },
  dog: {
    draw: [
      oval("#ecd0a0", 0, 3, 36, 38),
      oval("#c98d4e", 15, -5, 12, 14),
      pair(shape("#8a5a34", "M18-33Q50-36 50 8Q44 26 33 12Q32-16 18-33")),
      oval(CREAM, 0, 23, 19, 16),
      nose(14, 8),
    ],
    eyes: [14, -4],
    mouth: 26,
  },
};

/** The right eye, round (0, 0). */
const openEye = (size = 4.6) => [oval(INK, 0, 0, size, size * 1.15), oval("#fff", 1.3, -1.8, size / 3)];

/** @type {Record<Mood, {eye: Child, mouth: Child}>} */
const MOODS = {
  calm: { eye: openEye(), mouth: line(INK, "M-8 0q8 7 16 0", 2.6) },
  happy: {
    eye: line(INK, "M-6 2q6-10 12 0", 3.4),
    mouth: [shape("#6e1f1c", "M-10-2h20q-1 13-10 13t-10-13"), oval(PINK, 0, 7.5, 5, 3)],
  },
  sad: { eye: [openEye(), line(INK, "M-5-12q4 5 11 5", 2.2)], mouth: line(INK, "M-7 5q7-6 14 0", 2.6) },
  surprised: {
    eye: [oval("#fff", 0, 0, 7.5, 8.5), openEye(3.8), line(INK, "M-6-12q6-5 12 0", 2.2)],
    mouth: oval("#6e1f1c", 0, 4, 5, 6),
  },
  thinking: { eye: [openEye(4.2), line(INK, "M-7-4h14", 2.6)], mouth: line(INK, "M-5 4l11-2", 2.6) },
};

/**
 * @param {string} id
 * @param {Mood} [mood]
 * @returns {VNode | undefined} nothing for an id that has no face
 */
export function face(id, mood = "calm") {
  if (!Object.hasOwn(FACES, id)) return undefined;
  const { draw, eyes: [x, y] = [14, 1], mouth = 24 } = FACES[id];
  return h(
    "svg.face",
    { key: id, viewBox: "-50 -50 100 100", "aria-hidden": true },
    draw,
    pair(h("g", { key: mood, transform: `translate(${x} ${y})` }, MOODS[mood].eye)),
    mouth !== null && h("g", { transform: `translate(0 ${mouth})` }, MOODS[mood].mouth),
  );
}

const peopleNames = () => ({
  girl: tc("face", "Girl"),
  boy: tc("face", "Boy"),
  woman: tc("face", "Woman"),
  man: tc("face", "Man"),
  grandma: tc("face", "Grandma"),
  grandpa: tc("face", "Grandpa"),
  viking: tc("face", "Viking"),
  princess: tc("face", "Princess"),
  nisse: tc("face", "Gnome"),
  troll: tc("face", "Troll"),
  cat: tc("face", "Cat"),
  dog: tc("face", "Dog"),
});

/**
 * @param {string | null | undefined} chosen
 * @param {(id: string) => unknown} onchoose
 */
export const facePicker = (chosen, onchoose) =>
  h(
    ".face-picker",
    { role: "radiogroup", "aria-label": t("Your face") },
    Object.entries(peopleNames()).map(([id, name]) =>
      h(
        "label",
        { key: id },
        h("input", {
          type: "radio",
          name: "face",
          "aria-label": name,
          checked: id === chosen,
          onchange: () => onchoose(id),
        }),
        h("span.avatar.drawn", null, face(id, id === chosen ? "happy" : "calm")),
      ),
    ),
  );
