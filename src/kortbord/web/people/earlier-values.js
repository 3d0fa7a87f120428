// What an earlier release's browser kept, in today's terms.

/** The animal that plays most like each of the levels that menus used to offer. */
const ANIMAL_FOR = new Map([
  ["easy", "seal"],
  ["casual", "moose"],
  ["normal", "fox"],
  ["expert", "owl"],
  ["master", "owl"],
]);

/**
 * @param {Earlier} earlier
 * @returns {string[][]} each seat's table code and token
 */
export const seatsOf = ({ tables }) =>
  (Array.isArray(tables) ? tables : []).flatMap(([code, seats]) =>
    [seats].flat().flatMap((seat) => (typeof seat?.token === "string" ? [[code, seat.token]] : [])),
  );

/**
 * @param {Earlier} earlier
 * @param {string[]} games
 * @returns {Record<string, Usual>}
 */
export function usualOf(earlier, games) {
  const chosen = games.filter((game) => earlier[`usual.${game}`] || earlier.level);
  return Object.fromEntries(
    chosen.map((game) => {
      const { bots = 1, level = earlier.level, rules = {}, settings } = earlier[`usual.${game}`] ?? {};
      // A size for each seat came from a family game, which used to change what "Play now" deals.
      const stock = Array.isArray(rules.stock) ? undefined : rules.stock;
      return [game, { bots, animal: ANIMAL_FOR.get(level) ?? "hare", rules: { ...rules, stock }, settings }];
    }),
  );
}

/**
 * The tallies of all tables as one for each game and level. A streak runs on from table to table.
 * @param {NonNullable<Earlier["tallies"]>} byTable
 */
export function sumOf(byTable) {
  /** @type {Map<string, Tally>} */
  const sums = new Map();
  const tables = Object.values(byTable).sort((a, b) => a.at.localeCompare(b.at));
  for (const { game, level, played, won, streak } of tables.flatMap(({ tallies }) => tallies)) {
    const sum = sums.get(`${game} ${level}`) ?? { played: 0, won: 0, streak: 0 };
    sums.set(`${game} ${level}`, {
      game,
      level,
      played: sum.played + played,
      won: sum.won + won,
      streak: streak + (streak === played ? sum.streak : 0),
    });
  }
  return [...sums.values()];
}

/**
 * The tallies and puzzles that nobody has been given yet.
 * @param {Earlier[]} copies
 * @param {string[]} counted codes of tables
 * @param {Props[]} known each player's puzzles
 */
export function uncounted(copies, counted, known) {
  const tallies = copies.flatMap((one) => Object.entries(one.tallies ?? {}));
  /** @type {Record<string, Props>} */
  const puzzles = {};
  for (const [date, day] of copies.flatMap((one) => Object.entries(one.puzzles ?? {}))) {
    for (const level in day) {
      if (!known.some((days) => days[date]?.[level])) (puzzles[date] ??= {})[level] ??= day[level];
    }
  }
  return { tallies: Object.fromEntries(tallies.filter(([code]) => !counted.includes(code))), puzzles };
}
