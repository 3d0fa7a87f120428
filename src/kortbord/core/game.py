"""The shape that every game has."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from kortbord.core import reading
from kortbord.core.errors import IllegalMove
from kortbord.core.match import MatchRules
from kortbord.core.outcomes import Event, Result
from kortbord.core.shuffling import Shuffler

Json = dict[str, Any]
RECORD_VERSION = 1


class View(Protocol):
    """What one seat may know."""

    def to_dict(self) -> Json: ...

    def _repr_html_(self) -> str: ...


MoveT = TypeVar("MoveT", bound=str)
ViewT = TypeVar("ViewT", bound=View)


class Game(ABC, Generic[MoveT, ViewT]):
    """A start position and a list of moves. It always stands at a decision, or is over."""

    name: ClassVar[str]
    title: ClassVar[str]
    seat_counts: ClassVar[Sequence[int]]
    """Every table size that some choice of options allows."""
    match_rules: ClassVar[MatchRules]

    players: int
    turn: int
    result: Result | None
    options: Json
    moves: list[MoveT]
    shuffler: Shuffler
    _start: Json

    def _begin(self, options: Json) -> None:
        """Marks the cards as they lie now as the start of the record."""
        self.result = None
        self.moves = []
        self.options = options
        self._start = self.position()

    @classmethod
    def from_position(cls, position: Mapping[str, Any], seed: int | None = None) -> Self:
        """Goes on from any unfinished position, exactly as it lies. `seed` is for later shuffles."""
        given = reading.fields(position, "position", "game")
        reading.one_of(given["game"], "game", [cls.name])
        if given.get("result") is not None:
            raise reading.already_over()
        game = cls.__new__(cls)
        game.shuffler = Shuffler(seed)
        game._begin(game._lay_out(given))
        return game

    def position(self) -> Json:
        """Everything, hidden cards too, ready for JSON."""
        position = {"game": self.name, **self._describe()}
        if self.result is not None:
            position["result"] = self.result.to_dict()
        return position

    def record(self) -> Json:
        """The whole game so far, ready for JSON. `kortbord.replay` plays it again."""
        return {
            "version": RECORD_VERSION,
            "game": self.name,
            "options": dict(self.options),
            "start": copy.deepcopy(self._start),
            "shuffles": [list(outcome) for outcome in self.shuffler.outcomes],
            "moves": [str(move) for move in self.moves],
        }

    def redo(self, move: str, shuffles: list[Sequence[Any]]) -> Event:
        """Plays a stored move, taking the outcome of any shuffle off the front of `shuffles`.

        After a `BadValue` for a missing or wrong shuffle, the game must be thrown away.
        """
        self.shuffler.script = shuffles
        try:
            return self.narrate(move)
        finally:
            self.shuffler.script = None

    def copy(self) -> Self:
        """An independent game in the same state, with the same history."""
        twin = copy.copy(self)
        twin.moves = list(self.moves)
        twin.shuffler = self.shuffler.copy()
        twin._own_piles()
        return twin

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats that win or lose with this one, itself first."""
        return (seat,)

    def _check_viewer(self, seat: int | None) -> int | None:
        if seat is None or (type(seat) is int and 0 <= seat < self.players):
            return seat
        return reading.whole_number(seat, "seat", 0, self.players - 1)

    @staticmethod
    def _game_over() -> IllegalMove:
        return IllegalMove("game_over", "The game is over.", "Omgangen er ferdig.")

    def __repr__(self) -> str:
        state = f"seat {self.turn} to move" if self.result is None else f"won by {list(self.result.winners)}"
        return f"<{self.name}.Game: {self.players} players, {len(self.moves)} moves, {state}>"

    def __str__(self) -> str:
        """The table as a spectator sees it. Print `view(seat)` to see a hand."""
        return f"{self!r}\n{self.view(None)}"

    def _repr_html_(self) -> str:
        return f"<p><code>{repr(self).strip('<>')}</code></p>{self.view(None)._repr_html_()}"

    @abstractmethod
    def __init__(self, players: int = 2, *, seed: int | None = None, first: int = 0, **options: Any) -> None:
        """Shuffles and deals."""

    @classmethod
    @abstractmethod
    def resolve_options(cls, players: int, options: Mapping[str, Any]) -> Json:
        """The rule options with their defaults filled in. Raises `BadValue` for a table that cannot be."""

    @classmethod
    @abstractmethod
    def lesson(cls) -> Json:
        """A stacked two-seat position that shows a beginner at seat 0 every rule in a short game."""

    @abstractmethod
    def legal_moves(self) -> list[MoveT]:
        """Every legal move, once. Empty when the game is over."""

    @abstractmethod
    def play(self, move: str) -> None:
        """Makes a move, or raises `IllegalMove` with the reason and changes nothing."""

    @abstractmethod
    def narrate(self, move: str) -> Event:
        """Like `play`, and tells what the table saw."""

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """What that seat may know. `None` is a spectator."""

    @abstractmethod
    def cards_left(self) -> list[int]:
        """For each seat, the cards that it still has to get rid of."""

    @abstractmethod
    def _describe(self) -> Json:
        """The game's own keys of a position."""

    @abstractmethod
    def _lay_out(self, position: Mapping[str, Any]) -> Json:
        """Checks a position, puts its cards on the table, and returns the options that it implies."""

    @abstractmethod
    def _own_piles(self) -> None:
        """Replaces every pile with a copy of it."""


AnyGame = Game[Any, Any]
