"""The Skip-Bo bots."""

import random
from collections.abc import Sequence

from kortbord.bots.compiling import can_compile
from kortbord.bots.skipbo import animals, casual, easy, master, normal
from kortbord.bots.skipbo.expert import plans
from kortbord.bots.skipbo.table import Table
from kortbord.skipbo import View

COMPILED_LEVELS = ("random", "easy")
"""The levels that `compiled` has too."""

_BY_RULE_OF_THUMB = {"easy": easy.choose, "casual": casual.choose, "normal": normal.choose}


def choose(level: str, view: View, legal: Sequence[str], rng: random.Random, compiled: bool = False) -> str:
    """The view alone decides: these bots roll no dice."""
    if len(legal) == 1:
        return legal[0]
    if level in _BY_RULE_OF_THUMB:
        move = _BY_RULE_OF_THUMB[level](Table(view))
    elif level == "master":
        move = master.choose_plan(view, compiled).moves[0]
    elif level == "expert":
        move = plans.best_plan(view, compiled=compiled).moves[0]
    else:
        move = animals.choose(level, view, compiled)
    # A caller may offer fewer moves than the rules do.
    return move if move in legal else legal[0]


def choose_compiled(level: str, view: View, legal: Sequence[str], rng: random.Random) -> str:
    return choose(level, view, legal, rng, can_compile())
