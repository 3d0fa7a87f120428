// Holds the hand still under the finger: a card that is played leaves a gap until the turn is over.

/** @type {any[]} the hand as it was last laid out */
let laidOut = [];
/** @type {number[]} */
let gaps = [];
let touched = -1;

/**
 * @template Card
 * @param {Card[]} cards
 * @param {boolean} isMidTurn
 * @returns {{card: Card, isGap: boolean, listeners: Props}[]}
 */
export function handPlaces(cards, isMidTurn) {
  // Of two equal cards, the one that was touched has left.
  const likelyGone = (/** @type {number} */ place) => (gaps.includes(place) ? 2 : Number(place === touched));
  const places = [...laidOut.keys()].sort((a, b) => likelyGone(a) - likelyGone(b));
  const unplaced = [...cards];
  gaps = [];
  for (const place of places) {
    const index = unplaced.indexOf(laidOut[place]);
    if (index < 0) gaps.push(place);
    else unplaced.splice(index, 1);
  }
  if (!isMidTurn || unplaced.length) [laidOut, gaps] = [cards, []];
  return laidOut.map((card, place) => {
    const touch = () => (touched = place);
    return { card, isGap: gaps.includes(place), listeners: { onpointerdown: touch, onkeydown: touch } };
  });
}
