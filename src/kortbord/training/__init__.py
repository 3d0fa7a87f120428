"""Learning the experts' weights. Each game has a module here, named after it, that is a `Trainer`."""

import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol, cast

from kortbord.games import find_game


class Trainer(Protocol):
    GAMES: int
    """How many games the shipped weights learnt from."""
    ROUNDS: int
    SHIPPED: Path
    """The weights that the expert plays with."""

    def train(self, games: int, seed: int) -> Iterator[Any]:
        """Yields the weights after each of `ROUNDS` rounds. The same seed gives the same weights."""

    def save(self, weights: Any, path: Path) -> None: ...


def trainer(game_name: str) -> Trainer:
    return cast(Trainer, importlib.import_module(f"{__name__}.{find_game(game_name).name}"))
