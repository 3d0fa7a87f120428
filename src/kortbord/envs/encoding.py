"""What both environments share: numbered actions, observations as bytes, and rewards."""

import importlib
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple, Protocol, cast

from kortbord.core import AnyGame, IllegalMove, quoted, reading


class Field(NamedTuple):
    """A part of an observation, and the largest number in it."""

    shape: tuple[int, ...]
    high: int


class Encoding(Protocol):
    """What the module `envs/<game>/encoding.py` has."""

    MOVES: Sequence[str]
    """Action `n` is the move `MOVES[n]`."""

    def fields(self, players: int) -> dict[str, Field]: ...

    def observe(self, view: Any) -> bytearray:
        """The fields, one after the other, from a seat's view and nothing else."""

    def cut_off(self, players: int) -> int:
        """The default for `max_moves`."""


class Codec:
    """Views and moves as numbers, for one game at one table size."""

    def __init__(self, game_name: str, players: int, max_moves: int | None) -> None:
        encoding = cast(Encoding, importlib.import_module(f"{__package__}.{game_name}.encoding"))
        self.observe = encoding.observe
        self.moves = tuple(encoding.MOVES)
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.fields = encoding.fields(players)
        self.slices: dict[str, slice] = {}
        self.highs: list[int] = []
        for name, (shape, high) in self.fields.items():
            self.slices[name] = slice(len(self.highs), len(self.highs) + prod(shape))
            self.highs += [high] * prod(shape)
        limit = encoding.cut_off(players) if max_moves is None else max_moves
        self.max_moves = reading.whole_number(limit, "max_moves", 1, 10**9)

    def move(self, action: Any) -> str:
        try:
            if action >= 0:
                return self.moves[action]  # type: ignore[no-any-return]
        except (TypeError, IndexError, ValueError):
            pass
        last = len(self.moves) - 1
        raise IllegalMove(
            "unreadable",
            f"{quoted(action)} is not an action. Actions are the whole numbers from 0 to {last}.",
            f"{quoted(action)} er ikke en handling. Handlingene er de hele tallene fra 0 til {last}.",
        )

    def split(self, observation: Any) -> dict[str, Any]:
        """The named parts of a NumPy observation. They share its memory."""
        return {
            name: observation[part].reshape(self.fields[name].shape) for name, part in self.slices.items()
        }


def payoffs(game: AnyGame) -> list[float]:
    """The winners share 1 and the others share -1. Nothing is paid for an unfinished game, or if all tie."""
    winners = game.result.winners if game.result else ()
    losers = game.players - len(winners)
    if not winners or not losers:
        return [0.0] * game.players
    return [1 / len(winners) if seat in winners else -1 / losers for seat in range(game.players)]


def one_hot(size: int) -> list[bytes]:
    return [bytes(place == index for place in range(size)) for index in range(size)]
