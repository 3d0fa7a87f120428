"""Learning the experts' weights. A game's `training` part is a `Trainer`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from kortbord.bots.compiling import can_compile
from kortbord.core import Refusal, tr
from kortbord.games import Part


class Trainer(Protocol):
    GAMES: int
    """In a run of the usual length."""
    ROUNDS: int
    SHIPPED: Path
    """The weights that the expert plays with."""

    def train(self, games: int, seed: int, *, from_shipped: bool = False) -> Iterator[Any]:
        """Yields the weights after each of `ROUNDS` rounds. The same seed gives the same weights."""

    def save(self, weights: Any, path: Path) -> None: ...


def trainer(game_name: str) -> Trainer:
    if not can_compile():
        raise Refusal(
            "missing_numba",
            tr("Training needs numba, which is not installed. Try: pip install numba"),
        )
    return Part[Trainer]("training").load(game_name)
