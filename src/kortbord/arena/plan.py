"""Which games a run plays. All of it follows from the seed, and none of it from who does the work."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kortbord.arena.entrants import Entrant, Level
from kortbord.arena.statistics import Sprt
from kortbord.core import AnyGame, Json
from kortbord.games import GAMES

SPRT_DEALS = 16
"""How many deals are played between two looks of a sequential test."""


@dataclass(frozen=True)
class Plan:
    """Game number `n` is deal `n // seats`, with bot `b` in seat `(b + n) % seats`."""

    game: str
    options: Json
    entrants: tuple[Entrant, ...]
    games: int
    seed: int
    timeout: float
    max_moves: int
    keep_records: bool
    compiled: bool
    show_output: bool = False
    sprt: Sprt | None = None
    explain: bool = False

    @property
    def seats(self) -> int:
        return len(self.entrants)

    @cached_property
    def team_size(self) -> int:
        return len(self.deal(0).team(0))

    @property
    def outsiders(self) -> int:
        return sum(not isinstance(entrant, Level) for entrant in self.entrants)

    def bot_in(self, seat: int, number: int) -> int:
        return (seat - number) % self.seats

    def deal(self, number: int) -> AnyGame:
        return GAMES[self.game](self.seats, seed=self.deal_seed(number // self.seats), **self.options)

    def deal_seed(self, deal: int) -> int:
        return self._derive(f"deal {deal}")

    def game_id(self, number: int) -> str:
        return f"{self._derive(f'game {number}'):016x}"

    def dice_seed(self, number: int, bot: int) -> int:
        """Small enough for any language's JSON reader and generator."""
        return self._derive(f"dice {number} {bot}") >> 32

    def _derive(self, purpose: str) -> int:
        """63 bits that say nothing of the seed, nor of what is derived for another purpose."""
        return int.from_bytes(hashlib.blake2b(f"{self.seed} {purpose}".encode(), digest_size=8).digest()) >> 1

    def batches(self, workers: int) -> Iterator[range]:
        """Game numbers, in whole deals."""
        start = 0
        while start < self.games:
            end = min(self.games, start + self.seats * self._batch_deals(self.games - start, workers))
            yield range(start, end)
            start = end

    def _batch_deals(self, games_left: int, workers: int) -> int:
        if self.sprt:  # The test looks after each batch, so their size must not depend on the workers.
            return SPRT_DEALS
        if self.outsiders:
            # Programs start afresh in each batch, so the size must not depend on the workers: then even one
            # that carries its dice from game to game plays the same for any `--jobs`.
            return min(max(self.games // self.seats // 32, 8), 64)
        # Smaller towards the end, so that the workers finish together.
        fewest, most = (100, 4000) if self.compiled else (self.seats, 40)
        return min(max(games_left // (2 * workers), fewest), most) // self.seats
