"""Finds the best way to play on until a hidden card turns up or the turn ends.

Every position that builds can reach is listed once. A line ends with a stock card, with the last hand card,
or with a discard; discards are tried only where the net expects the best ones.
"""

from dataclasses import dataclass, field

from kortbord.bots.compiling import zeros
from kortbord.bots.skipbo.expert.lines import (
    BUILT,
    FIRST_PILE,
    FIRST_STOCK,
    NO_SOURCE,
    SOURCES,
    WON,
    build,
    card_at,
    judge,
    kept_in,
    lay_out,
    start,
)
from kortbord.bots.skipbo.expert.net import Net, forget
from kortbord.bots.skipbo.expert.scratch import BEFORE_DISCARD, HAND_PLAYED, STOCK_BUILT, TURN_OVER, Scratch
from kortbord.bots.skipbo.expert.sight import CARDS, NO_CARD, Sight
from kortbord.bots.skipbo.expert.table_features import describe_table
from kortbord.skipbo.cards import HIGHEST, PILES, WILD

MOST_POSITIONS, FINALISTS = 16_000, 8
_TABLE = 1 << 15


@dataclass(slots=True)
class Search:
    cap: int = MOST_POSITIONS  # the most positions to list: it bounds a search without a clock
    finalists: int = FINALISTS  # the most positions whose discards are all tried
    margin: float = 0.25  # how far behind the best line a finalist may seem

    # The list. Each position was reached from its parent by one build.
    count: int = 0
    positions: list[int] = field(default_factory=zeros(MOST_POSITIONS))
    parents: list[int] = field(default_factory=zeros(MOST_POSITIONS))
    builds: list[int] = field(default_factory=zeros(MOST_POSITIONS))  # 16 × source + the pile's height
    supplies: list[int] = field(default_factory=zeros(MOST_POSITIONS))
    promises: list[float] = field(default_factory=lambda: [0.0] * MOST_POSITIONS)
    values: list[float] = field(default_factory=lambda: [0.0] * MOST_POSITIONS)  # of stopping there
    discards: list[int] = field(default_factory=zeros(MOST_POSITIONS))  # the best one: 4 × place + pile
    table: list[int] = field(default_factory=zeros(_TABLE))  # a hash table of indexes into the list
    entries: list[int] = field(default_factory=zeros(MOST_POSITIONS))  # each position's place in it

    # The best line.
    guess: float = 0.0  # at its value, before any discard is tried
    value: float = 0.0
    stage: int = 0
    index: int = 0
    discard: int = 0  # a place in the hand, or NO_SOURCE
    pile: int = 0
    length: int = 0
    sources: list[int] = field(default_factory=zeros(CARDS))
    targets: list[int] = field(default_factory=zeros(CARDS))  # build piles from 0, discard piles from 4


def _begin(sight: Sight, scratch: Scratch, search: Search) -> None:
    forget(scratch)
    describe_table(sight, scratch)
    for index in range(search.count):
        search.table[search.entries[index]] = 0
    search.count, search.positions[0], search.supplies[0] = 1, start(sight), sight.supply


def _add(search: Search, parent: int, source: int, onto: int) -> None:
    """Lists the position after a build, unless it is listed."""
    position = build(search.positions[parent], source, onto)
    entry = (position ^ position >> 29) * 0x2545F4914F6CDD1D >> 40 & _TABLE - 1
    while search.table[entry]:
        if search.positions[search.table[entry]] == position:
            return
        entry = entry + 1 & _TABLE - 1
    index = search.table[entry] = search.count
    search.positions[index], search.parents[index], search.entries[index] = position, parent, entry
    search.builds[index] = source << 4 | onto
    search.supplies[index] = search.supplies[parent] + (HIGHEST if onto == HIGHEST - 1 else 0)
    search.count += 1


def stage_of(search: Search, index: int) -> int:
    if search.positions[index] >> BUILT:
        return STOCK_BUILT
    if kept_in(search.positions[index]):
        return BEFORE_DISCARD
    return HAND_PLAYED if index and search.supplies[index] else TURN_OVER


def _needed(position: int) -> int:
    """A bit for each card that some build pile takes."""
    cards = 1 << WILD
    for shift in range(0, 4 * PILES, 4):
        cards |= 2 << (position >> shift & 15)
    return cards


