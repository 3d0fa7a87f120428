"""The compiled search as Python sees it: views in, moves out."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.expert.compiled import Record
from kortbord.bots.skipbo.expert.lines import DEEPEST, FIRST_PILE, FIRST_STOCK, NO_SOURCE
from kortbord.bots.skipbo.expert.net import net_name, shipped_net
from kortbord.bots.skipbo.expert.search import find_best, rate_line, workspace
from kortbord.bots.skipbo.expert.sight import read_view
from kortbord.bots.skipbo.table import DISCARD_MOVES
from kortbord.core import Json
from kortbord.skipbo.cards import HIGHEST, PILES
from kortbord.skipbo.moves import HAND_BUILDS, HAND_DISCARDS, PASS, STOCK_BUILDS, Move

MOST_POSITIONS = 16_000


class Plan(NamedTuple):
    """Moves up to the next hidden card or the turn's end, and the stock cards that they are worth."""

    moves: tuple[Move, ...]
    value: float


class _ThreadsOwn(threading.local):
    """Searches release the GIL, so threads cannot share their memory."""

    def __init__(self) -> None:
        self.workspace = workspace(MOST_POSITIONS, finalists=12, margin=0.5)


_memory = _ThreadsOwn()


def best_plan(view: Json) -> Plan:
    find_best(read_view(view), _net_for(view), *_memory.workspace)
    search = _memory.workspace.search
    return Plan(moves_of(search, sorted(view["hand"])), float(search["value"]))


def moves_of(search: Record, hand: Sequence[int]) -> tuple[Move, ...]:
    length = search["length"]
    steps = zip(search["sources"][:length].tolist(), search["targets"][:length].tolist(), strict=True)
    return tuple(_move(source, target, hand) for source, target in steps)


def _move(source: int, target: int, hand: Sequence[int]) -> Move:
    if source == NO_SOURCE:
        return PASS
    if source < FIRST_PILE:
        return (HAND_BUILDS if target < PILES else HAND_DISCARDS)[hand[source]][target % PILES]
    if source < FIRST_STOCK:
        return DISCARD_MOVES[source - FIRST_PILE][target]
    return STOCK_BUILDS[source - FIRST_STOCK][target]


def rate(view: Json, moves: Sequence[Move]) -> float | None:
    """The value of any legal play, up to its first stock card. `None` if it digs deeper than a search."""
    scratch, search, nodes, _ = _memory.workspace
    hand: list[int | None] = [*sorted(view["hand"])]
    heights = [len(pile) for pile in view["build"]]
    sources: list[int] = []
    search["discard"] = NO_SOURCE
    for move in moves:
        if move.kind == "discard":
            search["discard"], search["pile"] = hand.index(move.card), move.target_index
        if move.kind != "build":
            break
        search["targets"][len(sources)] = heights[move.target_index]
        heights[move.target_index] = (heights[move.target_index] + 1) % HIGHEST
        sources.append(_take(move, hand))
        if move.source == "stock":
            break
    if max(map(sources.count, sources), default=0) > DEEPEST:
        return None
    search["length"], search["sources"][: len(sources)] = len(sources), sources
    return rate_line(read_view(view), _net_for(view), scratch, search, nodes)


def _take(move: Move, hand: list[int | None]) -> int:
    """The search's number for the move's source. A hand card leaves a hole, so the others keep theirs."""
    if move.source == "stock":
        return FIRST_STOCK + move.from_partner
    if move.source == "discard":
        return FIRST_PILE + PILES * move.from_partner + move.source_index
    place = hand.index(move.card)
    hand[place] = None
    return place


def _net_for(view: Json) -> Record:
    return shipped_net(net_name(len(view["seats"]), view["rules"]["partners"]))
