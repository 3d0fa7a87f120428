"""Bots for Skittunnan. The expert is imported only when it is needed, as it loads NumPy and numba."""

import random
from collections.abc import Sequence

from kortbord.bots.skittunnan import levels
from kortbord.core import Json

__all__ = ["choose", "warm_up"]


def choose(level: str, view: Json, legal: Sequence[str], rng: random.Random) -> str:
    if level != "expert":
        return levels.choose(level, view, legal, rng)
    from kortbord.bots.skittunnan import expert

    return expert.decide(view, legal, rng).move


def warm_up() -> None:
    from kortbord.bots.skittunnan import expert

    expert.warm_up()
