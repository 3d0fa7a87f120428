"""Bots for Skittunnan."""

import random
from collections.abc import Sequence

from kortbord.bots.skittunnan import levels
from kortbord.core import Json

__all__ = ["choose", "warm_up"]


def choose(level: str, view: Json, legal: Sequence[str], rng: random.Random) -> str:
    return levels.choose("normal" if level == "expert" else level, view, legal, rng)


def warm_up() -> None:
    """Nothing is compiled yet."""
