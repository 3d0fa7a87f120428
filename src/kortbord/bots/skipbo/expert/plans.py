"""The search as its callers see it: views in, moves out."""

import functools
import threading
from collections.abc import Sequence
from typing import NamedTuple

from kortbord.bots import compiling
from kortbord.bots.skipbo.expert.lines import DEEPEST, FIRST_PILE, FIRST_STOCK, NO_SOURCE, WON
from kortbord.bots.skipbo.expert.net import shipped_net
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import (
    FINALISTS,
    MOST_POSITIONS,
    Search,
    find_best,
    find_next,
    rate_line,
)
from kortbord.bots.skipbo.expert.sight import Sight, read_view
from kortbord.bots.skipbo.expert.table_features import describe_table
from kortbord.bots.skipbo.table import DISCARD_MOVES
from kortbord.skipbo import View
from kortbord.skipbo.cards import HIGHEST, PILES
from kortbord.skipbo.moves import HAND_BUILDS, HAND_DISCARDS, PASS, STOCK_BUILDS, Move

__all__ = ["WON", "Plan", "best_plan", "best_plans", "missed_by_rival", "rate"]

PLAIN_POSITIONS = 300
"""Plain Python lists no more, so that a crowded position holds nobody up."""
TRIAL_POSITIONS = 40
"""The cap on each search inside one of the master's trials."""
MOST_DEALS = 3
"""For one trial. A rival seldom stops with a hand that would free its stock card, so that is dealt again."""
QUICK = 100
"""Under this cap, discards too are tried in fewer positions."""


class Plan(NamedTuple):
    """Moves up to the next hidden card or the turn's end, and the stock cards that they are worth."""

    moves: tuple[Move, ...]
    value: float


class _Memory(threading.local):
    """Each thread searches in its own."""

    def __init__(self, compiled: bool) -> None:
        self.sight, self.scratch, self.search = Sight(), Scratch(), Search()
        if compiled:
            self.sight, self.scratch = compiling.as_record(self.sight), compiling.as_record(self.scratch)
            self.search = compiling.as_record(self.search)


_memory = functools.cache(_Memory)


def best_plan(view: View, positions: int = 0, *, compiled: bool = False) -> Plan:
    """`positions` is a cap on the search other than the usual one."""
    memory = _memory(compiled)
    read_view(view, memory.sight)
    search = memory.search
    search.cap = cap = positions or (MOST_POSITIONS if compiled else PLAIN_POSITIONS)
    search.finalists = 2 if cap < QUICK else FINALISTS
    find = compiling.compiled(find_best) if compiled else find_best
    find(memory.sight, shipped_net(compiled), memory.scratch, search)
    return Plan(moves_of(search, sorted(view.hand)), float(search.value))


def best_plans(view: View, most: int, margin: float, compiled: bool) -> list[Plan]:
    """The best plan, and those within `margin` of it that lead to other positions."""
    plans, memory = [best_plan(view, compiled=compiled)], _memory(compiled)
    find = compiling.compiled(find_next) if compiled else find_next
    while len(plans) < most and find(memory.sight, memory.search, plans[0].value - margin):
        plans.append(Plan(moves_of(memory.search, sorted(view.hand)), float(memory.search.value)))
    return plans


def missed_by_rival(view: View) -> int:
    """A mask of the numbers that a lone rival's open cards lacked when it stopped."""
    memory = _memory(False)
    read_view(view, memory.sight)
    describe_table(memory.sight, memory.scratch)
    return memory.scratch.missed


def moves_of(search: Search, hand: Sequence[int]) -> tuple[Move, ...]:
    sources, targets = search.sources, search.targets
    return tuple(_move(int(sources[step]), int(targets[step]), hand) for step in range(search.length))


def _move(source: int, target: int, hand: Sequence[int]) -> Move:
    if source == NO_SOURCE:
        return PASS
    if source < FIRST_PILE:
        return (HAND_BUILDS if target < PILES else HAND_DISCARDS)[hand[source]][target % PILES]
    if source < FIRST_STOCK:
        return DISCARD_MOVES[source - FIRST_PILE][target]
    return STOCK_BUILDS[source - FIRST_STOCK][target]


def rate(view: View, moves: Sequence[Move]) -> float | None:
    """The value of any legal play, up to its first stock card. `None` if it digs deeper than a search."""
    memory = _memory(False)
    search = memory.search
    hand: list[int | None] = [*sorted(view.hand)]
    heights = [len(pile) for pile in view.build]
    sources: list[int] = []
    search.discard = NO_SOURCE
    for move in moves:
        if move.kind == "discard":
            search.discard, search.pile = hand.index(move.card), move.target_index
        if move.kind != "build":
            break
        search.targets[len(sources)] = heights[move.target_index]
        heights[move.target_index] = (heights[move.target_index] + 1) % HIGHEST
        sources.append(_take(move, hand))
        if move.source == "stock":
            break
    if max(map(sources.count, sources), default=0) > DEEPEST:
        return None
    search.length, search.sources[: len(sources)] = len(sources), sources
    read_view(view, memory.sight)
    return rate_line(memory.sight, shipped_net(False), memory.scratch, search)


def _take(move: Move, hand: list[int | None]) -> int:
    """The search's number for the move's source. A hand card leaves a hole, so the others keep theirs."""
    if move.source == "stock":
        return FIRST_STOCK + move.from_partner
    if move.source == "discard":
        return FIRST_PILE + PILES * move.from_partner + move.source_index
    place = hand.index(move.card)
    hand[place] = None
    return place
