"""Finds the best way to play on until a hidden card turns up or the turn ends.

Every position that builds can reach is listed once. A line ends with a stock card, with the last hand card,
or with a discard; discards are tried only where the net expects the best ones.
"""

from typing import NamedTuple

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, blank, helper, kernel
from kortbord.bots.skipbo.expert.lines import (
    FIRST_PILE,
    FIRST_STOCK,
    NO_SOURCE,
    NODE,
    SOURCES,
    WON,
    build,
    card_at,
    draws_five,
    height_of,
    judge,
    judge_discard,
    lay_out,
    start,
)
from kortbord.bots.skipbo.expert.net import forget
from kortbord.bots.skipbo.expert.scratch import (
    BEFORE_DISCARD,
    HAND_PLAYED,
    SCRATCH,
    SLOTS,
    STOCK_BUILT,
    TURN_OVER,
)
from kortbord.bots.skipbo.expert.sight import CARDS, NO_CARD
from kortbord.bots.skipbo.expert.table_features import describe_table
from kortbord.skipbo.cards import HIGHEST, PILES, WILD

SEARCH = np.dtype(
    [
        ("finalists", "i8"),  # the most positions whose discards are all tried
        ("margin", "f8"),  # how far behind the best line a finalist may seem
        ("count", "i8"),  # positions listed
        # The best line.
        ("value", "f8"),
        ("stage", "i8"),
        ("node", "i8"),
        ("discard", "i8"),  # a place in the hand, or NO_SOURCE
        ("pile", "i8"),
        ("slots", "i2", SLOTS),
        ("length", "i8"),
        ("sources", "i2", CARDS),
        ("targets", "i2", CARDS),  # build piles from 0, discard piles from 4
    ],
    align=True,
)


class Workspace(NamedTuple):
    """The last arguments of `find_best`. The size of `nodes` bounds a search, so no clock is needed."""

    scratch: Record
    search: Record
    nodes: Record
    listed: Record


def workspace(positions: int, finalists: int, margin: float) -> Workspace:
    search = blank(SEARCH)
    search["finalists"], search["margin"] = finalists, margin
    listed = np.zeros(2 << positions.bit_length(), np.int32)
    return Workspace(blank(SCRATCH), search, np.zeros(positions, NODE), listed)


@helper
def _key(node: Record) -> int:
    stock = node.source - FIRST_STOCK + 1 if _built_stock(node) else 0
    key: int = node.heights | node.kept << 16 | node.dug << 21 | stock << 61
    return key


@helper
def _is_new(nodes: Record, listed: Record, index: int) -> bool:
    """Enters the node in the hash table `listed`, unless an equal position is there."""
    key, last = _key(nodes[index]), len(listed) - 1
    place = (key ^ key >> 29) * 0x2545F4914F6CDD1D >> 40 & last
    while listed[place] >= 0:
        if _key(nodes[listed[place]]) == key:
            return False
        place = place + 1 & last
    listed[place] = index
    return True


@helper
def _needed(node: Record) -> int:
    """A bit for each card that some build pile takes."""
    cards = 1 << WILD
    for index in range(PILES):
        cards |= 2 << height_of(node, index)
    return cards


@helper
def _built_stock(node: Record) -> bool:
    return bool(FIRST_STOCK <= node.source < SOURCES)


@helper
def _expand(
    sight: Record, scratch: Record, search: Record, nodes: Record, listed: Record, index: int, any_pile: bool
) -> None:
    node = nodes[index]
    if _built_stock(node) or draws_five(node):
        return
    needed, lowest = _needed(node), 0
    for source in range(SOURCES - 1, -1, -1):
        card = card_at(sight, scratch, node, source)
        if source < lowest or not needed >> card & 1:
            continue
        for pile in range(PILES):
            height = height_of(node, pile)
            fits = card in (WILD, height + 1) and (any_pile or height == (node.onto + 1) % HIGHEST)
            if fits and search.count < len(nodes):
                build(node, source, height, nodes[search.count])
                nodes[search.count].parent = index
                search.count += _is_new(nodes, listed, search.count)
        if source >= FIRST_STOCK and card != WILD:
            lowest = FIRST_STOCK  # Other builds can wait until the next stock card is seen.


