// The stickers' pictures. Each is drawn round (0, 0) in a square of 100, and cut to shape by its sticker.

import { face } from "../art/faces.js";
import { h } from "../lib/dom.js";

const [INK, CREAM, GOLD, RED, BLUE, GREEN] = [
  "#2a2420",
  "#fff8ea",
  "#f5bb35",
  "#c0392b",
  "#2a6fbd",
  "#2f8f5b",
];

/** @type {(fill: string, d: string) => VNode} */
const shape = (fill, d) => h("path", { fill, d });
/** @type {(fill: string, cx: number, cy: number, rx: number, ry?: number) => VNode} */
const oval = (fill, cx, cy, rx, ry = rx) => h("ellipse", { fill, cx, cy, rx, ry });
/** @type {(stroke: string, d: string, width?: number) => VNode} */
const line = (stroke, d, width = 2) => h("path", { fill: "none", stroke, d, "stroke-width": width });
/** @type {(x: number, y: number, scale: number, degrees: number, ...parts: Child[]) => VNode} */
const put = (x, y, scale, degrees, ...parts) =>
  h("g", { transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})` }, parts);
/** @type {(count: number, draw: (index: number) => Child) => Child} */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));
/** @type {(places: number[][], drawing: Child) => Child} each place is x, y and scale */
const scatter = (places, drawing) => places.map(([x, y, scale]) => put(x, y, scale, 0, drawing));

const sky = (/** @type {string} */ fill) => shape(fill, "M-50-50h100v100h-100z");
/** @type {(back: string, light: string) => Child} */
const rays = (back, light) => [
  sky(back),
  times(12, (ray) => put(0, 0, 1, ray * 30, shape(light, "M0 0L-10-80h20z"))),
];
/** @type {(fill: string, y: number) => VNode} */
const hill = (fill, y) => shape(fill, `M-50 ${y}q25-14 50-3t50-5V50H-50z`);
/** @type {(fill: string, y: number) => VNode} */
const waves = (fill, y) => shape(fill, `M-56 ${y}${"q7 7 14 0".repeat(8)}V50H-56z`);
/** @type {(fill: string) => Child} */
const peaks = (fill) => [
  shape(fill, "M-60 30L-33-20L-8 22L30-28L62 30z"),
  shape("#fff", "M-33-20l-8 15 6-3 3 5 3-5 4 1zM30-28l-11 15 7-2 4 6 3-7 5 1z"),
];
const spruce = (/** @type {string} */ fill) =>
  shape(fill, "M0-20L7-8H4L11 4H6L14 16H2v5h-4v-5h-12L-6 4h-5L-4-8h-3z");
const sparkle = (fill = "#fff") => shape(fill, "M0-6Q1-1 6 0Q1 1 0 6Q-1 1-6 0Q-1-1 0-6");
const stars = scatter(
  [
    [-32, -26, 0.7],
    [-14, -42, 0.45],
    [40, -4, 0.5],
    [-43, -4, 0.4],
    [10, -43, 0.35],
  ],
  sparkle(),
);
const daisy = [
  times(6, (petal) => put(0, 0, 1, petal * 60, oval("#fff", 0, -4, 2.2, 3))),
  oval(GOLD, 0, 0, 2.2),
];
const leaf = (/** @type {string} */ fill) => shape(fill, "M-6 5Q-7-6 6-6Q7 6-6 5");
const cloud = shape("#fff", "M-12 4a5 5 0 012-9a7 7 0 0113-2a6 6 0 019 11z");
const berries = [
  oval("#3b4a9c", -3, 0, 3.2),
  oval("#4c5cb8", 3, 2, 3.2),
  put(2, -5, 0.6, 0, leaf("#bfe08a")),
];

/** @type {Record<string, [coat: string, home: Child]>} */
const ANIMALS = {
  hare: [
    "#c9bfb2",
    [
      sky("#bfe6f5"),
      oval("#ffe17a", 33, -24, 11),
      hill("#a5d46a", 14),
      hill("#7dbd52", 30),
      scatter(
        [
          [-37, 14, 1.1],
          [37, 12, 1],
        ],
        daisy,
      ),
    ],
  ],
  squirrel: [
    "#b84e20",
    [
      rays("#ffe3a1", "#ffedbf"),
      hill("#e0a23c", 26),
      scatter(
        [
          [-34, -16, 1.1],
          [30, -30, 0.8],
        ],
        leaf("#d9772b"),
      ),
      scatter(
        [
          [-38, 8, 0.9],
          [-2, -42, 0.7],
        ],
        leaf(RED),
      ),
    ],
  ],
  puffin: [
    "#2c3038",
    [
      sky("#ffd9c0"),
      oval("#fff1c9", -32, 4, 13),
      scatter(
        [
          [28, -30, 0.9],
          [-26, -30, 0.6],
        ],
        cloud,
      ),
      waves("#5fb0d4", 6),
      waves("#3a8cbb", 20),
    ],
  ],
  seal: [
    "#8ea0ae",
    [
      sky("#d6f1f7"),
      shape("#fff", "M-52 14l10-30 8 8 8 22zM26 14l12-24 14 24z"),
      waves("#58bdd0", 8),
      waves("#2f9db8", 22),
    ],
  ],
  moose: [
    "#6f4526",
    [
      sky("#ffbf80"),
      oval("#ffe9a8", 0, -14, 34),
      hill("#7b9c58", 20),
      scatter(
        [
          [-39, 8, 1],
          [40, 6, 1.1],
        ],
        spruce("#35664a"),
      ),
    ],
  ],
  bear: [
    "#7d4e2c",
    [
      sky("#c4e4ee"),
      peaks("#86a8b8"),
      hill("#6fae5c", 18),
      scatter(
        [
          [-37, 18, 1.1],
          [37, 16, 1.1],
        ],
        berries,
      ),
    ],
  ],
  fox: [
    "#e2702a",
    [
      sky("#a9cdf0"),
      scatter(
        [
          [-39, 2, 1],
          [40, 0, 0.9],
        ],
        spruce("#4d8a78"),
      ),
      hill("#fff", 22),
      stars,
    ],
  ],
  lynx: ["#c9934e", [sky("#e6b4d4"), oval("#ffe6c2", 2, -30, 20), peaks("#7a6aa8"), hill("#f1ecfa", 24)]],
  wolf: [
    "#5d6670",
    [
      sky("#27406e"),
      oval("#fff3c4", 16, -16, 30),
      stars,
      scatter(
        [
          [-38, 14, 1.2],
          [40, 16, 1],
        ],
        spruce("#14233f"),
      ),
      hill("#14233f", 34),
    ],
  ],
  owl: [
    "#6d4f37",
    [
      sky("#1c2350"),
      line("#56e0b066", "M-54-2Q-30-44 0-26T54-34", 20),
      line("#c08af066", "M-54-22Q-20-56 10-40T54-48", 9),
      stars,
      hill("#141836", 30),
    ],
  ],
};

const crown = [shape(GOLD, "M-11 0l-3-15 8 6 6-10 6 10 8-6-3 15z"), oval(RED, 0, -5, 2.2)];

/** @type {(fill: string, mark: string | number, paper?: string) => Child} */
const card = (fill, mark, paper = CREAM) => [
  h("rect", { x: -13, y: -18, width: 26, height: 36, rx: 4, fill, stroke: "#0003", "stroke-width": 5 }),
  h("rect", { x: -13, y: -18, width: 26, height: 36, rx: 4, fill, stroke: CREAM, "stroke-width": 3 }),
  h("text", { y: 6, fill: paper, "font-size": 17 }, mark),
];
const numbered = (/** @type {number} */ number) =>
  card([BLUE, GREEN, RED][Math.floor((number - 1) / 4)], number);
/** @type {(mark: string, x: number, y: number) => VNode} */
const badge = (mark, x, y) =>
  put(x, y, 1, 0, oval(CREAM, 0, 0, 16), h("text", { y: 6.5, fill: INK, "font-size": 18 }, mark));
const heart = shape(RED, "M0 8C-14-2-6-12 0-4C6-12 14-2 0 8");
/** @type {(cards: Child[], degrees: number) => Child} round the origin, from which they fan out upwards */
const fan = (cards, degrees) =>
  cards.map((one, at) => put(0, 0, 1, (at - (cards.length - 1) / 2) * degrees, put(0, -40, 1, 0, one)));
const hand = fan(
  [1, 2, 3, 4, 5].map(() => card(RED, "")),
  12,
);
const target = [RED, CREAM, RED, CREAM, GOLD].map((fill, ring) => oval(fill, 0, 0, 33 - ring * 6.6));
const arrow = [line("#5a3820", "M0 0H36", 2.6), shape(BLUE, "M28 0l6-6h11l-6 6 6 6H34z")];
const barrel = [
  oval("#4a2c17", 0, 6, 25, 6),
  shape("#a8703f", "M-25 6Q0 17 25 6Q33 30 26 54H-26Q-33 30-25 6"),
  line("#0003", "M-13 11q-4 20-1 42M0 12v40M13 11q4 20 1 42", 1.4),
  line("#58626b", "M-27 16Q0 27 27 16M-29 37Q0 48 29 37", 4.5),
];

/** @type {Record<string, Child>} */
const FEATS = {
  five_stock_cards: [
    rays("#f7b733", "#ffd166"),
    put(
      0,
      42,
      0.95,
      0,
      fan(
        [BLUE, GREEN, RED, BLUE, GREEN].map((fill) => card(fill, "")),
        24,
      ),
    ),
    badge("5", 0, 24),
    scatter(
      [
        [-28, -32, 1.2],
        [0, -37, 0.9],
        [29, -31, 1.3],
      ],
      sparkle(),
    ),
  ],
  two_new_hands: [
    rays("#3aa6a0", "#55bbb3"),
    put(-4, 16, 0.85, -22, hand),
    put(4, 50, 0.85, 20, hand),
    badge("×2", -26, 25),
  ],
  one_to_twelve: [
    sky("#bfe6f5"),
    [RED, GOLD, GREEN, BLUE].map((colour, band) =>
      line(colour, `M${band * 6 - 37} 24V0a1 1 0 01${74 - band * 12} 0V24`, 6.4),
    ),
    hill("#7dbd52", 36),
    put(-26, 21, 0.95, -8, numbered(1)),
    put(26, 21, 0.95, 8, numbered(12)),
  ],
  skipbo_comeback: [
    sky("#27406e"),
    stars,
    put(
      5,
      -5,
      1.1,
      40,
      shape("#f0762b", "M-10 18Q-12 36 0 52Q12 36 10 18z"),
      shape(GOLD, "M-6 18Q-6 30 0 38Q6 30 6 18z"),
      shape(RED, "M-14-17Q-10-30 0-38Q10-30 14-17zM-13 2L-24 22L-12 18zM13 2L24 22L12 18z"),
      card(BLUE, ""),
      sparkle(GOLD),
    ),
  ],
  last_ring_card: [
    rays("#1f6450", "#277560"),
    times(16, (place) => put(0, 0, 1, place * 22.5, oval("#fff8ea66", 0, -39, 3, 4.5))),
    put(0, 0, 1.35, 10, card(CREAM, ""), heart),
    scatter(
      [
        [-22, -20, 1.5],
        [24, 20, 1.2],
      ],
      sparkle(GOLD),
    ),
  ],
  three_direct_hits: [
    rays("#a9cdf0", "#c4def7"),
    put(
      -5,
      5,
      1,
      0,
      target,
      [-72, -42, -12].map((degrees) => put(0, 0, 1, degrees, put(2, 0, 1, 0, arrow))),
    ),
  ],
  skittunnan_comeback: [
    rays("#ff9d6b", "#ffb88a"),
    put(0, 4, 1, 0, barrel[0], put(0, -15, 0.56, -6, face("troll", "happy")?.children), barrel.slice(1)),
    scatter(
      [
        [-34, -22, 1.3],
        [34, -28, 1],
      ],
      sparkle(),
    ),
  ],
};

/** @param {string} id an animal's or a feat's */
export function picture(id) {
  const [coat, home] = ANIMALS[id] ?? [];
  const animal = coat && [
    home,
    oval(coat, 0, 52, 24, 28),
    oval("#fff8eacc", 0, 54, 13, 19),
    put(0, 4, 0.66, -5, face(id, "happy")?.children, id === "owl" && put(0, -33, 1.5, 0, crown)),
  ];
  return h("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, animal || FEATS[id]);
}
