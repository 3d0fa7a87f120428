// The start page's reasoning: the path, the usual game, an earlier browser's values, and how a table stands.

import assert from "node:assert/strict";
import { test } from "node:test";

import "./tables.js";

const web = (path) => import(`../../src/kortbord/web/${path}`);
const { dateName } = await web("lib/dates.js");
const { ANIMALS, opponentOf } = await web("people/animals.js");
const earlier = await web("people/earlier-values.js");
const { standing } = await web("start/standing.js");
const { tableFor, usualOf, withUsual } = await web("start/usual.js");

test("a new player meets the hare with a short stock", () => {
  const { seats, rules } = tableFor("skipbo", usualOf(null, "skipbo"), []);
  assert.deepEqual([seats, rules], [["human", "bot:hare"], { stock: 10 }]);
  assert.deepEqual(usualOf(null, "skittunnan").rules, {});
});

test("a win leads on to the next animal that is not beaten, up to the owl", () => {
  assert.equal(opponentOf({ animal: "hare" }, ["hare", "squirrel", "fox"]), "puffin");
  assert.equal(opponentOf({ animal: "fox" }, []), "fox");
  assert.equal(opponentOf({ animal: "fox" }, ["fox"]), "lynx");
  assert.equal(opponentOf({ animal: "hare" }, ANIMALS), "owl");
});

test("an old friend who is chosen again stays", () => {
  assert.equal(opponentOf({ animal: "hare", stays: true }, ["hare"]), "hare");
});

test("more opponents are different animals, the weaker first", () => {
  const seats = (animal, bots) => tableFor("skipbo", { animal, bots, rules: {} }, []).seats.slice(1);
  assert.deepEqual(seats("puffin", 3), ["bot:puffin", "bot:squirrel", "bot:hare"]);
  assert.equal(new Set(seats("squirrel", 9)).size, 9);
});

test("a change keeps the rest of the usual game, and the other game's", () => {
  const skittunnan = { bots: 3, animal: "owl", rules: {} };
  const player = { settings: { usual: { skittunnan } } };
  player.settings = withUsual(player, "skipbo", { bots: 3, rules: { partners: true } });
  assert.deepEqual(player.settings.usual.skipbo.rules, { stock: 10, partners: true });
  assert.deepEqual(withUsual(player, "skipbo", { rules: { stock: null } }).usual, {
    skittunnan,
    skipbo: { bots: 3, animal: "hare", rules: { partners: true }, settings: {} },
  });
});

test("an earlier usual game keeps its bots' strength, but not a family's stocks", () => {
  const kept = {
    level: "expert",
    "usual.skipbo": { bots: 2, level: "normal", rules: { stock: [30, 10, 10] } },
  };
  assert.deepEqual(JSON.parse(JSON.stringify(earlier.usualOf(kept, ["skipbo", "skittunnan"]))), {
    skipbo: { bots: 2, animal: "fox", rules: {} },
    skittunnan: { bots: 1, animal: "owl", rules: {} },
  });
});

test("earlier tallies add up, and a streak runs on from table to table", () => {
  const kind = { game: "skipbo", level: "casual" };
  const at = (time, played, won, streak) => ({ at: time, tallies: [{ ...kind, played, won, streak }] });
  const sum = earlier.sumOf({ C: at("3", 1, 1, 1), A: at("1", 5, 5, 5), B: at("2", 3, 2, 2) });
  assert.deepEqual(sum, [{ ...kind, played: 9, won: 8, streak: 3 }]);
});

test("old files add up, less what a player has been given already", () => {
  const early = { tallies: { A: 1 }, puzzles: { monday: { easy: "solved" }, tuesday: { easy: "shown" } } };
  const late = { tallies: { A: 1, B: 2 }, puzzles: { tuesday: { easy: "solved", hard: "solved" } } };
  assert.deepEqual(earlier.uncounted([early, late], ["A"], [{}, { monday: { easy: "solved" } }]), {
    tallies: { B: 2 },
    puzzles: { tuesday: { easy: "shown", hard: "solved" } },
  });
});

const seats = ["Åse", "Ola"].map((name) => ({ name: { en: name }, people: [{ id: name }] }));
const last = { game: "skipbo", players: seats, result: { winners: [1] }, match: null };
const over = { game: "skipbo", phase: "over", turn: null, seats, match: null, last };

test("a table that is over names the winner, and after a match the match's", () => {
  assert.equal(standing(over, ["Åse"]), "Ola won");
  assert.equal(standing({ ...over, match: [40, 25] }, ["Åse"]), "The match stands 40–25");
  assert.equal(standing({ ...over, last: { ...last, match: { winners: [0] } } }, []), "Åse won the match");
});

test("after a change of game, nobody has won the new one", () => {
  assert.equal(standing({ ...over, phase: "lobby", game: "skittunnan" }, ["Åse"]), "Not started");
});

test("it is my turn only for the player in use", () => {
  const playing = { ...over, phase: "playing", turn: 1 };
  assert.deepEqual([standing(playing, ["Ola"]), standing(playing, ["Åse"])], ["Your turn", "Ola to play"]);
});

test("a puzzle's date is written as the browser's region writes it", () => {
  const inRegion = (tag) => {
    Object.defineProperty(navigator, "languages", { value: [tag], configurable: true });
    return dateName("2026-12-29");
  };
  assert.deepEqual(["en-GB", "en-US"].map(inRegion), ["29 December", "December 29"]);
});
