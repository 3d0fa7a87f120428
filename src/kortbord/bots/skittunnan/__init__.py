"""Bots for Skittunnan. They choose a suit; which card of it, or which ring place, makes no difference."""

import random
from collections.abc import Sequence

from kortbord.bots.skittunnan import animals, levels
from kortbord.bots.skittunnan.knowledge import action_of, read
from kortbord.skittunnan import View

__all__ = ["choose"]


def choose(level: str, view: View, legal: Sequence[str], rng: random.Random) -> str:
    actions = set(map(action_of, legal))
    if len(actions) == 1:
        action = min(actions)
    elif level in animals.MANNERS:
        action = animals.choose(level, read(view))
    else:
        action = levels.choose(level, read(view), rng)
    # A caller may offer fewer moves than the rules do.
    return move_for(action, view, legal, rng) if action in actions else legal[0]


def move_for(action: int, view: View, legal: Sequence[str], rng: random.Random) -> str:
    """Laying a card that the table has seen keeps the others secret."""
    moves = [move for move in legal if action_of(move) == action]
    return rng.choice([move for move in moves if move in view.taken[view.turn]] or moves)
