// A move is shown at once, and is neither lost nor made twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as derived from "../../src/kortbord/web/table/derived.js";
import * as moves from "../../src/kortbord/web/table/moves.js";
import { loseContact, passTime, receive } from "../../src/kortbord/web/table/state.js";
import { build, GAME, hostState, opened, START } from "./tables.js";

const { canUndo, isHolding, isUnsaved, nextDeadline, nextToSend, offeredMoves, shownView } = derived;
const { giveUp, markSent, markStored, play, playAuto, undo } = moves;

const queued = (state) => state.queue.map(({ seq, move }) => [seq, move]);

/** The host's state after seat 0 has built its 1. */
function afterBuild() {
  const first = hostState();
  const { view, legal } = GAME.play.predict(first.view, first.legal, "h1-b1");
  return hostState({ seq: 2, view, legal, log: [build(2, 0)], you: { undo: 0 } });
}

test("moves show before the host answers, never jump back, and fly once", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  play(state, "h2-b1", "b");
  assert.deepEqual(queued(state), [
    [1, "h1-b1"],
    [2, "h2-b1"],
  ]);
  markSent(state, "a");
  // The subscription tells of the first move before its answer comes.
  receive(state, afterBuild(), GAME);
  assert.deepEqual(shownView(state).build[0], [1, 2]);
  markStored(state, "a");
  assert.deepEqual(shownView(state).build[0], [1, 2]);
  assert.equal(nextToSend(state).key, "b");
  assert.deepEqual(
    state.cues.events.map(({ move }) => move),
    ["h1-b1", "h2-b1"],
  );
});

test("a move that is not on offer is not queued", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  play(state, "h1-b1", "b");
  assert.deepEqual(queued(state), [[1, "h1-b1"]]);
});

test("a discard can be taken back while it waits, and otherwise goes by itself", () => {
  const state = opened({ log: [build(1, 2)] });
  play(state, "h7-d1", "a");
  assert.deepEqual([isHolding(state), nextToSend(state), offeredMoves(state)], [true, null, []]);
  undo(state, "b");
  assert.deepEqual([state.queue, shownView(state).hand], [[], [1, 2, 7]]);

  play(state, "h2-d1", "c");
  assert.equal(nextDeadline(state), START + 2200);
  passTime(state, nextDeadline(state));
  assert.deepEqual([isHolding(state), nextToSend(state).key], [false, "c"]);
  markSent(state, "c");
  assert.equal(canUndo(state), false);
});

test("with no contact, moves wait, are marked, can be undone, and outlast a reload", () => {
  const state = opened();
  loseContact(state);
  play(state, "h1-b1", "a");
  play(state, "h2-b1", "b");
  undo(state, "c");
  assert.deepEqual([isUnsaved(state), nextToSend(state)], [true, null]);

  const reloaded = opened({}, { queue: JSON.parse(JSON.stringify(state.queue)) });
  assert.deepEqual(shownView(reloaded).build[0], [1]);
  assert.deepEqual([queued(reloaded), nextToSend(reloaded).key], [[[1, "h1-b1"]], "a"]);
});

test("moves that release 7510220 left in the browser are sent", () => {
  const event = { seat: 0, move: "h7-d1", kind: "discard", ends_turn: true };
  const left = { move: "h7-d1", key: "a", seq: 1, seat: 0, event, final: true, waiting: true };
  assert.equal(nextToSend(opened({}, { queue: [left] })).key, "a");
});

test("a move that may have reached the host is taken back by a move of its own", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  markSent(state, "a");
  undo(state, "b");
  undo(state, "c");
  assert.deepEqual(queued(state), [
    [1, "h1-b1"],
    [2, "undo"],
  ]);
  assert.deepEqual(shownView(state).build[0], []);
});

test("an answer that is slow marks the move as not saved, counted from the first try", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  markSent(state, "a");
  passTime(state, START + 900);
  markSent(state, "a");
  assert.equal(isUnsaved(state), false);
  passTime(state, nextDeadline(state));
  assert.deepEqual([state.now, isUnsaved(state)], [START + 1000, true]);
});

test("a refused move takes with it all that was built on it, once", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  play(state, "h2-b1", "b");
  assert.deepEqual([giveUp(state, "a"), giveUp(state, "a"), shownView(state).build[0]], [2, 0, []]);
});

test("a move that was made after the winning one goes without a word", () => {
  const state = opened();
  play(state, "h1-b1", "a");
  play(state, "h2-b1", "b");
  receive(state, { ...afterBuild(), legal: [], result: { winners: [0] } }, GAME);
  assert.deepEqual(queued(state), [[1, "h1-b1"]]);
});

/** As at Skittunnan's ring: only the host knows what a move turns up. */
const BLIND = {
  play: {
    ...GAME.play,
    predict: (view) => ({ view, legal: [], event: null, final: true }),
    auto: { move: (legal) => legal[0] ?? null },
  },
};

test("taps do not pile up behind a move whose outcome only the host knows", () => {
  const state = opened({}, {}, BLIND);
  loseContact(state);
  for (const move of state.legal) play(state, move, move);
  assert.deepEqual([queued(state), derived.waitsForHost(state)], [[[1, "h1-b1"]], true]);
});

test("the game's helper pauses before each move, makes one at a time, and stops with the game", () => {
  const state = Object.assign(opened({ log: [build(1, 2)] }, {}, BLIND), { auto: true });
  playAuto(state, "a");
  assert.deepEqual(state.queue, []);
  for (const key of "bc") {
    passTime(state, state.now + 650);
    playAuto(state, key);
  }
  assert.deepEqual(queued(state), [[1, "h1-b1"]]);
  receive(state, hostState({ seq: 9, table: { game_number: 2 } }), BLIND);
  assert.equal(state.auto, false);
});
