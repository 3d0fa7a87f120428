"""What all the environments share: numbered actions, observations as bytes, and rewards."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, NamedTuple, Protocol

from kortbord.core import AnyGame, IllegalMove, Json, quoted, reading, tr
from kortbord.envs.dealer import Dealer
from kortbord.games import Part


class Field(NamedTuple):
    """A part of an observation, and the largest number in it."""

    shape: tuple[int, ...]
    high: int


class Encoding(Protocol):
    """What a game's `envs` part has."""

    HAS_STOCKS: bool
    """Whether `stock_reward` may be paid for the game's `cards_left`."""

    VECTOR_ENTRY_POINT: str | None
    """What Gymnasium's `make_vec` calls, if the game has something faster than a loop."""

    MOVES: Sequence[str]
    """Action `n` is the move `MOVES[n]`."""

    SEAT_FIELDS: dict[str, Field]
    """What follows the table's `fields` once for each seat, clockwise from the observer."""

    def fields(self, players: int) -> dict[str, Field]: ...

    def observe(self, view: Any) -> bytearray:
        """The fields, one after the other, from a seat's view and nothing else."""

    def cut_off(self, players: int) -> int:
        """The default for `max_moves`."""

    def new_dealer(self, players: int, options: Json) -> Dealer:
        """The game with explicit chance, for OpenSpiel."""


ENCODING = Part[Encoding]("envs")


class Codec:
    """Views and moves as numbers, for one game at one table size."""

    def __init__(self, game_name: str, players: int, max_moves: int | None) -> None:
        encoding = ENCODING.load(game_name)
        self.has_stocks = encoding.HAS_STOCKS
        self.observe = encoding.observe
        self.moves = tuple(encoding.MOVES)
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self._players = players
        self._table_fields, self._seat_fields = encoding.fields(players), encoding.SEAT_FIELDS
        self._table_size = len(_highs(self._table_fields))
        self.highs = _highs(self._table_fields) + _highs(self._seat_fields) * players
        limit = encoding.cut_off(players) if max_moves is None else max_moves
        self.max_moves = reading.whole_number(limit, "max_moves", 1, 10**9)

    def mask(self, legal: Iterable[str]) -> bytearray:
        mask, actions = bytearray(len(self.moves)), self.actions
        for move in legal:
            mask[actions[move]] = 1
        return mask

    def move(self, action: Any) -> str:
        try:
            if action >= 0:
                return self.moves[action]  # type: ignore[no-any-return]
        except (TypeError, IndexError, ValueError):
            pass
        last = len(self.moves) - 1
        raise IllegalMove(
            "unreadable",
            tr(
                "{action} is not an action. Actions are the whole numbers from 0 to {last}.",
                action=quoted(action),
                last=last,
            ),
        )

    def split(self, observation: Any) -> dict[str, Any]:
        """The named parts of a NumPy observation, or of a batch of them. They share its memory."""
        seats = observation[..., self._table_size :].reshape(*observation.shape[:-1], self._players, -1)
        return _split(observation, self._table_fields) | _split(seats, self._seat_fields)

    def split_in_order(self, observation: Any) -> dict[str, Any]:
        """The same with each seat's block as one row, so that the parts follow each other in memory."""
        seats = observation[self._table_size :].reshape(self._players, -1)
        return _split(observation, self._table_fields) | {"seats": seats}


def _highs(fields: dict[str, Field]) -> list[int]:
    return [high for shape, high in fields.values() for _ in range(prod(shape))]


def _split(array: Any, fields: dict[str, Field]) -> dict[str, Any]:
    """Cuts the last axis into the fields."""
    parts, start = {}, 0
    for name, (shape, _) in fields.items():
        parts[name] = array[..., start : start + prod(shape)].reshape(array.shape[:-1] + shape)
        start += prod(shape)
    return parts


def payoffs(game: AnyGame) -> list[float]:
    """The winners share 1 and the others share -1. Nothing is paid for an unfinished game, or if all tie."""
    winners = game.result.winners if game.result else ()
    losers = game.players - len(winners)
    if not winners or not losers:
        return [0.0] * game.players
    return [1 / len(winners) if seat in winners else -1 / losers for seat in range(game.players)]


def one_hot(size: int) -> list[bytes]:
    return [bytes(place == index for place in range(size)) for index in range(size)]
