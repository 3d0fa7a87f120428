"""Sets of numbers as bit masks, and what matters about a discard pile packed into one integer.

Number n is bit n - 1, so a build pile of height h needs bit h. The numbers form a ring: 1 follows 12.
"""

from kortbord.bots.skipbo.expert.sight import NO_CARD
from kortbord.skipbo.cards import HIGHEST, WILD

NUMBERS = (1 << HIGHEST) - 1
COUNT = bytes(mask.bit_count() for mask in range(NUMBERS + 1))
TWICE = 1 | 1 << HIGHEST
"""A mask times this is the ring twice over, so a shift turns it."""
LANES = 0x0001_0001_0001_0001
"""One integer holds a mask for each build pile, 16 bits apart."""

# Where the parts of a packed pile start. Its top number is in the lowest four bits. Wilds are counted apart
# and otherwise passed over, since they can always be built.
UNDER = 4  # the next number that is another one
DROP, NEXT_DROP = 8, 12  # from the top number up to the second, and from that to the third
DEPTH = 16
BREAKS = 20  # cards that lie on neither their own number nor the next
TOP_WILDS, BURIED_WILDS = 24, 26  # two bits each
RUN = 28  # the numbers that come off the top in rising order, within one lap
THIRD = 40  # the next other number after `UNDER`
STRAIGHT = 44  # the part of the run that has no gap
NOTHING_UNDER = HIGHEST
EMPTY_PILE = NO_CARD * 0x1111 | NO_CARD << THIRD


def between(first: int, stop: int) -> int:
    """The numbers from `first` up to `stop`, which is left out."""
    numbers = (1 << (stop - first) % HIGHEST) - 1 << first - 1
    return (numbers | numbers >> HIGHEST) & NUMBERS


def stacked(pile: int, card: int) -> int:
    """The pile with one more card on it."""
    wilds = pile >> TOP_WILDS & 3
    if card == WILD:
        return pile + (1 << TOP_WILDS if wilds < 3 else 0)
    top, depth, breaks = pile & 15, pile >> DEPTH & 15, pile >> BREAKS & 15
    drop = NOTHING_UNDER if top == NO_CARD else (top - card) % HIGHEST
    bit = 1 << card - 1
    return (
        card
        | (top if drop else pile >> UNDER & 15) << UNDER
        | drop << DROP
        | (pile >> DROP & 15) << NEXT_DROP
        | depth + (depth < 15) << DEPTH
        | breaks + (1 < drop < NOTHING_UNDER and breaks < 15) << BREAKS
        | (1 if wilds else 2 if pile >> BURIED_WILDS & 3 else 0) << BURIED_WILDS
        | (bit | pile >> RUN & between(top, card)) << RUN
        | (pile >> (UNDER if drop else THIRD) & 15) << THIRD
        | (bit | (pile >> STRAIGHT if drop == 1 else 0)) << STRAIGHT
    )


def paths_to(card: int, heights: int) -> int:
    """In `LANES`, the numbers that each build pile must get before the card fits."""
    paths = 0
    if WILD < card < NO_CARD:
        for index in range(4):
            paths |= between((heights >> 4 * index & 15) + 1, card) << 16 * index
    return paths


def lacking(paths: int, card: int, hand: int, piles: list[int], first: int, stop: int) -> int:
    """What is left of the `paths_to` a card without the numbers that the hand and these piles give."""
    given = hand * LANES
    for at in range(first, stop):
        top = piles[at] & 15
        given |= (paths >> top - 1 & LANES) * (piles[at] >> RUN & between(top, card))
    return paths & ~given


def second_numbers(piles: list[int], first: int, stop: int, reach: int) -> tuple[int, int]:
    """The numbers that lie next under a top that is within reach, and those under any top."""
    near = buried = 0
    for at in range(first, stop):
        under = 1 << (piles[at] >> UNDER & 15) - 1
        near |= under * (reach >> (piles[at] & 15) - 1 & 1)
        buried |= under
    return near, buried


def nearest(paths: int, lacks: int) -> tuple[int, int, int, int]:
    """The lack of the best path and of the next best, and the best one's length and missing numbers."""
    best = second = 1 << 24
    for shift in range(0, 64, 16):
        missing = lacks >> shift & NUMBERS
        rank = int(COUNT[missing]) << 16 | int(COUNT[paths >> shift & NUMBERS]) << 12 | missing
        later = rank if rank > best else best
        second = later if later < second else second
        best = rank if rank < best else best
    return best >> 16, second >> 16, best >> 12 & 15, best & NUMBERS


def makes_up_for(missing: int, hand: list[int], held: int) -> bool:
    """Whether numbers are missing, and the first `held` cards of the hand stand in for them all."""
    left, wilds = missing, 0
    for place in range(held):
        left &= ~(1 << int(hand[place]) >> 1)
        wilds += hand[place] == WILD
    return missing != 0 and COUNT[left] <= wilds


def within_reach(needed: int, at_hand: int) -> int:
    """Every number that some build pile can be brought to need, building only numbers `at_hand`."""
    at_hand *= TWICE
    carried = at_hand + (needed * TWICE & at_hand) ^ at_hand  # The carry runs to the end of each straight.
    return (needed | carried | carried >> HIGHEST) & NUMBERS


def with_a_wild(reach: int, at_hand: int) -> int:
    return within_reach((reach | reach * TWICE >> HIGHEST - 1) & NUMBERS, at_hand)
