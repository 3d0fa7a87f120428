// The game that "Play now" deals. It is the player's own, and changes only when they change it here.

import { opponentOf, withNeighbours } from "../people/animals.js";

/** A new player meets the first animal, and in Skip-Bo with a short stock. */
const FIRST_RULES = new Map([["skipbo", { stock: 10 }]]);

/**
 * @param {Player | null} player
 * @param {string} game
 * @returns {Usual}
 */
export const usualOf = (player, game) =>
  player?.settings.usual?.[game] ?? { bots: 1, animal: "hare", rules: FIRST_RULES.get(game) ?? {} };

/**
 * @param {Player} player
 * @param {string} game
 * @param {Partial<Usual>} changes `rules` and `settings` are merged, and a rule that is null is dropped
 * @returns {PlayerSettings}
 */
export function withUsual(player, game, changes) {
  const old = usualOf(player, game);
  const rules = Object.entries({ ...old.rules, ...changes.rules }).filter(([, value]) => value != null);
  const settings = { ...old.settings, ...changes.settings };
  return {
    usual: {
      ...player.settings.usual,
      [game]: { ...old, ...changes, rules: Object.fromEntries(rules), settings },
    },
  };
}

/**
 * @param {string} game
 * @param {Usual} usual
 * @param {string[]} beaten
 */
export function tableFor(game, usual, beaten) {
  const bots = withNeighbours(opponentOf(usual, beaten), usual.bots).map((id) => `bot:${id}`);
  return { game, seats: ["human", ...bots], rules: usual.rules, settings: usual.settings, fit: true };
}
