"""Skip-Bo's judge for the coach: winning chances, and what a play cost."""

import math
from collections.abc import Sequence

from kortbord.bots.judging import Lesson, Verdict
from kortbord.bots.skipbo.expert.lines import WON
from kortbord.bots.skipbo.expert.plans import best_plan, rate
from kortbord.bots.skipbo.outcome import Outcome
from kortbord.bots.skipbo.reasons import reasons_to_prefer
from kortbord.bots.skipbo.sentences import LESSONS, describe, say
from kortbord.core import Json, Text
from kortbord.skipbo import Move

# A lead counts for more as the race shortens: each card is worth
# STEEPNESS / sqrt(smallest stock + SLACK) in log-odds. The constants are fitted to the results of games.
STEEPNESS = 0.76
SLACK = 1.4
HEAD_START = 1.4
"""The part of the net's value that results do not bear out."""
BORNE_OUT = 0.65
"""The share of the gap between two plays that they do: the best of many rough values is flattered."""
DOUBT = 0.15
"""In stock cards. The net cannot be trusted to rank two plays that are closer than this."""


def chances(view: Json) -> list[float]:
    return _chances(view, best_plan(view).value)


def weigh(view: Json, played: Sequence[str]) -> Verdict | None:
    best = best_plan(view)
    value = rate(view, [Move(move) for move in played])
    if value is None or (best.moves == ("pass",) == tuple(played)):
        return None
    # The search prunes, so a person can find a play that the net likes even better.
    top = max(best.value, value)
    trust = 1 if top > WON / 2 else BORNE_OUT  # a win in hand is no guess
    at_best, as_played, in_doubt = (
        _chances(view, top - trust * gap)[view["seat"]] for gap in (0, top - value, DOUBT)
    )
    return Verdict(at_best, as_played, tuple(map(str, best.moves)), at_best - in_doubt)


def explain(view: Json, played: Sequence[str], better: Sequence[str], names: Sequence[Text]) -> Lesson:
    wanted = Outcome(view, better)
    reason = next(reasons_to_prefer(view, wanted, Outcome(view, played)))
    return Lesson(describe(wanted), say(LESSONS, reason, names))


def _chances(view: Json, value: float) -> list[float]:
    """Every seat's chance, when the mover expects to gain `value` stock cards on the others."""
    stocks = [seat["stock"] for seat in view["seats"]]
    teams = len(stocks) // 2 if view["rules"]["partners"] else len(stocks)
    left = [sum(stocks[team::teams]) for team in range(teams)]
    mover = view["seat"] % teams
    if value > WON / 2:
        odds = [float(team == mover) for team in range(teams)]
    else:
        per_card = STEEPNESS / math.sqrt((min(left) + SLACK) * (len(stocks) // teams))
        gain = value - HEAD_START
        odds = [math.exp(per_card * (gain * (team == mover) - left[team])) for team in range(teams)]
    return [odds[seat % teams] / sum(odds) for seat in range(len(stocks))]
