// Whose hand shows, and whether it is covered.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as derived from "../../src/kortbord/web/table/derived.js";
import { play, release } from "../../src/kortbord/web/table/moves.js";
import { loseContact, passTime, receive, uncover } from "../../src/kortbord/web/table/state.js";
import { discard, GAME, HANDS, hostState, NAMES, opened, START } from "./tables.js";

const { isCovered, offeredMoves, seatToMove, shownView } = derived;

function liftCover(state) {
  passTime(state, state.now + 1000);
  uncover(state);
}

function assertGetsHand(state, seat) {
  assert.equal(seatToMove(state), seat);
  assert.equal(isCovered(state), true);
  assert.deepEqual(offeredMoves(state), []);
  liftCover(state);
  assert.equal(isCovered(state), false);
  assert.deepEqual(shownView(state).hand, HANDS[seat]);
  assert.ok(offeredMoves(state).includes(`h${HANDS[seat][2]}-d1`));
}

for (const held of [
  [0, 1],
  [1, 2],
  [0, 2],
  [0, 1, 2],
]) {
  for (const turn of held) {
    test(`seats ${held} on one device: seat ${turn} gets its hand when the page opens`, () => {
      assertGetsHand(opened({ held, turn }), turn);
    });

    test(`seats ${held} on one device: seat ${turn} gets its hand when it starts another game`, () => {
      const state = opened({ held, turn });
      liftCover(state);
      receive(state, hostState({ held, turn, seq: 9, table: { game_number: 2 } }), { ...GAME });
      assertGetsHand(state, turn);
    });
  }
}

test("each turn is covered anew", () => {
  const state = opened({ held: [0, 1] });
  assertGetsHand(state, 0);
  receive(state, hostState({ held: [0, 1], turn: 1, seq: 2, log: [discard(2, 0)] }), GAME);
  assertGetsHand(state, 1);
  receive(state, hostState({ held: [0, 1], turn: 2, seq: 3, log: [discard(3, 1)] }), GAME);
  assert.deepEqual([isCovered(state), seatToMove(state)], [true, null]);
  receive(state, hostState({ held: [0, 1], turn: 0, seq: 4, log: [discard(4, 2)] }), GAME);
  assertGetsHand(state, 0);
});

test("the tap that ended a turn cannot also lift the next cover", () => {
  const state = opened({ held: [0, 1] });
  receive(state, hostState({ held: [0, 1], turn: 1, seq: 2 }), GAME);
  passTime(state, START + 300);
  uncover(state);
  assert.equal(isCovered(state), true);
});

test("a turn that has ended is covered before the host has it", () => {
  const state = opened({ held: [0, 1] });
  liftCover(state);
  loseContact(state);
  play(state, "h7-d1", "key");
  assert.equal(isCovered(state), false);
  release(state);
  assert.deepEqual([isCovered(state), seatToMove(state)], [true, null]);
});

test("when the others leave the device, the last hand does not lie open before them", () => {
  const state = opened({ held: [0, 1] });
  liftCover(state);
  receive(state, hostState({ held: [1], rev: 2 }), GAME);
  assert.equal(isCovered(state), true);
  receive(state, hostState({ held: [1], turn: 1, seq: 2, rev: 3 }), GAME);
  assertGetsHand(state, 1);
  receive(state, hostState({ held: [1], turn: 2, seq: 3, rev: 4 }), GAME);
  assert.equal(isCovered(state), false);
});

test("with open hands there is no cover, and the next hand here shows while others play", () => {
  const table = { settings: { open_hands: true } };
  const state = opened({ held: [0, 2], turn: 1, table });
  assert.deepEqual([isCovered(state), shownView(state).hand], [false, HANDS[2]]);
  assert.deepEqual(offeredMoves(state), []);
});

test("a tablet that also holds a player who is on her own phone never shows her hand", () => {
  const state = opened({ held: [0, 1], turn: 0, you: { undo: 0 } }, { here: [NAMES[1]] });
  assert.deepEqual(shownView(state).hand, HANDS[1]);
  assert.deepEqual([isCovered(state), seatToMove(state), derived.canUndo(state)], [false, null, false]);
  assert.deepEqual(offeredMoves(state), []);
});

test("if those who played here have left, the device's other players get their hands", () => {
  assertGetsHand(opened({ held: [0, 1], turn: 1 }, { here: [NAMES[2]] }), 1);
});

test("a spectator has no hand, no cover and no move", () => {
  const state = opened({ held: [] });
  assert.deepEqual([shownView(state).hand, isCovered(state), offeredMoves(state)], [[], false, []]);
});
