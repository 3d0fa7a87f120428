"""Rare things that a seat did in a game. Each earns a sticker."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from kortbord import records
from kortbord.coach.turns import stand_in_moves
from kortbord.core import Event
from kortbord.games import Part


class GameFeats(Protocol):
    CARDS_BEHIND: int
    """How far behind the leader a winner must have fallen for a comeback."""

    def in_turns(self, turns: Sequence[Sequence[Event]]) -> Iterable[str]:
        """The ids of the feats in one seat's turns."""


FEATS = Part[GameFeats]("feats")


def feats(record: Mapping[str, Any]) -> list[list[str]]:
    """For each seat, the ids of its feats, sorted. A turn in which a stand-in moved earns nothing."""
    turns: list[list[tuple[int, Event]]] = [[]]
    cards_left = []
    for frame, (game, event) in enumerate(records.steps(record)):
        cards_left.append(game.cards_left())
        if event is not None:
            turns[-1].append((frame - 1, event))
            turns += [[]] * event.ends_turn
    if not FEATS.exists(game.name):
        return [[] for _ in range(game.players)]

    rules, stand_ins, found = FEATS.load(game.name), stand_in_moves(record), []
    for seat in range(game.players):
        own = [dict(turn) for turn in turns if turn and turn[0][1].seat == seat]
        earned = set(rules.in_turns([[*turn.values()] if stand_ins.isdisjoint(turn) else [] for turn in own]))
        behind = [left[seat] - min(left) for left in cards_left]
        won = game.result and game.result.reason == "out" and seat in game.result.winners
        if won and max(behind) - behind[0] >= rules.CARDS_BEHIND:  # A handicap is no setback.
            earned.add(f"{game.name}_comeback")
        found.append(sorted(earned))
    return found
