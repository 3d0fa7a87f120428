"""The shape that every game has."""

import contextlib
import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from kortbord.core import reading
from kortbord.core.errors import BadValue, IllegalMove, Refusal
from kortbord.core.match import MatchRules
from kortbord.core.options import Options, resolve, to_json
from kortbord.core.outcomes import Event, Result
from kortbord.core.shuffling import Shuffler
from kortbord.core.text import tr

Json = dict[str, Any]
RECORD_VERSION = 1


class View(Protocol):
    """What one seat may know."""

    @classmethod
    def from_dict(cls, view: Mapping[str, Any]) -> "View": ...

    @property
    def players(self) -> int: ...

    def to_dict(self) -> Json: ...

    def _repr_html_(self) -> str: ...


class Parts(NamedTuple):
    """The modules of a game's optional parts. `games.Part` imports one when it is first needed."""

    bots: str | None = None
    advice: str | None = None
    feats: str | None = None
    terminal: str | None = None
    envs: str | None = None
    training: str | None = None


def missing_part(title: str, part: str) -> Refusal:
    return Refusal("missing_part", tr("{title} does not offer this ({name}).", title=title, name=part))


MoveT = TypeVar("MoveT", bound=str)
ViewT = TypeVar("ViewT", bound=View)


class Game(ABC, Generic[MoveT, ViewT]):
    """A start position and a list of moves. It always stands at a decision, or is over.

    The class is also the game's one description: its class attributes and class methods tell everything
    else what the game is called, which tables it allows and which parts it has.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    seat_counts: ClassVar[Sequence[int]]
    """Every table size that some choice of options allows."""
    match_rules: ClassVar[MatchRules]
    view_type: ClassVar[type[View]]
    parts: ClassVar[Parts] = Parts()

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

    @classmethod
    def sample(cls, view: Mapping[str, Any] | ViewT, seed: int | None = None) -> Self:
        """A whole game that agrees with all that the view shows, with the hidden cards dealt at random."""
        given = view.to_dict() if isinstance(view, cls.view_type) else reading.fields(view, "view", "game")
        reading.one_of(given["game"], "game", [cls.name])
        return cls._sample(given, seed)

    @classmethod
    def describe(cls, players: int) -> Json:
        """What a lobby may offer at a table of this size, ready for JSON."""
        return {
            "title": cls.title,
            "seat_counts": list(cls.seat_counts),
            "options": to_json(cls.rule_options(players)),
            "goal": to_json(cls.match_rules.goal_options(players)),
            "bots": cls.parts.bots is not None,
            "advice": cls.parts.advice is not None,
        }

    @classmethod
    def fit_options(cls, players: int, chosen: Mapping[str, Any]) -> Json:
        """The valid options that come nearest to `chosen` at a table of this size.

        Keep `chosen` itself: what has to give way at one size may fit again at the next.
        """
        fitted = {}
        for name, option in cls.rule_options(players).items():
            with contextlib.suppress(BadValue):  # not chosen, or valid at no size
                fitted[name] = option.fit(chosen.get(name), name)
        return fitted

    @classmethod
    def resolve_options(cls, players: int, options: Mapping[str, Any]) -> Json:
        """The rule options with their defaults filled in. Raises `BadValue` for a table that cannot be."""
        reading.whole_number(players, "players", min(cls.seat_counts), max(cls.seat_counts))
        return resolve(cls.rule_options(players), options)

    @classmethod
    def lesson(cls) -> Json:
        """A stacked two-seat position that shows a beginner at seat 0 every rule in a short game."""
        raise missing_part(cls.title, "lesson")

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
            "options": copy.deepcopy(self.options),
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
        return IllegalMove("game_over", tr("The game is over."))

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
    def rule_options(cls, players: int) -> Options:
        """Each option's default and range at a table of this size."""

    @classmethod
    @abstractmethod
    def _sample(cls, view: Mapping[str, Any], seed: int | None) -> Self:
        """Does `sample` for a view of this game."""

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
