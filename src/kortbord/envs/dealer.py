"""A game whose cards are decided only as they turn up, which is how OpenSpiel wants chance."""

import copy
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from kortbord.core import Json


class Step(NamedTuple):
    """One action of the history: a seat's move, or a card that turned up for it."""

    seat: int
    action: int
    move: str | None = None
    """`None` for a card."""
    private: bool = False
    source: int = 0
    """What everyone knows of where a card came from. Its meaning is the game's own."""


class Dealer(ABC):
    """Stands between OpenSpiel and the rules. It chooses cards; the rules decide everything else."""

    CARDS: ClassVar[Sequence[str]]
    """Chance outcome `n` is the card `CARDS[n]`."""

    game: Any
    steps: list[Step]

    @abstractmethod
    def __init__(self, players: int, options: Json) -> None: ...

    @abstractmethod
    def awaits_card(self) -> bool: ...

    @abstractmethod
    def candidates(self) -> list[int]:
        """For each of `CARDS`, how many of it could turn up now."""

    @abstractmethod
    def turn_up(self, card: int) -> None: ...

    @abstractmethod
    def play(self, action: int, move: str) -> None: ...

    @abstractmethod
    def view(self, seat: int) -> Any:
        """The seat's view, without the cards that are not decided yet."""

    @abstractmethod
    def resample(self, seat: int, dice: random.Random) -> list[int]:
        """The actions of a history that the seat cannot tell from this one, made from what it knows alone."""

    def recall(self, seat: int) -> str:
        """Everything that the seat has seen, in order."""
        cards = self.CARDS
        return " ".join(
            move or ("+?" if private and owner != seat else f"+{cards[action]}")
            for owner, action, move, private, _ in self.steps
        )

    def __deepcopy__(self, memo: object) -> Self:
        """OpenSpiel clones a state with `deepcopy`, and searches clone all the time."""
        twin = copy.copy(self)
        twin.game = self.game.copy()
        twin.steps = self.steps[:]
        return twin
