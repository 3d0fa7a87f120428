"""Skip-Bo's judge for the coach: winning chances, and what a play cost."""

import functools
import math
import random
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from kortbord.bots.judging import Lesson, Verdict, kind_of
from kortbord.bots.skipbo.expert.plans import WON, Plan, best_plan, rate
from kortbord.bots.skipbo.outcome import Outcome
from kortbord.bots.skipbo.reasons import price_of, reasons_for, reasons_to_prefer
from kortbord.bots.skipbo.runs import run_to_stock
from kortbord.bots.skipbo.sentences import KINDS, LESSONS, PRICES, describe, describe_each, say
from kortbord.bots.skipbo.table import Table
from kortbord.core import Shuffler, Text, join
from kortbord.skipbo import WILD, Game, Move, View

# A lead counts for more as the race shortens: each card is worth
# STEEPNESS / sqrt(smallest stock + SLACK) in log-odds. The constants are fitted to the results of games.
STEEPNESS = 0.76
SLACK = 1.4
HEAD_START = {2: 0.2, 3: -1.0, 4: -1.4}
"""By the number of teams, up to four: the net's value where nobody is ahead."""
BORNE_OUT = 0.65
"""The share of the gap between two plays that shows in results: the best guess is flattered."""
DOUBT = 0.15
"""In stock cards. The net cannot be trusted to rank two plays that are closer than this."""
# A rough gain, fitted to the expert's value: a base, a stock card within reach, and each wild in the hand.
BASE, FOR_REACH, FOR_WILD = -0.8, 2.5, 0.7
REDEALS, CUT = 16, 7


@functools.lru_cache(maxsize=8)
def advised_plan(view: View) -> Plan:
    """The expert's plan, unless it leaves a stock card that fits for no reason that can be told."""
    plan = best_plan(view)
    if any(reasons_for(view, plan.moves)):
        return plan
    plans = (Plan((move,), rate(view, [move]) or 0) for move in Outcome(view).stock_builds())
    return max(plans, key=lambda plan: plan.value)


def chances(view: View) -> list[float]:
    return _chances(view, advised_plan(view).value)


def rough_chances(view: View) -> list[float]:
    table, left = Table(view), _left(view)
    reach = run_to_stock(table) is not None
    if reach and left[view.turn % len(left)] == 1:
        return _chances(view, WON)
    gain = BASE + FOR_REACH * reach + FOR_WILD * view.hand.count(WILD)
    return _chances(view, HEAD_START[min(len(left), 4)] + gain)


def weigh(view: View, played: Sequence[str]) -> Verdict | None:
    best = advised_plan(view)
    value = rate(view, [Move(move) for move in played])
    if value is None or (best.moves == ("pass",) == tuple(played)):
        return None
    # The search prunes, so a person can find a play that the net likes even better.
    top = max(best.value, value)
    trust = 1 if top > WON / 2 else BORNE_OUT  # a win in hand is no guess
    at_best, as_played, in_doubt = (
        _chances(view, top - trust * gap)[view.turn] for gap in (0, top - value, DOUBT)
    )
    return Verdict(at_best, as_played, tuple(map(str, best.moves)), at_best - in_doubt)


def explain(view: View, played: Sequence[str], better: Sequence[str], names: Sequence[Text]) -> Lesson:
    wanted, made = Outcome(view, better), Outcome(view, played)
    reason, price = next(reasons_to_prefer(view, wanted, made)), price_of(wanted, made)
    sentences = [say(LESSONS, reason, names), *([PRICES[price]] if price else [])]
    return Lesson(describe(wanted), join(sentences), kind_of(reason.code, KINDS))


def spell_out(view: View, moves: Sequence[str]) -> list[Text]:
    return describe_each(Outcome(view, moves), len(moves))


def redeals(game: Game, move: str, dice: random.Random) -> Iterator[tuple[Game, float]]:
    """The draw pile and the stocks under their top cards, shuffled."""
    in_stocks = [card for seat in game.seats for card in seat.stock[:-1]]
    # A draw pile that was made of set-aside piles is rich in wilds, so it must not be mixed with the stocks.
    pools = [in_stocks, game.draw_pile[:]] if game.shuffler.outcomes else [in_stocks + game.draw_pile]
    for pool in pools:
        dice.shuffle(pool)
    for _ in range(REDEALS):
        # Cutting the same shuffle is quicker than a new one, and turns up cards that the others did not.
        pools = [pool[CUT % len(pool) :] + pool[: CUT % len(pool)] if pool else [] for pool in pools]
        twin, cards = game.copy(), chain(*pools)
        twin.shuffler = Shuffler(dice.getrandbits(32))
        for seat in twin.seats:
            seat.stock[:-1] = islice(cards, len(seat.stock[:-1]))
        twin.draw_pile = list(cards)
        yield twin, 1 / REDEALS


def _left(view: View) -> list[int]:
    """The stock cards of each team."""
    teams = len(view.seats) // (1 + view.partners)
    return [sum(seat.stock for seat in view.seats[team::teams]) for team in range(teams)]


def _chances(view: View, value: float) -> list[float]:
    """Every seat's chance, when the mover expects to gain `value` stock cards on the others."""
    left = _left(view)
    teams = len(left)
    mover = view.turn % teams
    if value > WON / 2:
        odds = [float(team == mover) for team in range(teams)]
    else:
        per_card = STEEPNESS / math.sqrt((min(left) + SLACK) * (1 + view.partners))
        gain = value - HEAD_START[min(teams, 4)]
        odds = [math.exp(per_card * (gain * (team == mover) - left[team])) for team in range(teams)]
    return [odds[seat % teams] / sum(odds) for seat in range(len(view.seats))]
