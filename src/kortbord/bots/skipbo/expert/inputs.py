"""The net's inputs: tables of up to three small counts, of which a position switches on one row each."""

from kortbord.bots.skipbo.expert.compiled import helper

Block = tuple[int, int, int, int]
_blocks: list[Block] = []


def _rows() -> int:
    return 1 + sum(a * b * c for _, a, b, c in _blocks)


def _block(a: int, b: int, c: int) -> Block:
    _blocks.append((_rows(), a, b, c))
    return _blocks[-1]


@helper
def row(block: Block, a: int, b: int, c: int) -> int:
    """A count that is too large for its table shares the last place."""
    start, size_a, size_b, size_c = block
    return start + (min(a, size_a - 1) * size_b + min(b, size_b - 1)) * size_c + min(c, size_c - 1)


# "Lack" is how many numbers are missing to free a stock card, "short" the same after wilds, and "gap" how
# many cards must be built first. The "rival" is the team that moves next.

# Fixed for a whole search.
TABLE_SIZE = _block(7, 2, 1)  # teams, partners
SCORE = _block(9, 9, 1)  # own stock, smallest other stock
RIVAL_PILE = _block(14, 4, 2)  # top card, disorder, whether it lies well on the next
RIVAL_HAND = _block(6, 6, 1)  # cards kept, unseen wilds

# Fixed while the build piles stand still.
BUILD_PILE = _block(12, 13, 1)  # height, distance to the next pile above
SUPPLY = _block(9, 6, 1)  # cards left to draw, height of the highest pile
RIVAL_GAP = _block(6, 12, 1)  # lack, gap
RIVAL_LUCK = _block(4, 6, 6)  # lack, cards kept, unseen wilds
RIVAL_ODDS = _block(4, 6, 3)  # lack, how common the missing numbers are, cards left to draw
RIVAL_CHOICE = _block(5, 6, 3)  # lack, lack on the next best pile, wilds in sight
RIVAL_REACH = _block(13, 4, 1)  # numbers within reach, lack
RIVAL_CARD = _block(13, 4, 1)  # stock card, lack
RIVAL_BUILDS = _block(5, 4, 1)  # discard piles that it can build from, lack
THREAT = _block(5, 5, 7)  # which team, lack, its standing in the race

# The mover's own cards.
NUMBER = _block(12, 5, 12)  # number, distance from a build pile, where it is held
ON_THE_WAY = _block(24, 6, 3)  # distance below the stock card and whether needed, where held, how common
PILE_TOP = _block(14, 14, 1)  # top card, second card
PILE_UNDER = _block(14, 14, 1)  # second card, third card
PILE_SHAPE = _block(10, 6, 2)  # depth, disorder, whether the top is within reach
PARTNER_PILE = _block(14, 14, 1)  # top card, second card
HAND = _block(6, 6, 4)  # cards, wilds, stage
HAND_OUT = _block(6, 4, 4)  # numbers in hand that are out of reach, wilds, stage
HAND_SUPPLY = _block(6, 5, 4)  # cards, cards left to draw, wilds
REACH = _block(13, 3, 4)  # share of unseen cards within reach, wilds, stage
WILD_REACH = _block(13, 3, 4)  # the same with the wilds spent
GAP = _block(6, 4, 12)  # lack, wilds, gap
CHOICE = _block(5, 6, 3)  # lack, lack on the next best pile, wilds
STOCK_CARD = _block(14, 5, 1)  # stock card, short
ODDS = _block(4, 6, 5)  # short, how common the missing numbers are, cards in hand
DUEL = _block(12, 4, 4)  # distance between own and rival's stock card, short, rival's lack
FINISH = _block(16, 4, 4)  # both stocks near the end, short, rival's lack
BLOCKER = _block(6, 3, 5)  # where the rival's number is held, and the one below; rival's gap
OTHER_STOCK = _block(7, 4, 4)  # short for the team's other stock card, short, stage
BOTH_STOCKS = _block(7, 7, 3)  # size of the nearer stock, of the other, short

ROWS = _rows()
"""Row 0 stands for a slot that is not in use."""
