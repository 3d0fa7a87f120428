import functools

import numpy as np
import pytest

from kortbord import bots, skipbo
from kortbord.bots.skipbo import master
from kortbord.bots.skipbo.compiled import trials
from kortbord.bots.skipbo.expert.lines import PRIZE
from kortbord.bots.skipbo.expert.plans import Plan, best_plan, best_plans, rate
from tests.bots.positions import skipbo_game
from tests.bots.skipbo.tables import played, positions


def test_the_runners_up_are_legal_and_worth_what_they_say():
    runners_up = 0
    for game in positions(2, 30, False)[::5]:
        view = game.view(game.turn)
        plans = best_plans(view, 3, 0.5, False)
        assert plans[0] == best_plan(view)
        assert [plan.value for plan in plans] == sorted(
            (rate(view, plan.moves) for plan in plans), reverse=True
        )
        assert len({str(played(game, plan.moves).view(game.turn)) for plan in plans}) == len(plans)
        runners_up += len(plans) - 1
    assert runners_up >= 20


@pytest.mark.parametrize("table", [(2, 30, False), (4, 30, False), (4, 30, True)])
def test_trials_come_to_the_same_plain_and_compiled(table):
    compared = 0
    for game in positions(*table)[::5]:
        plans = best_plans(game.view(game.turn), 2, 1, False)
        # With more seats, plain trials have no replies.
        plans = [plan for plan in plans if game.players == 2 or plan.moves[-1].source == "stock"]
        if plans:
            plain = master.outcomes(game, plans, game.draw_pile[:2], 7)
            assert np.allclose(trials.outcomes(game, plans, game.draw_pile[:2], 7), plain, atol=1e-4)
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize("compiled", [False, True])
def test_it_sometimes_overrules_the_expert(compiled):
    views = (game.view(game.turn) for game in positions(2, 30, False))
    assert any(master.choose_plan(view, compiled) != best_plan(view, compiled=compiled) for view in views)


def test_its_trials_seldom_deal_the_rival_a_card_that_it_would_have_built(monkeypatch):
    game = skipbo_game({"hand": [9]}, {"stock": [7, 7], "hand": [1, 1, 1, 1]}, needs=(6, 8, 8, 8))
    monkeypatch.setattr(master, "_outcome", lambda _, dealt: bool({6, 0} & set(dealt.seats[1].hand)))
    # A plain deal gives it a 6 or a wild half of the time.
    assert 0.05 < np.mean(master.outcomes(game, [None], [2] * 300, 7)) < 0.2


def test_a_win_that_a_trial_finds_counts_as_the_last_card_and_the_prize():
    game = skipbo_game({"stock": [1, 1], "hand": [9, 9]}, {"stock": [7] * 5})
    plan = Plan(best_plan(game.view(0)).moves[:1], 0)
    assert plan.moves[0].source == "stock"
    assert master.outcomes(game, [plan], [2], 7) == trials.outcomes(game, [plan], [2], 7) == [[2 + PRIZE]]


def test_it_takes_a_win():
    game = skipbo_game({"stock": [3], "hand": [0, 1, 2, 9, 9]}, {"stock": [1]})
    assert played(game, master.choose_plan(game.view(0), False).moves).result.winners == (0,)


def test_a_warm_up_compiles_the_trials_though_it_meets_no_close_call(monkeypatch):
    kinds = []

    def note_kinds(_):
        return lambda *given: kinds.append([one.dtype for one in given if isinstance(one, np.ndarray)])

    monkeypatch.setattr(trials, "compiled", note_kinds)
    monkeypatch.setattr(master, "_begin_alike", lambda _: True)
    monkeypatch.setattr(master, "_compiled_outcomes", functools.cache(master._compiled_outcomes.__wrapped__))
    bots.create("master").warm_up("skipbo")
    game = skipbo.Game(seed=1)
    trials.outcomes(game, [best_plan(game.view(0))], [1], 1)
    assert len(kinds) == 2
    assert kinds[0] == kinds[1]
