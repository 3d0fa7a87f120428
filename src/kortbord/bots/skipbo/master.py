"""`master` takes the expert's best plans, where they are close, and tries each in deals that fit the view."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.expert.lines import DISCOUNT, PRIZE, worth
from kortbord.bots.skipbo.expert.piles import makes_up_for
from kortbord.bots.skipbo.expert.plans import (
    MOST_DEALS,
    TRIAL_POSITIONS,
    WON,
    Plan,
    best_plan,
    best_plans,
    missed_by_rival,
)
from kortbord.core import Shuffler
from kortbord.skipbo import Game, View

NET_COUNTS_AS = 2
"""So many rounds of trials."""
DOUBT = 0.17
"""In stock cards. A plan that is further behind after one round is dropped. Later rounds allow less."""


class Effort(NamedTuple):
    plans: int
    close: float
    """In stock cards. A plan that the net puts further behind the best is not tried."""
    rounds: int
    """A round has one deal for each card that may come next in the mover's stock."""


PLAIN, COMPILED = Effort(3, 0.12, 1), Effort(8, 0.5, 8)


def choose_plan(view: View, compiled: bool) -> Plan:
    effort, try_all = (COMPILED, _compiled_outcomes()) if compiled else (PLAIN, outcomes)
    plans = best_plans(view, effort.plans, effort.close, compiled)
    if len(view.seats) > 2 and not compiled:  # A whole round of replies would take too long.
        plans = list(filter(_builds_stock, plans)) if _builds_stock(plans[0]) else plans[:1]
    if plans[0].value > WON / 2 or _begin_alike(plans):
        return plans[0]

    game = Game.sample(view, seed=0)
    hidden = Counter(pile[at] for pile, at in _hidden_places(game))
    # When every plan builds a stock card, only the card under it is left to chance.
    rounds, prior = (1, 0) if all(map(_builds_stock, plans)) else (effort.rounds, NET_COUNTS_AS)
    totals = {plan: prior * plan.value for plan in plans}
    for done in range(1, rounds + 1):
        for count, found in zip(hidden.values(), try_all(game, plans, list(hidden), done), strict=True):
            for plan, outcome in zip(plans, found, strict=True):
                totals[plan] += outcome * count / hidden.total()
        plans.sort(key=totals.__getitem__, reverse=True)
        least = totals[plans[0]] - DOUBT * (prior + done) / done**0.5
        plans = [plan for plan in plans if totals[plan] >= least]
        if _begin_alike(plans):
            break
    return plans[0]


@functools.cache
def _compiled_outcomes() -> Callable[[Game, Sequence[Plan], Sequence[int], int], list[list[float]]]:
    """Compiled at the first move, which a warm-up makes, and not at the first close call."""
    from kortbord.bots.skipbo.compiled import trials

    trials.outcomes(Game(seed=0), [], [], 0)
    return trials.outcomes


def _begin_alike(plans: Sequence[Plan]) -> bool:
    return len({plan.moves[0] for plan in plans}) == 1


def _builds_stock(plan: Plan) -> bool:
    return plan.moves[-1].source == "stock"


def _hidden_places(game: Game) -> list[tuple[list[int], int]]:
    """Where the cards lie that the mover cannot see, its next stock card first."""
    places = []
    for step in range(game.players):
        seat = game.seats[(game.turn + step) % game.players]
        places += [(seat.stock, at) for at in reversed(range(len(seat.stock) - 1))]
        places += [(seat.hand, at) for at in range(len(seat.hand) if step else 0)]
    return places + [(game.draw_pile, at) for at in range(len(game.draw_pile))]


def outcomes(game: Game, plans: Sequence[Plan], next_cards: Sequence[int], seed: int) -> list[list[float]]:
    """For each next stock card, what each plan comes to when the other hidden cards are dealt again."""
    game, found = game.copy(), []
    game.shuffler, places = Shuffler(seed), _hidden_places(game)
    missed, rival = missed_by_rival(game.view(game.turn)), game.seats[(game.turn + 1) % game.players]
    for first in next_cards:
        for _ in range(MOST_DEALS):
            cards = game.shuffler.deal([pile[at] for pile, at in places])
            cards[cards.index(first)], cards[0] = cards[0], first
            for (pile, at), card in zip(places, cards, strict=True):
                pile[at] = card
            if not makes_up_for(missed, rival.hand, len(rival.hand)):
                break
        for seat in game.seats:
            seat.hand.sort()
        found.append([_outcome(plan, game.copy()) for plan in plans])
    return found


def _outcome(plan: Plan, game: Game) -> float:
    """What the plan gains by the mover's next decision, and what the net expects from there."""
    mover, gained, discount = game.turn, 0, 1.0
    while True:
        gained += _builds_stock(plan) * (1 if game.turn == mover else -1)
        for move in plan.moves:
            game.play(move)
        if game.result:
            return discount * (gained + (PRIZE if mover in game.result.winners else -PRIZE))
        plan = best_plan(game.view(game.turn), TRIAL_POSITIONS)
        if game.turn == mover:
            return discount * (gained + worth(plan.value))
        discount = DISCOUNT
