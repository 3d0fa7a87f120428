"""Cuts a record into turns and plays, keeping of each moment only what the seat to move could see."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from kortbord import records
from kortbord.core import AnyGame, Event, View

MOST_PLAYS = 1000
"""Of a longer record only the end is kept. This bounds the work of a review."""


@dataclass
class Play:
    """The moves that a seat made knowing the same things. See `kortbord.bots.judging`."""

    frame: int
    """How many moves were made before it."""
    turn: int
    seat: int
    view: View
    moves: list[str] = field(default_factory=list)
    finished: bool = False
    revealed: bool = False
    by_stand_in: bool = False
    """Whether a bot made any of the moves for a person who was away."""

    def add(self, event: Event) -> None:
        self.moves.append(event.move)
        self.revealed, self.finished = event.revealed, event.revealed or event.ends_turn


class Turn(NamedTuple):
    number: int
    """Counted from 1."""
    plays: list[Play]

    @property
    def opening(self) -> Play:
        return self.plays[0]


def read_turns(record: Mapping[str, Any]) -> tuple[AnyGame, list[Turn]]:
    """The game as the record leaves it, and its turns."""
    plays: deque[Play] = deque(maxlen=MOST_PLAYS)
    turn, stand_ins = 1, stand_in_moves(record)
    for frame, (game, event) in enumerate(records.steps(record)):
        if event is not None:
            plays[-1].add(event)
            plays[-1].by_stand_in |= frame - 1 in stand_ins
            turn += event.ends_turn
        if game.result is None and (event is None or plays[-1].finished):
            plays.append(Play(frame, turn, game.turn, game.view(game.turn)))
    return game, [Turn(number, list(group)) for number, group in groupby(plays, lambda play: play.turn)]


def stand_in_moves(record: Mapping[str, Any]) -> set[int]:
    """Indexes into the record's moves. Only a table's records have them, and nonsense counts as none."""
    given = record.get("stand_in_moves") if isinstance(record, Mapping) else None
    return {index for index in given if type(index) is int} if isinstance(given, list) else set()
