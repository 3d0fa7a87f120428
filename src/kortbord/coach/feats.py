"""Rare things that a seat did in a game. Each earns a sticker."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from kortbord import records
from kortbord.coach.turns import stand_in_moves
from kortbord.core import Event

STOCK_CARDS_IN_A_TURN = 5
DIRECT_HITS_IN_A_ROW = 3
CARDS_BEHIND = {"skipbo": 5, "skittunnan": 10}
"""How far behind the leader a winner must have been for a comeback."""


class _Turn(NamedTuple):
    seat: int
    events: list[Event]


def feats(record: Mapping[str, Any]) -> list[list[str]]:
    """For each seat, the ids of its feats, sorted. A turn in which a stand-in moved earns nothing."""
    turns, stand_ins = [_Turn(0, [])], stand_in_moves(record)
    cards_left, by_stand_in = [], set()
    for frame, (game, event) in enumerate(records.steps(record)):
        cards_left.append(game.cards_left())
        if event is not None:
            turns[-1].events.append(event)
            if frame - 1 in stand_ins:
                by_stand_in.add(len(turns) - 1)
            if not event.ends_turn:
                continue
        turns.append(_Turn(game.turn, []))

    found: list[set[str]] = [set() for _ in range(game.players)]
    if game.name in _IN_TURNS:
        for seat, earned in enumerate(found):
            own = [
                [] if at in by_stand_in else turn.events for at, turn in enumerate(turns) if turn.seat == seat
            ]
            earned.update(_IN_TURNS[game.name](own))
        for seat in game.result.winners if game.result and game.result.reason == "out" else ():
            behind = [left[seat] - min(left) for left in cards_left]
            # A handicap is no setback.
            if max(behind) - behind[0] >= CARDS_BEHIND[game.name]:
                found[seat].add(f"{game.name}_comeback")
    return [sorted(earned) for earned in found]


def _in_skipbo(turns: Sequence[list[Event]]) -> Iterator[str]:
    for turn in turns:
        builds = [(*event.move.split("-"), event.details) for event in turn if event.kind == "build"]
        if sum(source in ("s", "ps") for source, _, _ in builds) >= STOCK_CARDS_IN_A_TURN:
            yield "five_stock_cards"
        if sum(details["drew"] > 0 for _, _, details in builds) >= 2:
            yield "two_new_hands"
        opened = set()
        for _, pile, details in builds:
            if details["number"] == 1:
                opened.add(pile)
            elif details["number"] == 12 and pile in opened:
                yield "one_to_twelve"


def _in_skittunnan(turns: Sequence[list[Event]]) -> Iterator[str]:
    hits = [turn[0] if turn and turn[0].kind == "direct_hit" else None for turn in turns]
    if any(hit and hit.details["ring_emptied"] for hit in hits):
        yield "last_ring_card"
    if any(hit and len(list(row)) >= DIRECT_HITS_IN_A_ROW for hit, row in groupby(hits, bool)):
        yield "three_direct_hits"


_IN_TURNS: dict[str, Callable[[Sequence[list[Event]]], Iterator[str]]] = {
    "skipbo": _in_skipbo,
    "skittunnan": _in_skittunnan,
}
