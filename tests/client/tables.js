// States as a host sends them, for a Skip-Bo table, and the page's own state on top of them.

// The game's words need a language, which the server puts into the module that it sends.
globalThis.languages = { en: { name: "English", forms: "10" } };
globalThis.navigator ??= { languages: [] };
const { predict } = await import("../../src/kortbord/web/skipbo/predict.js");
const { momentOf } = await import("../../src/kortbord/web/skipbo/moments.js");
const { createState } = await import("../../src/kortbord/web/table/state.js");

export const GAME = { play: { predict, momentOf } };
export const START = 1_000_000;
/** Each seat's hand is its own, so that a test can tell whose is shown. */
export const HANDS = [
  [1, 2, 7],
  [1, 2, 8],
  [1, 2, 9],
];
export const NAMES = ["Åse", "Ola", "Kari"];

const viewOf = (seat, turn) => ({
  seat,
  turn,
  rules: {},
  hand: HANDS[seat] ?? [],
  build: [[], [], [], []],
  completed: [],
  seats: HANDS.map(() => ({ stock: 9, stock_top: 12, hand: 3, discards: [[], [], [], []] })),
});

/** `held` are the seats whose players the device has. A player's id is their name. */
export function hostState({ held = [0], turn = 0, seq = 1, rev = seq, log = [], table, you, ...more } = {}) {
  const seat = held.includes(turn) ? turn : (held[0] ?? null);
  const players = held.map((one) => ({ id: NAMES[one], seat: one, unseen: you?.unseen ?? null }));
  return {
    seq,
    rev,
    log,
    result: null,
    view: viewOf(seat, turn),
    ...(held.length > 1 && { views: Object.fromEntries(held.map((one) => [one, viewOf(one, turn)])) }),
    legal: seat === turn ? ["h1-b1", ...HANDS[turn].map((card) => `h${card}-d1`)] : [],
    you: held.length ? { seat, players, host: held.includes(0), undo: null, ...you } : null,
    table: {
      phase: "playing",
      game_number: 1,
      result_id: null,
      pace: "normal",
      settings: {},
      notices: [],
      asking: [],
      seats: NAMES.map((name) => ({ name: { en: name }, bot: null, people: [{ id: name, name }] })),
      ...table,
    },
    ...more,
  };
}

/** The page as it is when it has just been opened. */
export const opened = (first, kept, game = GAME) =>
  createState(hostState(first), game, { queue: [], here: [], ...kept }, START);

export const discard = (seq, seat) => ({ seq, seat, kind: "discard", move: "h2-d1", ends_turn: true });
export const build = (seq, seat) => ({ seq, seat, kind: "build", move: "h1-b1", number: 1 });
