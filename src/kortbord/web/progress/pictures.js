// The stickers' pictures. Each is drawn round (0, 0) in a square of 100, and cut to shape by its sticker.

import { face, line, oval, shape } from "../art/faces.js";
import { h } from "../lib/dom.js";

const [INK, CREAM, GOLD] = ["#2a2420", "#fff8ea", "#f5bb35"];
const [RED, BLUE, GREEN] = ["#c0392b", "#2a6fbd", "#2f8f5b"];

/** @type {(x: number, y: number, scale: number, degrees: number, ...parts: Child[]) => VNode} */
const put = (x, y, scale, degrees, ...parts) =>
  h("g", { transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})` }, parts);
/** @type {(count: number, part: Child) => Child} copies of it, evenly round the origin */
const round = (count, part) =>
  Array.from({ length: count }, (_, at) => put(0, 0, 1, (360 * at) / count, part));
/** @type {(...parts: Child[]) => (x: number, y: number, scale?: number) => VNode} a thing to put in many places */
const stamp =
  (...parts) =>
  (x, y, scale = 1) =>
    put(x, y, scale, 0, parts);

const sky = (/** @type {string} */ fill) => shape(fill, "M-50-50h100v100h-100z");
/** @type {(back: string, light: string) => Child} */
const rays = (back, light) => [sky(back), round(12, shape(light, "M0 0L-10-80h20z"))];
/** @type {(fill: string, y: number) => VNode} */
const hill = (fill, y) => shape(fill, `M-50 ${y}q25-14 50-3t50-5V50H-50z`);
/** @type {(fill: string, y: number) => VNode} */
const waves = (fill, y) => shape(fill, `M-56 ${y}${"q7 7 14 0".repeat(8)}V50H-56z`);
const peaks = (/** @type {string} */ fill) => [
  shape(fill, "M-60 30L-33-20L-8 22L30-28L62 30z"),
  shape("#fff", "M-33-20l-8 15 6-3 3 5 3-5 4 1zM30-28l-11 15 7-2 4 6 3-7 5 1z"),
];
const spruce = stamp(shape("#27594a", "M0-20L7-8H4L11 4H6L14 16H2v5h-4v-5h-12L-6 4h-5L-4-8h-3z"));
const star = stamp(shape("#fff", "M0-6Q1-1 6 0Q1 1 0 6Q-1 1-6 0Q-1-1 0-6"));
const stars = [star(-32, -26, 0.7), star(-14, -42, 0.5), star(40, -4, 0.5), star(-43, -4, 0.4)];
const daisy = stamp(round(6, oval("#fff", 0, -4, 2.2, 3)), oval(GOLD, 0, 0, 2.2));
const leaf = stamp(shape("#d2561f", "M-6 5Q-7-6 6-6Q7 6-6 5"));
const cloud = stamp(shape("#fff", "M-12 4a5 5 0 012-9a7 7 0 0113-2a6 6 0 019 11z"));
const berries = stamp(oval("#3b4a9c", -3, 0, 3.4), oval("#4c5cb8", 3, 2, 3.4), oval("#3b4a9c", 1, -4, 3));
const icebergs = shape("#fff", "M-52 14l10-30 8 8 8 22zM26 14l12-24 14 24z");
const aurora = [
  line("#56e0b066", "M-54-2Q-30-44 0-26T54-34", 20),
  line("#c08af066", "M-54-22Q-20-56 10-40T54-48", 9),
];
const crown = [shape(GOLD, "M-11 0l-3-15 8 6 6-10 6 10 8-6-3 15z"), oval(RED, 0, -5, 2.2)];

/** @type {Record<string, [coat: string, ...home: Child[]]>} */
const ANIMALS = {
  hare: [
    "#c9bfb2",
    sky("#bfe6f5"),
    oval(GOLD, 33, -24, 11),
    hill("#94cb60", 14),
    daisy(-37, 16),
    daisy(37, 14),
  ],
  squirrel: ["#b84e20", rays("#ffe3a1", "#ffedbf"), hill("#e0a23c", 26), leaf(-34, -16), leaf(30, -30)],
  puffin: ["#2c3038", sky("#ffd9c0"), cloud(28, -28), cloud(-30, -24, 0.7), waves("#4fa3cc", 10)],
  seal: ["#8ea0ae", sky("#d6f1f7"), icebergs, waves("#58bdd0", 8), waves("#2f9db8", 22)],
  moose: ["#6f4526", rays("#ffbf80", "#ffd9a0"), hill("#7b9c58", 20), spruce(-39, 8), spruce(40, 6)],
  bear: ["#7d4e2c", sky("#c4e4ee"), peaks("#86a8b8"), hill("#6fae5c", 18), berries(-37, 20), berries(37, 18)],
  fox: ["#e2702a", sky("#a9cdf0"), spruce(-39, 2), spruce(40, 0), hill("#fff", 22), stars],
  lynx: ["#c9934e", sky("#e6b4d4"), oval("#ffe6c2", 2, -30, 20), peaks("#7a6aa8"), hill("#f1ecfa", 24)],
  wolf: [
    "#5d6670",
    sky("#27406e"),
    oval("#fff3c4", 16, -16, 30),
    stars,
    spruce(-38, 14),
    hill("#14233f", 30),
  ],
  owl: ["#6d4f37", sky("#1c2350"), aurora, stars, hill("#141836", 30)],
};

const OUTLINE = "M-9-18h18q4 0 4 4v28q0 4-4 4h-18q-4 0-4-4v-28q0-4 4-4z";
/** @type {(fill: string, mark?: string) => Child} */
const card = (fill, mark) => [
  line("#0003", OUTLINE, 5),
  shape(fill, OUTLINE),
  line(CREAM, OUTLINE, 3),
  h("text", { y: 6, fill: CREAM, "font-size": 16 }, mark),
];
/** @type {(fills: string[], degrees: number) => Child} five cards that fan out upwards from the origin */
const fan = (fills, degrees) =>
  fills.map((fill, at) => put(0, 0, 1, (at - 2) * degrees, put(0, -40, 1, 0, card(fill))));
/** @type {(mark: string, x: number, y: number) => VNode} */
const badge = (mark, x, y) =>
  put(x, y, 1, 0, oval(CREAM, 0, 0, 16), h("text", { y: 6.5, fill: INK, "font-size": 18 }, mark));
const hand = fan(Array(5).fill(RED), 12);
const heart = shape(RED, "M0 8C-14-2-6-12 0-4C6-12 14-2 0 8");
const rainbow = [RED, GOLD, GREEN, BLUE].map((colour, band) =>
  line(colour, `M${band * 6 - 37} 24V0a1 1 0 01${74 - band * 12} 0V24`, 6.4),
);
const rocket = [
  shape("#f0762b", "M-10 18Q-12 36 0 52Q12 36 10 18z"),
  shape(GOLD, "M-6 18Q-6 30 0 38Q6 30 6 18z"),
  shape(RED, "M-14-17Q-10-30 0-38Q10-30 14-17zM-13 2L-24 22L-12 18zM13 2L24 22L12 18z"),
  card(BLUE),
  star(0, 0),
];
const target = [RED, CREAM, RED, CREAM, GOLD].map((fill, ring) => oval(fill, -5, 5, 33 - ring * 6.6));
const arrow = [line("#5a3820", "M2 0H38", 2.6), shape(BLUE, "M30 0l6-6h11l-6 6 6 6H36z")];
const trollInBarrel = [
  oval("#4a2c17", 0, 10, 25, 6),
  put(0, -11, 0.56, -6, face("troll", "happy")?.children),
  shape("#a8703f", "M-25 10Q0 21 25 10Q33 34 26 58H-26Q-33 34-25 10"),
  line("#0003", "M-13 15q-4 20-1 42M0 16v40M13 15q4 20 1 42", 1.4),
  line("#58626b", "M-27 20Q0 31 27 20M-29 41Q0 52 29 41", 4.5),
];

/** @type {Record<string, Child>} */
const FEATS = {
  five_stock_cards: [
    rays("#f7b733", "#ffd166"),
    put(0, 38, 0.95, 0, fan([BLUE, GREEN, RED, BLUE, GREEN], 24)),
    [badge("5", 0, 24), star(-28, -32, 1.2), star(29, -31, 1.3)],
  ],
  two_new_hands: [
    rays("#3aa6a0", "#55bbb3"),
    [put(-4, 16, 0.85, -22, hand), put(4, 50, 0.85, 20, hand), badge("×2", -26, 25)],
  ],
  one_to_twelve: [
    [sky("#bfe6f5"), rainbow, hill("#7dbd52", 36)],
    [put(-26, 21, 1, -8, card(BLUE, "1")), put(26, 21, 1, 8, card(RED, "12"))],
  ],
  skipbo_comeback: [sky("#27406e"), stars, put(5, -5, 1.1, 40, rocket)],
  last_ring_card: [
    [rays("#1f6450", "#277560"), round(16, oval("#fff8ea66", 0, -39, 3, 4.5))],
    [put(0, 0, 1.35, 10, card(CREAM), heart), star(-24, -20, 1.4), star(25, 20)],
  ],
  three_direct_hits: [
    rays("#a9cdf0", "#c4def7"),
    target,
    [-72, -42, -12].map((way) => put(-5, 5, 1, way, arrow)),
  ],
  skittunnan_comeback: [rays("#ff9d6b", "#ffb88a"), trollInBarrel, star(-34, -22, 1.3), star(34, -28)],
};

/** @param {string} id an animal's or a feat's */
export function picture(id) {
  const [coat, ...home] = ANIMALS[id] ?? [];
  const animal = coat && [
    home,
    oval(coat, 0, 52, 24, 28),
    oval("#fff8eacc", 0, 54, 13, 19),
    put(0, 4, 0.66, -5, face(id, "happy")?.children, id === "owl" && put(0, -33, 1.5, 0, crown)),
  ];
  return h("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, animal || FEATS[id]);
}
