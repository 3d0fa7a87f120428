"""The Skip-Bo expert: it searches the ways to play out its turn, and a net judges where each one ends."""

import random
from collections.abc import Sequence

from kortbord.bots.skipbo.expert.plans import best_plan, rate
from kortbord.core import Json
from kortbord.skipbo import Game

__all__ = ["choose", "warm_up"]


def choose(view: Json, legal: Sequence[str], rng: random.Random) -> str:
    """The view alone decides: the expert rolls no dice."""
    return legal[0] if len(legal) == 1 else best_plan(view).moves[0]


def warm_up() -> None:
    for game in (Game(2, seed=0), Game(3, seed=0), Game(4, seed=0, partners=True)):
        view = game.view(0).to_dict()
        rate(view, best_plan(view).moves)