@helper
def _list_positions(sight: Record, scratch: Record, search: Record, nodes: Record, listed: Record) -> None:
    """Runs on one build pile come first, so that a crowded table cannot hide the way to the stock card."""
    for place in range(len(listed)):
        listed[place] = -1
    start(sight, nodes[0])
    search.count = 1
    for sweep in range(2):
        index = 0
        while index < search.count < len(nodes):
            _expand(sight, scratch, search, nodes, listed, index, sweep == 1 or index == 0)
            index += 1


@helper
def _offer(scratch: Record, search: Record, value: float, stage: int, index: int) -> bool:
    if value <= search.value:
        return False
    search.value, search.stage, search.node, search.discard = value, stage, index, NO_SOURCE
    for slot in range(SLOTS):
        search.slots[slot] = scratch.slots[slot]
    return True


@helper
def _can_build(sight: Record, scratch: Record, node: Record) -> bool:
    cards = 0
    for source in range(SOURCES):
        cards |= 1 << card_at(sight, scratch, node, source)
    return cards & _needed(node) != 0


@helper
def stage_of(node: Record) -> int:
    if _built_stock(node):
        return STOCK_BUILT
    return HAND_PLAYED if draws_five(node) else BEFORE_DISCARD if node.kept else TURN_OVER


@helper
def value_of(sight: Record, net: Record, scratch: Record, node: Record) -> float:
    lay_out(sight, scratch, node)
    return judge(sight, net, scratch, node, stage_of(node))


@helper
def try_discards(
    sight: Record, net: Record, scratch: Record, search: Record, node: Record, index: int
) -> None:
    lay_out(sight, scratch, node)
    for pile in range(PILES):
        repeated = False
        for earlier in range(pile):
            repeated |= scratch.piles[0, earlier] == scratch.piles[0, pile]
        for place in range(FIRST_PILE):
            if not repeated and card_at(sight, scratch, node, place) != NO_CARD:
                value = judge_discard(sight, net, scratch, node, place, pile)
                if _offer(scratch, search, value, TURN_OVER, index):
                    search.discard, search.pile = place, pile


@helper
def _trace(sight: Record, search: Record, nodes: Record) -> None:
    """Writes out the best line's moves. A line without any is a pass."""
    builds, index = 0, search.node
    while index:
        builds, index = builds + 1, nodes[index].parent
    index = search.node
    for step in range(builds - 1, -1, -1):
        search.sources[step], search.targets[step] = nodes[index].source, nodes[index].onto
        index = nodes[index].parent
    heights = 0
    for pile in range(PILES):
        heights |= sight.heights[pile] << 4 * pile
    for step in range(builds):
        onto, pile = search.targets[step], 0
        while heights >> 4 * pile & 15 != onto:
            pile += 1
        heights += ((onto + 1) % HIGHEST - onto) << 4 * pile
        search.targets[step] = pile
    search.sources[builds], search.targets[builds] = search.discard, PILES + search.pile
    search.length = builds + (search.stage == TURN_OVER)


@kernel
def find_best(
    sight: Record, net: Record, scratch: Record, search: Record, nodes: Record, listed: Record
) -> None:
    """Leaves the best line in `search`."""
    forget(scratch)
    describe_table(sight, scratch)
    _list_positions(sight, scratch, search, nodes, listed)
    search.value = -WON
    for index in range(search.count):
        node = nodes[index]
        stage = stage_of(node)
        node.value = -WON
        # Passing while a card can be built is how games get blocked: no line does, unless the list is full.
        if stage != TURN_OVER or index == len(nodes) - 1 or not _can_build(sight, scratch, node):
            value = value_of(sight, net, scratch, node)
            if stage == BEFORE_DISCARD:
                node.value = value
            else:
                _offer(scratch, search, value, stage, index)

    for _ in range(search.finalists):
        best = 0
        for index in range(search.count):
            if nodes[index].value > nodes[best].value:
                best = index
        if nodes[best].value <= max(search.value - search.margin, -WON):
            break
        nodes[best].value = -WON
        try_discards(sight, net, scratch, search, nodes[best], best)
    _trace(sight, search, nodes)


@kernel
def rate_line(sight: Record, net: Record, scratch: Record, search: Record, nodes: Record) -> float:
    """The value that `find_best` would give the line in `search`, whose builds name a height as target."""
    forget(scratch)
    describe_table(sight, scratch)
    node = nodes[0]
    start(sight, node)
    for step in range(search.length):
        build(node, search.sources[step], search.targets[step], node)
    if search.discard == NO_SOURCE:
        return value_of(sight, net, scratch, node)
    lay_out(sight, scratch, node)
    return judge_discard(sight, net, scratch, node, search.discard, search.pile)
