"""Bots for every game: a view in, a move out. They are plain Python, unless `create` compiles them."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from kortbord.bots.judging import JudgeOfDicts
from kortbord.core import Json, Refusal, Text, quoted, tr
from kortbord.games import GAMES, Part, find_game

__all__ = ["LEVELS", "OPPONENTS", "Bot", "Hint", "create", "hint", "judge", "warm_up"]

LEVELS = ("random", "easy", "casual", "normal", "expert", "master")
"""Weakest first."""
OPPONENTS = ("hare", "squirrel", "puffin", "seal", "moose", "bear", "fox", "lynx", "wolf", "owl")
"""The animals that players meet, weakest first. The owl is the expert."""
NAMES = LEVELS + OPPONENTS


class Hint(NamedTuple):
    """A good move and why: a stable `code` for programs, and one sentence in every language."""

    move: str
    code: str
    text: Text


class GameBots(Protocol):
    """A game's bots. Each `view` is the game's own type.

    They may also have `choose_compiled`, which is as `choose` but uses numba.
    """

    def choose(self, level: str, view: Any, legal: Sequence[str], rng: random.Random) -> str: ...


class GameAdvice(Protocol):
    """A game's hints. The same module is its `Judge`."""

    def hint(self, view: Any, legal: Sequence[str], names: Sequence[Text] | None) -> Hint: ...


BOTS = Part[GameBots]("bots")
ADVICE = Part[GameAdvice]("advice")


class Bot:
    """A built-in player of any game. It remembers nothing between moves but its dice."""

    def __init__(self, level: str, seed: int | None = None, *, compiled: bool | None = None) -> None:
        self.level = find_level(level)
        self._dice = random.Random(seed)
        self._compiled = self.level == "master" if compiled is None else compiled

    def choose(self, view: Json, legal: Sequence[str]) -> str:
        """One of `legal`, chosen from `view` (a seat's `view(seat).to_dict()`) and nothing else."""
        _need_a_move(legal)
        if self.level == "random" or not BOTS.exists(view["game"]):
            return self._dice.choice(legal)
        part = BOTS.load(view["game"])
        choose = getattr(part, "choose_compiled", part.choose) if self._compiled else part.choose
        return choose("expert" if self.level == "owl" else self.level, _typed(view), legal, self._dice)

    def warm_up(self, game: str) -> None:
        """Loads or compiles what this bot needs for that game now, and not at its first move."""
        kind = find_game(game)
        dealt = kind(kind.seat_counts[0], seed=0)
        bot = Bot(self.level, compiled=self._compiled)
        moves = 10 if self._compiled else 1  # some bots do not search at every move
        while dealt.result is None and len(dealt.moves) < moves:
            dealt.play(bot.choose(dealt.view(dealt.turn).to_dict(), dealt.legal_moves()))

    def __repr__(self) -> str:
        return f"Bot({self.level!r})"


def create(level: str, seed: int | None = None, *, compiled: bool | None = None) -> Bot:
    """A bot of one of the `LEVELS` or `OPPONENTS`. The same seed and views give the same moves.

    With `compiled`, it thinks faster where numba is installed, after a compile that is kept on disk.
    That is the default for `master`, which then tries more.
    """
    return Bot(level, seed, compiled=compiled)


def hint(view: Json, legal: Sequence[str], names: Sequence[Text] | None = None) -> Hint:
    """The expert's move, with the reason. `names` says what to call each seat."""
    _need_a_move(legal)
    return ADVICE.load(view["game"]).hint(_typed(view), legal, names)


def judge(game_name: str) -> JudgeOfDicts:
    """What the coach asks about that game's positions."""
    return JudgeOfDicts(game_name)


def warm_up() -> None:
    """Loads the experts now, and not at their first move."""
    for game in GAMES:
        Bot("expert").warm_up(game)


def find_level(name: object) -> str:
    """The level or animal of that name, in any letter case and with spaces around it."""
    level = name.strip().lower() if isinstance(name, str) else ""
    if level not in NAMES:
        known = ", ".join(NAMES)
        raise Refusal(
            "unknown_bot",
            tr("There is no bot called {name}. The bots are: {known}.", name=quoted(name), known=known),
        )
    return level


def _typed(view: Json) -> Any:
    return find_game(view["game"]).view_type.from_dict(view)


def _need_a_move(legal: Sequence[str]) -> None:
    if not legal:
        raise Refusal("no_move", tr("There is no move to make."))
