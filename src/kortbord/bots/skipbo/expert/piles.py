"""Sets of numbers as bit masks, and what matters about a discard pile packed into one integer.

Number n is bit n - 1, so a build pile of height h needs bit h. A wild is bit 12.
"""

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, helper
from kortbord.bots.skipbo.expert.sight import NO_CARD
from kortbord.skipbo.cards import HIGHEST, PILES, WILD

NUMBERS = (1 << HIGHEST) - 1
WILD_BIT = 1 << HIGHEST
BIT = np.array([WILD_BIT, *(1 << bit for bit in range(HIGHEST)), 0])
"""By card. `NO_CARD` has none."""
COUNT = np.array([mask.bit_count() for mask in range(NUMBERS + 1)], np.int8)
FAR = HIGHEST

# Four bits each for the three upper cards, the depth and the disorder; then two masks.
_DEPTH, _DISORDER, _CARDS, _RUN = 12, 16, 20, 33
EMPTY_PILE = NO_CARD * 0x111


@helper
def upper_cards(pile: int) -> tuple[int, int, int]:
    """The top card and the two under it."""
    return pile & 15, pile >> 4 & 15, pile >> 8 & 15


@helper
def depth_and_disorder(pile: int) -> tuple[int, int]:
    """Disorder counts the cards that lie on a lower number. Both stop at 15."""
    return pile >> _DEPTH & 15, pile >> _DISORDER & 15


@helper
def cards_in(pile: int) -> int:
    return pile >> _CARDS & (NUMBERS | WILD_BIT)


@helper
def run_of(pile: int) -> int:
    """The numbers that come off the top in rising order, as one build pile can take them."""
    return pile >> _RUN & NUMBERS


@helper
def stacked(pile: int, card: int) -> int:
    """The pile with one more card on it."""
    top = pile & 15
    depth, disorder = depth_and_disorder(pile)
    run = BIT[card] | (run_of(pile) if card < top or top == WILD else 0)
    packed: int = (
        (pile << 4 & 0xFF0 | card)
        | min(depth + 1, 15) << _DEPTH
        | min(disorder + (card > top), 15) << _DISORDER
        | (cards_in(pile) | BIT[card]) << _CARDS
        | run << _RUN
    )
    return packed


@helper
def wrapped(steps: int) -> int:
    """`steps` modulo 12, for a difference of two numbers."""
    return steps + HIGHEST if steps < 0 else steps


@helper
def approach(piles: Record, count: int, hand: int, heights: Record, card: int) -> tuple[int, int, int, int]:
    """How near the hand and `count` discard piles come to freeing `card`, wilds aside.

    Returns the numbers lacking on the best build pile and on the next best, and for the best one its
    distance and the mask of what is lacking.
    """
    if card == WILD:
        return 0, 0, 0, 0
    lack, next_lack, gap, missing = FAR, FAR, FAR, 0
    for index in range(PILES):
        steps = wrapped(card - 1 - heights[index])
        path = ((1 << steps) - 1) << heights[index]
        path = (path | path >> HIGHEST) & NUMBERS
        absent = path & ~hand
        for at in range(count):
            opens = BIT[piles[at] & 15] & (path | WILD_BIT)
            absent &= ~run_of(piles[at]) if opens else NUMBERS
        lacking = COUNT[absent]
        next_lack = min(next_lack, max(lack, lacking))
        if (lacking << 4) + steps < (lack << 4) + gap:
            lack, gap, missing = lacking, steps, absent
    return lack, next_lack, gap, missing


@helper
def one_higher(numbers: int) -> int:
    return (numbers << 1 | numbers >> HIGHEST - 1) & NUMBERS


@helper
def within_reach(needed: int, at_hand: int) -> int:
    """Every number that some build pile can be brought to need, building only numbers `at_hand`."""
    while one_higher(needed & at_hand) & ~needed:
        needed |= one_higher(needed & at_hand)
    return needed
