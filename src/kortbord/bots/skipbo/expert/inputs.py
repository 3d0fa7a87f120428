"""The net's inputs: tables of up to three small counts, of which a position switches on one row each.

The numbers form a ring, so the game is nearly the same wherever on it the stock cards lie, and a card is
described by its distance to something: one game then teaches what twelve would.
"""

from collections.abc import Iterator
from itertools import pairwise, product

Block = tuple[int, int, int, int]
_blocks: list[Block] = []


def _rows() -> int:
    return 1 + sum(a * b * c for _, a, b, c in _blocks)


def _block(a: int, b: int, c: int) -> Block:
    _blocks.append((_rows(), a, b, c))
    return _blocks[-1]


def row(block: Block, a: int, b: int, c: int) -> int:
    """A count that is too large for its table shares the last place. (`min` is slow in plain Python.)"""
    start, size_a, size_b, size_c = block
    place = (a if a < size_a else size_a - 1) * size_b + (b if b < size_b else size_b - 1)
    return start + place * size_c + (c if c < size_c else size_c - 1)


# The "goal" is the team's nearest stock card, and the "rival" is the team that moves next. A number's "place"
# is its distance below the goal (0 to 11), or below the rival's stock card while no goal is known (12 to 23).
# "Lack" is how many numbers are missing before a card fits, "short" the same after wilds, and "gap" how many
# cards must be built first. "Around" has a bit for each of the two numbers on either side that is at hand,
# and one for a spare of the number itself.

# Fixed for a whole search.
TABLE_SIZE = _block(7, 2, 1)  # teams, partners
SCORE = _block(9, 9, 1)  # own stock, smallest other stock
LEAD = _block(17, 9, 1)  # from eight cards behind to eight ahead, smallest other stock
RIVAL_HAND = _block(6, 6, 1)  # cards kept, unseen wilds
RIVAL_MESS = _block(12, 5, 1)  # breaks in its discard piles, empty piles

# Fixed while the build piles stand still.
BUILD_PILE = _block(24, 8, 1)  # place, distance to the next pile above
SUPPLY = _block(9, 6, 1)  # cards left to draw, height of the highest pile
NEXT_COMPLETED = _block(12, 6, 3)  # the two highest build piles, cards left to draw
GOAL_NUMBER = _block(14, 6, 1)  # the goal, cards left to draw
RIVAL_PATH = _block(12, 6, 2)  # for each build pile: gap, lack, whether it passes the goal
RIVAL_TOP = _block(25, 6, 3)  # for each discard pile: place, gap, straight
RIVAL_PILE = _block(13, 13, 3)  # for each discard pile: its two top numbers below the rival's card, gap
RIVAL_GAP = _block(6, 12, 1)  # lack, gap
RIVAL_LUCK = _block(4, 6, 6)  # lack, cards kept, unseen wilds
RIVAL_ODDS = _block(4, 7, 3)  # lack, how common the missing numbers are, cards left to draw
RIVAL_CHOICE = _block(5, 6, 3)  # lack, lack on the next best pile, wilds in sight
RIVAL_REACH = _block(13, 4, 1)  # share of unseen cards within reach, lack
RIVAL_FLOW = _block(13, 6, 1)  # share within reach with a wild, cards kept
RIVAL_BUILDS = _block(5, 4, 1)  # discard piles that it can build from, lack
RIVAL_DIG = _block(4, 3, 3)  # lack; missing numbers under a top that is within reach, and under any top
RIVAL_THEN = _block(4, 6, 5)  # lack, lack when its turn ended, cards kept
RIVAL_STILL = _block(3, 3, 6)  # missing numbers that it missed then too, the others, its lack then
THREAT = _block(5, 5, 7)  # for each other team: which, lack, its standing in the race
THREAT_HAND = _block(5, 6, 4)  # for each other team: which, cards kept, lack

