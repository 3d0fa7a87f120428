// What the coach's assessments of a player's last games add up to. Games come latest first.

const KINDS_SHOWN = 3;
/** With fewer games, or a smaller rise, a trend is only chance. */
const [FEWEST_FOR_A_TREND, LEAST_RISE] = [6, 0.05];

/** @param {Assessment[]} games */
export function goodShare(games) {
  const [good, judged] = games.reduce(([a, b], game) => [a + game.good_turns, b + game.judged_turns], [0, 0]);
  return judged ? good / judged : null;
}

/**
 * @param {Assessment[]} games
 * @returns {{before: number, now: number} | null} the share in the earlier and the later half, if it has risen
 */
export function rise(games) {
  const half = Math.floor(games.length / 2);
  const [now, before] = [goodShare(games.slice(0, half)), goodShare(games.slice(half))];
  if (games.length < FEWEST_FOR_A_TREND || now === null || before === null) return null;
  return now - before >= LEAST_RISE ? { before, now } : null;
}

/**
 * The commonest first. Mistakes that are of no kind teach nothing, and are left out.
 * @param {Assessment[]} games
 */
export function commonestKinds(games) {
  /** @type {Map<string, MistakeKind>} */
  const kinds = new Map();
  for (const one of games.flatMap((game) => game.kinds)) {
    kinds.set(one.kind, { ...one, times: one.times + (kinds.get(one.kind)?.times ?? 0) });
  }
  kinds.delete("other");
  return [...kinds.values()].sort((one, other) => other.times - one.times).slice(0, KINDS_SHOWN);
}
