"""The Skip-Bo bots."""

import importlib
import random
from collections.abc import Sequence
from types import ModuleType

from kortbord.bots.skipbo import casual, easy, normal
from kortbord.bots.skipbo.checking import check_view
from kortbord.bots.skipbo.table import Table
from kortbord.core import Json

__all__ = ["COMPILED_LEVELS", "check_view", "choose", "warm_up"]

COMPILED_LEVELS = ("random", "easy")
"""The levels that `compiled` has too."""

_BY_RULE_OF_THUMB = {"easy": easy.choose, "casual": casual.choose, "normal": normal.choose}


def choose(level: str, view: Json, legal: Sequence[str], rng: random.Random) -> str:
    if level == "random":
        return rng.choice(legal)
    if level == "expert":
        move: str = _expert().choose(view, legal, rng)
    else:
        move = _BY_RULE_OF_THUMB[level](Table(view))
    # A caller may offer fewer moves than the rules do.
    return move if move in legal else legal[0]


def warm_up() -> None:
    _expert().warm_up()


def _expert() -> ModuleType:
    return importlib.import_module(f"{__name__}.expert")
