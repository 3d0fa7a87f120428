"""Lines of play within one turn: the position that some builds lead to, and its value."""

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, helper
from kortbord.bots.skipbo.expert.net import evaluate
from kortbord.bots.skipbo.expert.own_features import describe_own
from kortbord.bots.skipbo.expert.piles import stacked
from kortbord.bots.skipbo.expert.scratch import TEAM_PILES, TURN_OVER
from kortbord.bots.skipbo.expert.sight import NO_CARD, seat_of, team_size
from kortbord.bots.skipbo.expert.table_features import describe_builds
from kortbord.skipbo.cards import HAND_SIZE, HIGHEST, PILES

# Sources: the five places of the hand, the team's discard piles, and its stocks.
FIRST_PILE = HAND_SIZE
FIRST_STOCK = FIRST_PILE + TEAM_PILES
SOURCES = FIRST_STOCK + 2
NO_SOURCE = SOURCES

DEEPEST = 31
"""Cards that one line takes off one pile. The next search goes on from there."""
WON = 1000.0

NODE = np.dtype(
    [
        ("heights", "i8"),  # four bits each, sorted: which pile has which height makes no difference
        ("kept", "i8"),  # a bit for each place in the hand
        ("dug", "i8"),  # five bits for each discard pile
        ("supply", "i8"),
        ("parent", "i8"),
        ("source", "i8"),  # the build that led here: from this source...
        ("onto", "i8"),  # ...onto a pile of this height
        ("value", "f8"),
    ],
    align=True,
)


@helper
def _sorted_heights(a: int, b: int, c: int, d: int) -> int:
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    low, middle, other, high = min(a, c), max(a, c), min(b, d), max(b, d)
    return low | min(middle, other) << 4 | max(middle, other) << 8 | high << 12


@helper
def height_of(node: Record, index: int) -> int:
    height: int = node.heights >> 4 * index & 15
    return height


@helper
def start(sight: Record, node: Record) -> None:
    heights = sight.heights
    node.heights = _sorted_heights(heights[0], heights[1], heights[2], heights[3])
    node.kept = (1 << sight.held[sight.seat]) - 1
    node.dug, node.supply, node.parent, node.source = 0, sight.supply, -1, NO_SOURCE


@helper
def _pile_at(sight: Record, scratch: Record, node: Record, at: int) -> int:
    depth = sight.depths[seat_of(sight, 0, at // PILES), at % PILES]
    pile: int = scratch.layers[at, depth - (node.dug >> 5 * at & DEEPEST)]
    return pile


@helper
def card_at(sight: Record, scratch: Record, node: Record, source: int) -> int:
    """What a source offers. Of equal hand cards only the first does."""
    card = NO_CARD
    if source < FIRST_PILE:
        twin = source > 0 and node.kept >> source - 1 & 1 and sight.hand[source - 1] == sight.hand[source]
        if node.kept >> source & 1 and not twin:
            card = sight.hand[source]
    elif source < FIRST_STOCK:
        at = source - FIRST_PILE
        if at < PILES * team_size(sight) and node.dug >> 5 * at & DEEPEST < DEEPEST:
            card = _pile_at(sight, scratch, node, at) & 15
    elif source - FIRST_STOCK < team_size(sight):
        card = sight.stock_top[seat_of(sight, 0, source - FIRST_STOCK)]
    return card


@helper
def build(node: Record, source: int, onto: int, child: Record) -> None:
    """Makes `child` the position after a card from `source` went on a pile of height `onto`."""
    heights = node.heights
    for index in range(PILES):
        if height_of(node, index) == onto:
            heights += (1 if onto < HIGHEST - 1 else -onto) << 4 * index
            break
    child.heights = _sorted_heights(heights & 15, heights >> 4 & 15, heights >> 8 & 15, heights >> 12)
    child.kept = node.kept & ~(1 << source)
    child.dug = node.dug + (1 << 5 * (source - FIRST_PILE) if FIRST_PILE <= source < FIRST_STOCK else 0)
    child.supply = node.supply + (HIGHEST if onto == HIGHEST - 1 else 0)
    child.source, child.onto = source, onto


@helper
def draws_five(node: Record) -> bool:
    return bool(node.kept == 0 and node.supply > 0 and node.source != NO_SOURCE)


@helper
def lay_out(sight: Record, scratch: Record, node: Record) -> None:
    """Makes `node` the position being judged."""
    for index in range(PILES):
        scratch.heights[index] = height_of(node, index)
    for at in range(PILES * team_size(sight)):
        scratch.piles[0, at] = _pile_at(sight, scratch, node, at)
    scratch.supply = node.supply
    describe_builds(sight, scratch)


@helper
def judge(sight: Record, net: Record, scratch: Record, node: Record, stage: int) -> float:
    """The value of stopping at the laid-out `node`, a stock card just built included."""
    built = node.source - FIRST_STOCK if FIRST_STOCK <= node.source < SOURCES else -1
    describe_own(sight, scratch, node.kept, stage, built)
    if built >= 0 and scratch.left[0] == 1:
        return WON
    return evaluate(net, scratch) + (built >= 0)


@helper
def judge_discard(sight: Record, net: Record, scratch: Record, node: Record, place: int, at: int) -> float:
    """The value of ending the turn at the laid-out `node` with a hand card on pile `at`."""
    pile = scratch.piles[0, at]
    scratch.piles[0, at] = stacked(pile, sight.hand[place])
    describe_own(sight, scratch, node.kept & ~(1 << place), TURN_OVER, -1)
    scratch.piles[0, at] = pile
    return evaluate(net, scratch)
