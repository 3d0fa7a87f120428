"""Hints, and the judge that the coach asks."""

from collections.abc import Sequence

from kortbord.bots import Hint
from kortbord.bots.judging import numbered_names
from kortbord.bots.skipbo.expert.plans import best_plan
from kortbord.bots.skipbo.judge import chances, explain, weigh
from kortbord.bots.skipbo.reasons import reasons_for
from kortbord.bots.skipbo.sentences import HINTS, say
from kortbord.core import Json, Text

__all__ = ["chances", "explain", "hint", "weigh"]


def hint(view: Json, legal: Sequence[str], names: Sequence[Text] | None = None) -> Hint:
    plan = best_plan(view).moves
    reason = next(reasons_for(view, plan))
    return Hint(str(plan[0]), reason.code, say(HINTS, reason, names or numbered_names(len(view["seats"]))))