# For each card in hand, and each of the team's discard piles.
HAND_PLACE = _block(24, 4, 4)  # place, lack, distance below the rival's card
HAND_AROUND = _block(32, 6, 2)  # around, gap, whether it is the second of a pair
PILE_PLACE = _block(25, 4, 4)  # place, lack, distance below the rival's card
PILE_AROUND = _block(32, 6, 2)  # around, gap, whether it lies in a straight
PILE_ORDER = _block(14, 14, 2)  # drop, next drop, whether the top is within reach
PILE_UNDER = _block(25, 8, 2)  # for the number under the top: place, lack and spare; top within reach
PILE_SHAPE = _block(10, 6, 4)  # depth, breaks, where it has a wild
PILE_PAIR = _block(24, 13, 2)  # for each of the mover's piles: place, drop, whether the next drop is small
PILE_THIRD = _block(24, 8, 2)  # for its third number: place, lack and spare; whether the second is in reach
PARTNER_PILE = _block(25, 4, 3)  # besides those, if it is the partner's: place, lack, straight

# The mover's cards as a whole.
PATH = _block(12, 6, 3)  # for each build pile: gap, lack, wilds
AHEAD = _block(32, 13, 1)  # for each build pile: which of its next five numbers are at hand, gap to the goal
HAND = _block(6, 6, 4)  # cards, wilds, stage
HAND_OUT = _block(6, 4, 4)  # numbers in hand that are out of reach, wilds, stage
HAND_SUPPLY = _block(6, 5, 4)  # cards, cards left to draw, wilds
REACH = _block(13, 4, 4)  # share of unseen cards within reach, wilds, stage
WILD_REACH = _block(13, 4, 4)  # the same with the wilds spent
ONE_WILD_REACH = _block(13, 4, 4)  # as `REACH`, with one wild spent
VARIETY = _block(13, 4, 2)  # different numbers at hand, wilds, whether a goal is known
BELOW_GOAL = _block(32, 7, 1)  # which of the five numbers below the goal are at hand, gap
GAP = _block(6, 4, 12)  # lack, wilds, gap
CHOICE = _block(5, 6, 3)  # lack, lack on the next best pile, wilds
ODDS = _block(4, 7, 5)  # short, how common the missing numbers are, cards in hand
LUCK = _block(4, 6, 5)  # short, unseen wilds, cards in hand
DIG = _block(4, 3, 3)  # short; missing numbers under a top that is within reach, and under any top
SHOWN = _block(4, 6, 1)  # the lack that the others see, cards in hand
DUEL = _block(12, 4, 4)  # distance between the goal and the rival's card, short, rival's lack
FINISH = _block(16, 5, 4)  # both stocks near the end, short, rival's lack
OTHER_STOCK = _block(7, 4, 4)  # short for the team's other stock card, short, stage
BOTH_STOCKS = _block(7, 7, 3)  # size of the nearer stock, of the other, short

ROWS = _rows()
"""Row 0 stands for a slot that is not in use."""


def parts_of_rows() -> Iterator[tuple[int, ...]]:
    """From row 1 on. A row is the sum of its own part and of these, which rows with an equal count share."""
    first = 0
    for _, a, b, c in _blocks:
        yield from product(
            *(range(first + start, first + stop) for start, stop in pairwise((0, a, a + b, a + b + c)))
        )
        first += a + b + c


SHARED_PARTS = sum(a + b + c for _, a, b, c in _blocks)

# Where each part of a position's description starts. A slot holds one row.
TABLE_SLOTS = 0
BUILD_SLOTS = TABLE_SLOTS + 5
RIVAL_SLOTS = BUILD_SLOTS + 7
THREAT_SLOTS = RIVAL_SLOTS + 22
CARD_SLOTS = THREAT_SLOTS + 10
PILE_SLOTS = CARD_SLOTS + 10
DEEP_SLOTS = PILE_SLOTS + 44
HAND_SLOTS = DEEP_SLOTS + 8
GOAL_SLOTS = HAND_SLOTS + 11
SHOWN_SLOT = GOAL_SLOTS + 11
SLOTS = GOAL_SLOTS + 15
