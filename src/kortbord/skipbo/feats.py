"""Rare things to do in a game of Skip-Bo."""

from collections.abc import Iterator, Sequence

from kortbord.core import Event
from kortbord.skipbo.cards import HIGHEST
from kortbord.skipbo.moves import Move

STOCK_CARDS_IN_A_TURN = 5
CARDS_BEHIND = 5


def in_turns(turns: Sequence[Sequence[Event]]) -> Iterator[str]:
    for turn in turns:
        builds = [(Move(event.move), event.details) for event in turn if event.kind == "build"]
        if sum(move.source == "stock" for move, _ in builds) >= STOCK_CARDS_IN_A_TURN:
            yield "five_stock_cards"
        if sum(details["drew"] > 0 for _, details in builds) >= 2:
            yield "two_new_hands"
        opened = set()
        for move, details in builds:
            if details["number"] == 1:
                opened.add(move.target_index)
            elif details["number"] == HIGHEST and move.target_index in opened:
                yield "one_to_twelve"
