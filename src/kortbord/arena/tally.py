"""What has been played, as counts that add up in any order and do not grow with the number of games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kortbord.arena.explaining import Mistakes
from kortbord.arena.failures import Failure

WHOLE_WIN = 2520
"""Divides by every number of winners up to ten, so that shares are exact."""
FORFEITS_TOLD = 5


class Deal(NamedTuple):
    """How one bot did in the games of one deal."""

    games: int
    won: int
    """In parts of `WHOLE_WIN`."""


@dataclass
class BotTally:
    deals: Counter[Deal] = field(default_factory=Counter)
    forfeits: int = 0
    timed_moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    @property
    def won(self) -> int:
        return sum(deal.won * times for deal, times in self.deals.items())

    def add(self, other: "BotTally") -> None:
        self.deals += other.deals
        self.forfeits += other.forfeits
        self.timed_moves += other.timed_moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


@dataclass
class Tally:
    bots: list[BotTally]
    endings: Counter[str] = field(default_factory=Counter)
    """Games by how they ended: `out`, `blocked`, `forfeit` or `cut_off`."""
    moves: int = 0
    failures: list[tuple[int, Failure]] = field(default_factory=list)
    """The first forfeits, each with its game's number."""
    mistakes: Mistakes = field(default_factory=Mistakes)
    """The first bot's, where the plan asks for them."""

    @classmethod
    def empty(cls, seats: int) -> "Tally":
        return cls([BotTally() for _ in range(seats)])

    @property
    def games(self) -> int:
        return self.endings.total()

    def add(self, other: "Tally") -> None:
        for mine, theirs in zip(self.bots, other.bots, strict=True):
            mine.add(theirs)
        self.endings += other.endings
        self.moves += other.moves
        self.mistakes.add(other.mistakes)
        self.failures = sorted(self.failures + other.failures, key=lambda told: told[0])[:FORFEITS_TOLD]
