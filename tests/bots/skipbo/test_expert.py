import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kortbord import bots, skipbo
from kortbord.bots.skipbo.expert import net, plans
from kortbord.bots.skipbo.expert.plans import best_plan, rate
from kortbord.bots.skipbo.expert.search import find_best, workspace
from kortbord.bots.skipbo.expert.sight import read_view
from tests.bots.positions import ask, skipbo_game
from tests.bots.skipbo.tables import TABLES, played, positions, view_of

EXPERT = bots.create("expert")


def after_turn(game):
    game, seat = game.copy(), game.turn
    while game.result is None and game.turn == seat:
        game.play(ask(EXPERT, game))
    return game


def every_play(game, moves=()):
    """By the readable rules, with none of the search's short cuts."""
    for move in game.legal_moves():
        later = game.copy()
        event = later.narrate(move)
        if event.revealed or event.ends_turn or move.source == "stock":
            yield (*moves, move)
        else:
            yield from every_play(later, (*moves, move))


@pytest.mark.parametrize("table", TABLES)
def test_a_plan_is_legal_and_stops_at_the_first_hidden_card(table):
    for game in positions(*table)[::2]:
        *before, last = best_plan(view_of(game)).moves
        game = game.copy()
        assert not any(event.revealed or event.ends_turn for event in map(game.narrate, before))
        event = game.narrate(last)
        assert event.revealed or event.ends_turn or last.source == "stock"


@pytest.mark.parametrize("table", TABLES)
def test_a_plan_is_worth_the_same_when_it_is_rated_move_by_move(table):
    for game in positions(*table)[::5]:
        plan = best_plan(view_of(game))
        assert rate(view_of(game), plan.moves) == pytest.approx(plan.value, abs=1e-3)


def test_the_search_finds_the_best_of_all_plays():
    thorough, compared = workspace(plans.MOST_POSITIONS, finalists=1000, margin=100), 0
    for game in positions(2, 30, False)[::3]:
        view = view_of(game)
        find_best(read_view(view), net.shipped_net("duel"), *thorough)
        # Once a stock card fits, the search leaves other builds until the next one is seen.
        if 2 <= thorough.search["count"] <= 6 and all(
            play[-1].source != "stock" for play in every_play(game)
        ):
            best = max(rate(view, play) for play in every_play(game))
            assert thorough.search["value"] == pytest.approx(best, abs=1e-3)
            compared += 1
    assert compared >= 5


def test_it_digs_through_its_piles_and_spends_wilds_to_win():
    me = {"stock": [9], "hand": [0, 0, 2, 12, 12], "discards": [[7, 11, 3], [5, 1], [8, 4]]}
    assert after_turn(skipbo_game(me, {})).result.winners == (0,)


def test_it_clears_a_card_onto_another_pile_to_reach_the_one_beneath():
    me = {"stock": [5], "hand": [12, 12, 12, 7, 7], "discards": [[4, 10]]}
    assert after_turn(skipbo_game(me, {}, needs=(4, 10, 1, 1))).result.winners == (0,)


def test_it_builds_on_past_the_rivals_last_card():
    me = {"stock": [4] * 5, "hand": [7, 8, 11, 12, 12]}
    game = after_turn(skipbo_game(me, {"stock": [7]}, needs=(7, 10, 10, 10)))
    assert not any(move.source == "stock" for move in game.legal_moves())


def test_it_does_not_open_the_way_for_the_rivals_last_card():
    me = {"stock": [3] * 5, "hand": [6, 10, 11, 12, 12]}
    game = after_turn(skipbo_game(me, {"stock": [7]}, needs=(6, 9, 9, 9)))
    assert not any(move.source == "stock" for move in game.legal_moves())


def test_it_keeps_a_wild_that_would_gain_nothing():
    game = after_turn(skipbo_game({"stock": [9] * 10, "hand": [0, 7, 11, 12, 12]}, {"stock": [10] * 10}))
    assert skipbo.WILD in game.seats[0].hand


def test_it_builds_out_its_hand_to_draw_a_new_one():
    game = skipbo_game({"stock": [9] * 10, "hand": [1, 1, 2, 2, 3]}, {"stock": [11] * 10})
    assert [move.kind for move in best_plan(view_of(game)).moves] == ["build"] * 5


def test_it_wins_with_its_partners_piles_when_its_own_stock_is_empty():
    me, partner = {"stock": [], "hand": [2, 9, 9, 12, 12]}, {"stock": [4], "discards": [[3, 1]]}
    assert after_turn(skipbo_game(me, {}, partner, {}, partners=True)).result.winners == (0, 2)


def test_it_never_passes_while_it_can_build():
    game = skipbo_game({"stock": [9, 9], "discards": [[6]]}, {"stock": [7]}, needs=(6, 1, 1, 1), draw=False)
    assert ask(EXPERT, game) == "d1-b1"


def test_a_crowded_table_fills_the_list_and_the_way_to_the_stock_is_still_found():
    runs = [[*range(12, 0, -1)] * 2] * 4
    game = skipbo_game({"stock": [12], "hand": [0] * 5, "discards": runs}, {"stock": [0]})
    memory = workspace(plans.MOST_POSITIONS, finalists=1, margin=0)
    find_best(read_view(view_of(game)), net.shipped_net("duel"), *memory)
    assert memory.search["count"] == plans.MOST_POSITIONS
    assert played(game, best_plan(view_of(game)).moves).result.winners == (0,)


def test_a_full_list_of_empty_handed_positions_still_gives_a_build():
    game = skipbo_game({"stock": [12], "discards": [[4, 3, 2, 1]] * 4}, {}, draw=False)
    memory = workspace(5, finalists=1, margin=0)
    find_best(read_view(view_of(game)), net.shipped_net("duel"), *memory)
    assert plans.moves_of(memory.search, [])[0] in game.legal_moves()


def test_it_remembers_nothing_and_threads_do_not_disturb_each_other():
    views = [view_of(game) for table in TABLES for game in positions(*table)[::10]]
    expected = [best_plan(view) for view in views]
    order = random.Random(0).sample(range(len(views)), len(views))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(best_plan, (views[at] for at in order))) == [expected[at] for at in order]


def test_all_shipped_weights_fit_in_a_megabyte_and_need_no_pickle():
    files = list(net.SHIPPED.parents[2].rglob("weights.np*"))
    assert sum(file.stat().st_size for file in files) < 1_000_000
    with np.load(net.SHIPPED, allow_pickle=False) as arrays:
        assert all(np.isfinite(arrays[name]).all() for name in arrays.files)
        assert {name.partition(".")[0] for name in arrays.files} == {"duel", "crowd", "partners"}
