// Earlier releases kept each value under a key of its own, `kortbord.NAME`, and knew tables, not players.

/** These mean the same today. The other keys were caches, or belong to a player. */
const OF_THE_BROWSER = /^(language|theme|sound|awake|oneTap|owner|moves\.\w+)$/;
const OF_A_PLAYER = /^(tables|name|face|pace|level|usual\.\w+|tallies|puzzles)$/;

/**
 * @param {Record<string, unknown>} keys by NAME
 * @returns {{earlier?: Earlier} & Record<string, unknown>} today's values; `earlier` waits for the host
 */
export function fromReleasedKeys(keys) {
  const present = Object.entries(keys).filter(([, value]) => value !== null);
  const earlier = present.filter(([name]) => OF_A_PLAYER.test(name));
  return {
    ...Object.fromEntries(present.filter(([name]) => OF_THE_BROWSER.test(name))),
    ...(earlier.length > 0 && { earlier: Object.fromEntries(earlier) }),
  };
}
