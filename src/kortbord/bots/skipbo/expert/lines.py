"""Lines of play within one turn: the position that some builds lead to, and its value.

This repeats the rule for building, on one integer, because numba cannot compile a `Game`: the search takes
about 0.03 ms compiled and 4 ms in plain Python, and the arena and training need the first.
"""

from kortbord.bots.skipbo.expert.net import Net, evaluate
from kortbord.bots.skipbo.expert.own_features import choose_goal, describe_own
from kortbord.bots.skipbo.expert.piles import stacked
from kortbord.bots.skipbo.expert.scratch import HAND_PLAYED, STOCK_BUILT, TURN_OVER, Scratch
from kortbord.bots.skipbo.expert.sight import NO_CARD, Sight
from kortbord.bots.skipbo.expert.table_features import describe_builds
from kortbord.skipbo.cards import HAND_SIZE, HIGHEST, PILES

# Sources: the five places of the hand, the team's discard piles, and its stocks.
FIRST_PILE = HAND_SIZE
FIRST_STOCK = FIRST_PILE + 2 * PILES
SOURCES = FIRST_STOCK + 2
NO_SOURCE = SOURCES

DEEPEST = 31
"""Cards that one line takes off one pile. The next search goes on from there."""
WON = 1000.0
PRIZE = 4.0
"""What winning counts as, in stock cards."""
DISCOUNT = 0.97
"""What a card counts as for each turn that it must wait."""

# A position is one integer. It starts with the build piles' heights, four bits each and sorted, since which
# pile has which height makes no difference. These parts follow.
KEPT = 16  # a bit for each place in the hand
DUG = 21  # five bits for each discard pile
BUILT = 61  # 1 or 2 once a stock card has gone: whose it was


def worth(value: float) -> float:
    """A search's value in stock cards, also if it is a win."""
    return value if value < WON else 1 + PRIZE


def _sorted_heights(a: int, b: int, c: int, d: int) -> int:
    a, b = (a, b) if a < b else (b, a)
    c, d = (c, d) if c < d else (d, c)
    a, c = (a, c) if a < c else (c, a)
    b, d = (b, d) if b < d else (d, b)
    return a | (b << 4 | c << 8 if b < c else c << 4 | b << 8) | d << 12


def start(sight: Sight) -> int:
    heights = sight.heights
    return _sorted_heights(heights[0], heights[1], heights[2], heights[3]) | (1 << sight.held[0]) - 1 << KEPT


def kept_in(position: int) -> int:
    return position >> KEPT & 31


def card_at(sight: Sight, position: int, source: int) -> int:
    """What a source offers. Of equal hand cards only the first does."""
    if source < FIRST_PILE:
        card = sight.hand[source]
        twin = source > 0 and position >> KEPT + source - 1 & 1 == 1 and sight.hand[source - 1] == card
        return card if position >> KEPT + source & 1 and not twin else NO_CARD
    if source < FIRST_STOCK:
        at = source - FIRST_PILE
        dug = position >> DUG + 5 * at & DEEPEST
        return (
            sight.discards[sight.ends[at] - 1 - dug]
            if at < PILES * sight.members and dug < DEEPEST
            else NO_CARD
        )
    return sight.stock_top[source - FIRST_STOCK] if source - FIRST_STOCK < sight.members else NO_CARD


def build(position: int, source: int, onto: int) -> int:
    """The position after a card from `source` went on a pile of height `onto`."""
    shift = 0
    while position >> shift & 15 != onto:
        shift += 4
    position += (1 if onto < HIGHEST - 1 else -onto) << shift
    heights = _sorted_heights(position & 15, position >> 4 & 15, position >> 8 & 15, position >> 12 & 15)
    position = position >> KEPT << KEPT | heights
    if source < FIRST_PILE:
        return position - (1 << KEPT + source)
    if source < FIRST_STOCK:
        return position + (1 << DUG + 5 * (source - FIRST_PILE))
    return position | source - FIRST_STOCK + 1 << BUILT


def lay_out(sight: Sight, scratch: Scratch, position: int, supply: int) -> None:
    """Makes this the position being judged."""
    scratch.heights, scratch.supply = position & 0xFFFF, supply
    for at in range(PILES * sight.members):
        scratch.piles[at] = scratch.layers[sight.ends[at] - 1 - (position >> DUG + 5 * at & DEEPEST)]
    choose_goal(sight, scratch, kept_in(position), (position >> BUILT) - 1)
    builds = scratch.heights | scratch.goal << 16 | supply << 20
    if builds != scratch.described:
        scratch.described = builds
        describe_builds(sight, scratch)


def describe_stop(sight: Sight, scratch: Scratch, position: int, stage: int, place: int, at: int) -> None:
    """Fills the slots for the laid-out position, with hand card `place` on pile `at` unless `NO_SOURCE`."""
    pile = scratch.piles[at]
    if place != NO_SOURCE:
        scratch.piles[at], stage = stacked(pile, sight.hand[place]), TURN_OVER
    describe_own(sight, scratch, kept_in(position) & ~(1 << place), stage)
    scratch.piles[at] = pile


def judge(sight: Sight, net: Net, scratch: Scratch, position: int, stage: int, place: int, at: int) -> float:
    """The value of stopping as `describe_stop` says, a stock card just built included."""
    describe_stop(sight, scratch, position, stage, place, at)
    if position >> BUILT and scratch.left[0] == 1:
        return WON
    value = evaluate(net, scratch) + (position >> BUILT > 0)
    ends_turn = stage != STOCK_BUILT and stage != HAND_PLAYED
    if scratch.knows_a_loss and ends_turn and scratch.left[1] == 1 and scratch.rival_lack == 0:
        return value / 64 - 1 - PRIZE  # The rival's last card can be built from what lies open.
    return value
