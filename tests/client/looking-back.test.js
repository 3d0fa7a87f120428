// Where a replay opens, and what puzzles and the coach's assessments add up to.

import assert from "node:assert/strict";
import { test } from "node:test";
import "./tables.js";
import { dateOf, isDate, later } from "../../src/kortbord/web/lib/dates.js";
import { commonestKinds, goodShare, rise } from "../../src/kortbord/web/progress/figures.js";
import { merged, newsIn, streak } from "../../src/kortbord/web/puzzle/days.js";
import { decisiveTurn } from "../../src/kortbord/web/replay/turns.js";

/** Each is the cards left after a turn of one move. */
const recorded = (teams, ...lefts) => ({
  teams,
  frames: lefts.map((left, at) => ({
    left,
    event: at ? { seat: (at - 1) % left.length, ends_turn: true } : null,
  })),
});

test("a replay opens on the winner's biggest turn, though not on the first ones", () => {
  const game = recorded([[0], [1]], [12, 9], [6, 9], [6, 4], [2, 4], [2, 3], [0, 3]);
  assert.deepEqual(decisiveTurn(game), { start: 2, gainer: 0 });
});

test("another's heap of cards is a gain too, and a partner is named for their own turn", () => {
  assert.deepEqual(decisiveTurn(recorded([[0], [1]], [0, 0], [1, 0], [1, 9], [0, 9])), {
    start: 1,
    gainer: 0,
  });
  const pairs = recorded(
    [
      [0, 2],
      [1, 3],
    ],
    [1, 5, 5, 5],
    [0, 5, 5, 5],
    [0, 4, 5, 5],
    [0, 4, 0, 5],
  );
  assert.deepEqual(decisiveTurn(pairs), { start: 2, gainer: 2 });
  assert.equal(decisiveTurn(recorded([[0], [1]], [5, 5])), undefined);
});

test("dates follow the device's calendar, and only real ones are taken from an address", () => {
  assert.equal(dateOf(new Date(2026, 11, 31, 23, 59)), "2026-12-31");
  assert.equal(later("2028-03-01", -1), "2028-02-29");
  assert.deepEqual(["2026-12-24", "2026-02-30", "2026-13-01", "x", null].map(isDate), [
    true,
    false,
    false,
    false,
    false,
  ]);
});

test("a streak lasts until today is over, counts only solved daily puzzles, and a gap can be filled", () => {
  const days = {
    "2026-12-22": { hard: "solved" },
    "2026-12-23": { easy: "shown", "game.4": "solved" },
    "2026-12-24": { easy: "solved" },
  };
  assert.deepEqual(
    ["2026-12-24", "2026-12-25", "2026-12-26"].map((date) => streak(days, date)),
    [1, 1, 0],
  );
  assert.equal(streak(merged(days, { "2026-12-23": { middle: "solved" } }), "2026-12-25"), 3);
});

test("the first outcome stands, and only what the host lacks is sent", () => {
  const [host, here] = [{ a: { easy: "shown" } }, { a: { easy: "solved" }, b: { easy: "solved" } }];
  assert.deepEqual(merged(host, here), { a: { easy: "shown" }, b: { easy: "solved" } });
  assert.deepEqual(newsIn(here, host), { b: { easy: "solved" } });
});

const game = (good, judged = 10, kinds = {}) => ({
  good_turns: good,
  judged_turns: judged,
  kinds: Object.entries(kinds).map(([kind, times]) => ({ kind, times })),
});

test("a share is of all turns, and only a clear rise over enough games is spoken of", () => {
  assert.equal(goodShare([game(1, 1), game(1, 3)]), 0.5);
  assert.equal(goodShare([game(0, 0)]), null);
  const better = [7, 7, 7, 5, 5, 5].map((good) => game(good));
  assert.deepEqual(rise(better), { before: 0.5, now: 0.7 });
  assert.equal(rise(better.slice(1)), null);
  assert.equal(rise(better.reverse()), null);
});

test("kinds of mistake are added over the games", () => {
  const games = [game(0, 9, { other: 9, a: 1, b: 3 }), game(0, 9, { a: 4, c: 2, d: 1 })];
  assert.deepEqual(
    commonestKinds(games).map(({ kind, times }) => `${kind}${times}`),
    ["a5", "b3", "c2"],
  );
});
