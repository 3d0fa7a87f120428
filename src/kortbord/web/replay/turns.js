// Where a replay opens.

/** The first turns are played on a nearly empty table. */
const SKIPPED_SHARE = 0.2;

/**
 * The turn in which the side that ended with fewest cards gained most on the others; of equals, the last.
 * @param {Pick<RecordedGame, "frames" | "teams">} recorded
 * @returns {{start: number, gainer: number} | undefined} nothing before a turn has ended
 */
export function decisiveTurn({ frames, teams }) {
  const cards = (/** @type {number} */ frame, /** @type {number[]} */ seats) =>
    seats.reduce((sum, seat) => sum + frames[frame].left[seat], 0);
  const last = frames.length - 1;
  const [leaders] = [...teams].sort((one, other) => cards(last, one) - cards(last, other));
  const lead = (/** @type {number} */ frame) =>
    cards(frame, teams.flat()) / teams.length - cards(frame, leaders);
  const ends = [...frames.keys()].filter((frame) => frames[frame].event?.ends_turn);
  const turns = ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end }));
  const gain = (/** @type {typeof turns[0]} */ { start, end }) =>
    start < last * SKIPPED_SHARE ? -last : lead(end) - lead(start);
  const best = turns.sort((one, other) => gain(one) - gain(other)).at(-1);
  const mover = best && frames[best.end].event?.seat;
  return best && { start: best.start, gainer: leaders.find((seat) => seat === mover) ?? leaders[0] };
}
