"""Hints, and the judge that the coach asks."""

import random
from collections.abc import Sequence

from kortbord.bots import Hint
from kortbord.bots.judging import numbered_names
from kortbord.bots.skittunnan import expert
from kortbord.bots.skittunnan.judge import chances, explain, weigh
from kortbord.bots.skittunnan.reasons import reasons
from kortbord.bots.skittunnan.sentences import say
from kortbord.core import Json, Text

__all__ = ["chances", "explain", "hint", "weigh"]


def hint(view: Json, legal: Sequence[str], names: Sequence[Text] | None = None) -> Hint:
    # Seeded by the table, so that asking again points at the same card.
    move, forced_wins = expert.decide(view, legal, random.Random(f"{view['centre']}{view['ring']}"))
    code = reasons(view, move, forced_wins)[0]
    return Hint(move, code, say(code, view, move, names or numbered_names(len(view["hands"]))))