def _expand(sight: Sight, search: Search, index: int, any_pile: bool) -> None:
    stage, position = stage_of(search, index), search.positions[index]
    if stage == STOCK_BUILT or stage == HAND_PLAYED:  # noqa: SIM109 (a tuple compiles slowly)
        return
    needed, same_pile, lowest = _needed(position), ((search.builds[index] & 15) + 1) % HIGHEST, 0
    for source in range(SOURCES - 1, -1, -1):
        card = card_at(sight, position, source)
        if source < lowest or not needed >> card & 1:
            continue
        for height in range(HIGHEST) if card == WILD else range(card - 1, card):
            if needed >> height + 1 & 1 and (any_pile or height == same_pile) and search.count < search.cap:
                _add(search, index, source, height)
        if source >= FIRST_STOCK and card != WILD:
            lowest = FIRST_STOCK  # Other builds can wait until the next stock card is seen.


def _list_positions(sight: Sight, search: Search) -> None:
    """Runs on one build pile come first, so that a crowded table cannot hide the way to the stock card."""
    for sweep in range(2):
        index = 0
        while index < search.count < search.cap:
            _expand(sight, search, index, sweep == 1 or index == 0)
            index += 1


def _can_build(sight: Sight, position: int) -> bool:
    cards = 0
    for source in range(SOURCES):
        cards |= 1 << card_at(sight, position, source)
    return cards & _needed(position) != 0


def try_discards(sight: Sight, net: Net, scratch: Scratch, search: Search, index: int) -> None:
    position = search.positions[index]
    lay_out(sight, scratch, position, search.supplies[index])
    for place in range(FIRST_PILE):
        for pile in range(0 if card_at(sight, position, place) == NO_CARD else PILES):
            repeated = False
            for earlier in range(pile):
                repeated |= scratch.piles[earlier] == scratch.piles[pile]
            if not repeated:
                value = judge(sight, net, scratch, position, TURN_OVER, place, pile)
                if value > search.values[index]:
                    search.values[index], search.discards[index] = value, place * PILES + pile


def choose_line(sight: Sight, search: Search, index: int) -> None:
    """Writes out the line that stops at this position. A line without any move is a pass."""
    search.index, search.value, search.stage = index, search.values[index], stage_of(search, index)
    search.discard, search.pile, builds = NO_SOURCE, 0, 0
    if search.stage == BEFORE_DISCARD:
        search.stage, (search.discard, search.pile) = TURN_OVER, divmod(search.discards[index], PILES)
    while index:
        builds, index = builds + 1, search.parents[index]
    index = search.index
    for step in range(builds - 1, -1, -1):
        search.sources[step], search.targets[step] = search.builds[index] >> 4, search.builds[index] & 15
        index = search.parents[index]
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


def _by_heights(search: Search) -> list[int]:
    """In this order, what the build piles mean seldom needs describing again."""
    positions = search.positions
    keys = [(positions[at] >> BUILT << 16 | positions[at] & 0xFFFF) << 16 | at for at in range(search.count)]
    keys.sort()
    return [key & 0xFFFF for key in keys]


def _highest(values: list[float], count: int) -> int:
    best = 0
    for index in range(count):
        if values[index] > values[best]:
            best = index
    return best


def find_next(sight: Sight, search: Search, least: float) -> bool:
    """After `find_best`: the next best line that stops elsewhere, if it is worth more than `least`."""
    search.values[search.index] = -WON
    choose_line(sight, search, _highest(search.values, search.count))
    return search.value > least


def find_best(sight: Sight, net: Net, scratch: Scratch, search: Search) -> None:
    """Leaves the best line in `search`."""
    _begin(sight, scratch, search)
    _list_positions(sight, search)
    promises, values = search.promises, search.values
    for index in _by_heights(search):
        position, stage = search.positions[index], stage_of(search, index)
        promises[index] = values[index] = -WON
        # Passing while a card can be built is how games get blocked: no line does, unless the list is full.
        if stage != TURN_OVER or index == search.cap - 1 or not _can_build(sight, position):
            lay_out(sight, scratch, position, search.supplies[index])
            value = judge(sight, net, scratch, position, stage, NO_SOURCE, 0)
            if stage == BEFORE_DISCARD:
                promises[index] = value
            else:
                values[index] = value

    best = _highest(values, search.count)
    search.guess = max(values[best], promises[_highest(promises, search.count)])
    for _ in range(search.finalists):
        index = _highest(promises, search.count)
        if promises[index] <= max(values[best] - search.margin, -WON):
            break
        promises[index] = -WON
        try_discards(sight, net, scratch, search, index)
        best = index if values[index] > values[best] else best
    choose_line(sight, search, best)


def rate_line(sight: Sight, net: Net, scratch: Scratch, search: Search) -> float:
    """The value that `find_best` would give the line in `search`, whose builds name a height as target."""
    _begin(sight, scratch, search)
    for step in range(search.length):
        _add(search, step, search.sources[step], search.targets[step])
    position, stage = search.positions[search.length], stage_of(search, search.length)
    lay_out(sight, scratch, position, search.supplies[search.length])
    return judge(sight, net, scratch, position, stage, search.discard, search.pile)
