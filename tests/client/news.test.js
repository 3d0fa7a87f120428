// What the page makes of the host's news, and of time passing.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as derived from "../../src/kortbord/web/table/derived.js";
import * as changes from "../../src/kortbord/web/table/state.js";
import { build, discard, GAME, hostState, opened, START } from "./tables.js";

const { nextDeadline, offeredMoves, screenOf, shownView } = derived;
const { leaveResult, loseContact, passTime, receive, showRound } = changes;

const seqs = (events) => events.map(({ seq }) => seq);
const OVER = {
  seq: 2,
  result: { winners: [1] },
  table: { phase: "over", result_id: "first" },
  you: { unseen: "first" },
};
const NEXT = { seq: 3, table: { game_number: 2, result_id: "first" }, you: { unseen: "first" } };

test("a state that was overtaken changes nothing but fills the gap in the log", () => {
  const state = opened();
  receive(state, hostState({ turn: 2, seq: 3, log: [discard(3, 1)] }), GAME);
  receive(state, hostState({ turn: 1, seq: 2, log: [discard(2, 0)] }), GAME);
  assert.deepEqual([state.view.turn, seqs(state.log), seqs(state.cues.events)], [2, [2, 3], [3]]);
});

test("a server that was restored to lower numbers is believed when it is asked", () => {
  const state = opened({ seq: 9, log: [build(9, 0)] });
  receive(state, hostState({ seq: 4, log: [build(4, 0)] }), GAME, true);
  assert.deepEqual([state.seq, seqs(state.log)], [4, [4]]);
});

test("the same state again brings contact back, and shows nothing twice", () => {
  const state = opened();
  const next = hostState({ seq: 2, log: [build(2, 0)], table: { notices: [{ id: 1, text: { en: "Hi" } }] } });
  receive(state, next, GAME);
  loseContact(state);
  receive(state, next, GAME);
  assert.deepEqual([state.offlineSince, seqs(state.cues.events)], [null, [2]]);
  assert.deepEqual(state.cues.notices, [{ en: "Hi" }]);
});

test("a hint lasts until the game moves", () => {
  const state = Object.assign(opened(), { advice: { move: "h1-b1" } });
  receive(state, hostState({ rev: 2 }), GAME);
  assert.ok(state.advice);
  receive(state, hostState({ seq: 2, rev: 3 }), GAME);
  assert.equal(state.advice, null);
});

test("the deal is shown only to whoever comes before the first move", () => {
  assert.deepEqual([opened().cues.deal, opened({ log: [build(1, 0)] }).cues.deal], [true, false]);
});

test("the last card is seen before the result", () => {
  const state = opened({ log: [build(1, 0)] });
  receive(state, hostState(OVER), GAME);
  assert.equal(screenOf(state), "board");
  passTime(state, nextDeadline(state));
  assert.deepEqual([screenOf(state), nextDeadline(state)], ["result", Infinity]);
});

test("a result stays when somebody else deals, until it is left here", () => {
  const state = opened(OVER);
  receive(state, hostState(NEXT), GAME);
  receive(state, hostState({ ...NEXT, rev: 4 }), GAME);
  assert.deepEqual([screenOf(state), state.missed.result], ["missed", OVER.result]);
  leaveResult(state, "first");
  receive(state, hostState({ ...NEXT, rev: 5 }), GAME);
  assert.deepEqual([screenOf(state), state.missed], ["board", null]);
});

test("a result that is left on the player's other device goes here too", () => {
  const state = opened(OVER);
  receive(state, hostState(NEXT), GAME);
  receive(state, hostState({ ...NEXT, rev: 4, you: {} }), GAME);
  assert.deepEqual([screenOf(state), state.missed], ["board", null]);
});

test("the last round is played again step by step, with no move on offer, and then the game is back", () => {
  const state = opened({ log: [discard(1, 2)] });
  const views = [1, 1, 2].map((turn) => hostState({ turn }).view);
  const events = [null, build(7, 1), discard(8, 1)];
  showRound(
    state,
    views.map((view, index) => ({ view, event: events[index] })),
  );
  for (const view of views) {
    assert.equal(shownView(state), view);
    assert.deepEqual(offeredMoves(state), []);
    passTime(state, nextDeadline(state));
  }
  assert.deepEqual([seqs(state.cues.events), offeredMoves(state)], [[7, 8], state.legal]);
});

test("a request for a seat ends with a seat, or with being told no", () => {
  const asking = { held: [], table: { asking: [{ id: "Åse" }] } };
  for (const [held, wasTurnedAway] of [
    [[], true],
    [[0], false],
  ]) {
    const state = opened(asking, { here: ["Åse"] });
    receive(state, hostState({ held, rev: 2 }), GAME);
    assert.equal(state.wasTurnedAway, wasTurnedAway);
  }
});

test("a long silence is noticed without any news", () => {
  const state = opened({ log: [build(1, 0)] });
  loseContact(state);
  passTime(state, START + 30_000);
  loseContact(state);
  assert.equal(derived.isLongSilence(state), false);
  passTime(state, nextDeadline(state));
  assert.deepEqual([state.now, derived.isLongSilence(state)], [START + 60_000, true]);
});
