"""Bots for every game: a view in, a move out. Only `expert` loads NumPy and numba, and only when it plays.

A game's bots live in the package named after it, which has `choose` and `warm_up`, and a module `advice`.
"""

import importlib
import random
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple, cast

from kortbord.core import Json, Refusal, Text, quoted
from kortbord.games import GAMES, find_game

if TYPE_CHECKING:
    from kortbord.bots.judging import Judge

__all__ = ["LEVELS", "Bot", "Hint", "create", "hint", "judge", "warm_up"]

LEVELS = ("random", "easy", "casual", "normal", "expert")
"""Weakest first."""


class Hint(NamedTuple):
    """A good move and why: a stable `code` for programs, and one sentence in both languages."""

    move: str
    code: str
    text: Text


class Bot:
    """A built-in player of any game. It remembers nothing between moves but its dice."""

    def __init__(self, level: str, seed: int | None = None) -> None:
        self.level = find_level(level)
        self._dice = random.Random(seed)

    def choose(self, view: Json, legal: Sequence[str]) -> str:
        """One of `legal`, chosen from `view` (a seat's `view(seat).to_dict()`) and nothing else."""
        _need_a_move(legal)
        move: str = package_for(view["game"]).choose(self.level, view, legal, self._dice)
        return move

    def __repr__(self) -> str:
        return f"Bot({self.level!r})"


def create(level: str, seed: int | None = None) -> Bot:
    """A bot of one of the `LEVELS`. The same seed and the same views give the same moves."""
    return Bot(level, seed)


def hint(view: Json, legal: Sequence[str], names: Sequence[Text] | None = None) -> Hint:
    """The expert's move, with the reason. `names` says what to call each seat."""
    _need_a_move(legal)
    return cast(Hint, _advice(view["game"]).hint(view, legal, names))


def judge(game_name: str) -> "Judge":
    """What the coach asks about that game's positions."""
    return cast("Judge", _advice(game_name))


def warm_up() -> None:
    """Compiles or loads all that `expert` needs, so that nobody waits for it in the middle of a game."""
    for name in GAMES:
        package_for(name).warm_up()


def find_level(name: object) -> str:
    """The level of that name, in any letter case and with spaces around it."""
    level = name.strip().lower() if isinstance(name, str) else ""
    if level not in LEVELS:
        known = ", ".join(LEVELS)
        raise Refusal(
            "unknown_bot",
            f"There is no bot called {quoted(name)}. The bots are: {known}.",
            f"Det finnes ingen bot som heter {quoted(name)}. Botene er: {known}.",
        )
    return level


def package_for(game_name: str) -> ModuleType:
    """The package of that game's bots."""
    return importlib.import_module(f"{__name__}.{find_game(game_name).name}")


def _advice(game_name: str) -> ModuleType:
    return importlib.import_module(f"{package_for(game_name).__name__}.advice")


def _need_a_move(legal: Sequence[str]) -> None:
    if not legal:
        raise Refusal("no_move", "There is no move to make.", "Det er ikke noe trekk å gjøre.")
