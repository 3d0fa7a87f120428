"""What the coach needs from a game. A judge is given views, so it knows only what the player knew.

A *play* is the moves that one seat makes knowing the same things: from the start of its turn, or from the
last card that turned up, through the next move whose `Event` has `revealed` or `ends_turn`.
Every answer depends on the arguments alone, so a review is the same each time.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kortbord.core import Json, Text


class Verdict(NamedTuple):
    """A play beside the best one, both as the mover's chance to win."""

    best: float
    played: float
    better: tuple[str, ...]
    """The moves of the best play."""
    doubt: float = 0.0
    """How much of `best - played` may be the judge's own error. A smaller difference is no mistake."""
    usual: float | None = None
    """The chance before choosing, from a judge whose `chances` expect less than the best play."""


class Lesson(NamedTuple):
    better_text: Text
    """The better play in words: "Lay a heart." """
    reason: Text
    """One true sentence on what it does that the play made did not."""


class Judge(Protocol):
    """Each `view` is that of the seat to move."""

    def chances(self, view: Json) -> Sequence[float]:
        """Every seat's chance to win. Partners both carry their team's, and a shared win is split."""

    def weigh(self, view: Json, played: Sequence[str]) -> Verdict | None:
        """`None` when there was nothing to choose. An unfinished play is never given."""

    def explain(
        self, view: Json, played: Sequence[str], better: Sequence[str], names: Sequence[Text]
    ) -> Lesson:
        """Why `better`, from a verdict on this view, beats `played`. It speaks to the mover as "you"."""


def numbered_names(players: int) -> list[Text]:
    """What to call the seats when nobody has said."""
    return [Text(f"Player {seat}", f"Spiller {seat}") for seat in range(1, players + 1)]
