import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortbord import bots, skipbo
from kortbord.bots.skipbo.expert import net, plans
from kortbord.bots.skipbo.expert.plans import best_plan, rate
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search, find_best
from kortbord.bots.skipbo.expert.sight import Sight, read_view
from tests.bots.positions import ask, skipbo_game
from tests.bots.skipbo.tables import TABLES, played, positions

EXPERT = bots.create("expert")


def view_of(game):
    return game.view(game.turn)


def searched(game, **limits):
    sight, search = Sight(), Search(**limits)
    read_view(view_of(game), sight)
    find_best(sight, net.shipped_net(False), Scratch(), search)
    return search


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
    for game in positions(*table)[::7]:
        *before, last = best_plan(view_of(game)).moves
        game = game.copy()
        assert not any(event.revealed or event.ends_turn for event in map(game.narrate, before))
        event = game.narrate(last)
        assert event.revealed or event.ends_turn or last.source == "stock"


@pytest.mark.parametrize("table", TABLES)
def test_a_plan_is_worth_the_same_when_it_is_rated_move_by_move(table):
    for game in positions(*table)[::15]:
        plan = best_plan(view_of(game))
        assert rate(view_of(game), plan.moves) == plan.value


@pytest.mark.parametrize("table", TABLES)
def test_plain_and_compiled_code_find_the_same_plan_with_the_same_value(table):
    for game in positions(*table)[::4]:
        assert best_plan(view_of(game)) == best_plan(view_of(game), plans.PLAIN_POSITIONS, compiled=True)


def test_the_search_finds_the_best_of_all_plays():
    compared = 0
    for game in positions(2, 30, False)[::3]:
        view, thorough = view_of(game), searched(game, cap=7, finalists=7, margin=100)
        # Once a stock card fits, the search leaves other builds until the next one is seen.
        if 2 <= thorough.count <= 6 and all(play[-1].source != "stock" for play in every_play(game)):
            best = max(rate(view, play) for play in every_play(game))
            assert thorough.value == best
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


def test_it_fears_a_gap_of_one_less_if_the_rival_stopped_there():
    me, rival = {"stock": [3] * 8, "hand": [9, 10, 11, 12]}, {"stock": [7] * 8, "hand": [1, 1, 1, 1]}
    left_by_rival = view_of(skipbo_game(me, rival, needs=(6, 8, 8, 8)))
    built_by_me = left_by_rival._replace(began=(2, 7, 7, 7))
    assert best_plan(left_by_rival).value > best_plan(built_by_me).value + 0.2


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
    assert searched(game, cap=plans.PLAIN_POSITIONS).count == plans.PLAIN_POSITIONS
    assert played(game, best_plan(view_of(game)).moves).result.winners == (0,)


def test_a_full_list_of_empty_handed_positions_still_gives_a_build():
    game = skipbo_game({"stock": [12], "discards": [[4, 3, 2, 1]] * 4}, {}, draw=False)
    assert best_plan(view_of(game), positions=5).moves[0] in game.legal_moves()


def test_it_remembers_nothing_and_threads_do_not_disturb_each_other():
    views = [view_of(game) for table in TABLES for game in positions(*table)[::40]]
    expected = [best_plan(view) for view in views]
    order = random.Random(0).sample(range(len(views)), len(views))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(best_plan, (views[at] for at in order))) == [expected[at] for at in order]


def test_the_net_is_small_enough_for_a_phone_to_download():
    assert net.SHIPPED.stat().st_size < 900_000
