"""What the coach needs from a game. Choices are judged from views, so only by what the player knew.

A *play* is the moves that one seat makes knowing the same things: from the start of its turn, or from the
last card that turned up, through the next move whose `Event` has `revealed` or `ends_turn`.
Every answer depends on the arguments alone, so a review is the same each time.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from kortbord.core import Json, Text, tr
from kortbord.games import Part, find_game


class Verdict(NamedTuple):
    """A play beside the best one, both as the mover's chance to win."""

    best: float
    played: float
    better: tuple[str, ...]
    """The moves of the best play."""
    doubt: float = 0.0
    """How much of `best - played` may be the judge's own error. A smaller difference is no mistake."""


class Kind(NamedTuple):
    """A family of mistakes."""

    name: str
    """Stable, for programs."""
    title: Text
    tip: Text
    praise: Text
    """For someone who could have made such a mistake, and did not."""


OTHER = Kind(
    "other",
    tr("Other slips"),
    tr("These follow no simple rule. Try them again, and compare your play with the coach's."),
    tr("You chose well where it was easy to go wrong."),
)


def kind_of(code: str, kinds: Mapping[Kind, Sequence[str]]) -> Kind:
    return next((kind for kind, codes in kinds.items() if code in codes), OTHER)


class Lesson(NamedTuple):
    better_text: Text
    """The better play in words: "Leave a heart on top." """
    reason: Text
    """What it does that the play made did not, and what it gives up. Every word is true."""
    kind: Kind = OTHER


class Judge(Protocol):
    """Each `view` is the game's typed view for the seat to move, and each `game` is of its own class."""

    def chances(self, view: Any) -> Sequence[float]:
        """Every seat's chance to win. Partners both carry their team's, and a shared win is split."""

    def weigh(self, view: Any, played: Sequence[str]) -> Verdict | None:
        """`None` when there was nothing to choose. An unfinished play is never given."""

    def explain(
        self, view: Any, played: Sequence[str], better: Sequence[str], names: Sequence[Text]
    ) -> Lesson:
        """Why `better`, from a verdict on this view, beats `played`. It speaks to the mover as "you"."""

    def spell_out(self, view: Any, moves: Sequence[str]) -> Sequence[Text]:
        """A sentence for each move of a play."""

    def redeals(self, game: Any, move: str, dice: random.Random) -> Iterable[tuple[Any, float]]:
        """Copies of the game, each with its probability, in which `move` may turn up other cards.

        Only cards that nobody has seen may lie differently: what a player has kept in hand is no accident.
        """

    def rough_chances(self, view: Any) -> Sequence[float]:
        """Like `chances`, but quick enough to be asked of every redeal."""


JUDGES = Part[Judge]("advice")


class JudgeOfDicts:
    """A game's judge for programs, which hold views as dicts."""

    def __init__(self, game_name: str) -> None:
        self._judge, self._typed = JUDGES.load(game_name), find_game(game_name).view_type.from_dict

    def chances(self, view: Json) -> Sequence[float]:
        return self._judge.chances(self._typed(view))

    def weigh(self, view: Json, played: Sequence[str]) -> Verdict | None:
        return self._judge.weigh(self._typed(view), played)

    def explain(
        self, view: Json, played: Sequence[str], better: Sequence[str], names: Sequence[Text]
    ) -> Lesson:
        return self._judge.explain(self._typed(view), played, better, names)


def numbered_names(players: int) -> list[Text]:
    """What to call the seats when nobody has said."""
    return [tr("Player {seat}", seat=seat) for seat in range(1, players + 1)]
