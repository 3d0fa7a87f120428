import random
import subprocess
import sys

import numpy as np
import pytest

from kortbord import bots
from kortbord.bots.skittunnan import expert
from kortbord.bots.skittunnan.expert import deals, endgame, net
from kortbord.bots.skittunnan.knowledge import suit_index
from kortbord.core import BadValue
from kortbord.training import skittunnan as training
from tests.bots.skittunnan.tables import after, can_force_win, contract_view, endgames, position, view_of


def decide(game):
    return expert.decide(contract_view(game), game.legal_moves(), random.Random(0))


def test_the_solver_finds_the_same_wins_as_minimax_on_the_readable_rules():
    mixed = 0
    for game in endgames(60):
        cards = {suit_index(card): card for card in game.legal_moves()}
        wins = [suit for suit, card in cards.items() if can_force_win(after(game, card), 0)]
        assert endgame.forced_wins(deals.lay_out(view_of(game))[0], list(cards)) == wins
        if 0 < len(wins) < len(cards):
            mixed += 1
            assert suit_index(decide(game).move) in wins
    assert mixed >= 10


@pytest.mark.parametrize("defender", ["random", "normal", "expert"])
def test_a_proved_win_is_carried_through_a_whole_hand_phase(defender):
    game = position("CCCCDDDHHHSSSS", "CCCDDHHHHH", hand_turns=1)
    assert decide(game).forced_wins
    seats = [bots.create("expert", 1), bots.create(defender, 1)]
    while game.result is None:
        game.play(seats[game.turn].choose(view_of(game), game.legal_moves()))
    assert game.result.winners == (0,)


def test_the_expert_plays_for_the_limit_of_hand_turns():
    # Four cards against five with one turn to go: only a spade keeps the other from laying two.
    game = position("CCDHS", "CCDHH", hand_turns=59)
    assert decide(game).move[1] == "S"


def test_the_expert_does_not_have_the_ring_emptied_while_an_empty_hand_would_win():
    game = position("CDHHS", "", "", ring="CCCCDDDDSSSS")
    assert decide(game).move[1] != "H"


@pytest.mark.parametrize(
    "damage",
    [
        {"hands": [5, 40]},
        {"hands": [5, -1]},
        {"hands": [5, 5, *[0] * 9]},
        {"ring": [1, 1]},
        {"centre": ["2C"] * 200},
        {"hand_turns": 9999},
        {"turn": 1},
        {"taken": [["AS"], []]},
        {"taken": [[], ["2C"]]},
        {"step": "start"},
    ],
)
def test_an_impossible_view_is_refused_before_compiled_code_sees_it(damage):
    game = position("CCDHS", "CCDHH", hand_turns=1)
    with pytest.raises(BadValue):
        bots.create("expert").choose(view_of(game) | damage, game.legal_moves())


def test_the_expert_lays_the_card_that_the_table_has_seen_before_a_secret_one():
    game = position("HH", "CD", "CD", top="H", step="start")
    view = view_of(game) | {"taken": [["3H"], [], []]}
    assert {bots.create("expert", seed).choose(view, game.legal_moves()) for seed in range(10)} == {"3H"}


def test_warming_up_leaves_nothing_to_compile_in_a_game():
    program = """
import gc
from numba.core.dispatcher import Dispatcher
from kortbord import bots, coach, skittunnan
from kortbord.bots.skittunnan import expert

def versions():
    return sum(len(found.signatures) for found in gc.get_objects() if isinstance(found, Dispatcher))

expert.warm_up()
warm = versions()
game = skittunnan.Game(2, seed=1, ring_hand=True)
while game.result is None:
    game.play(bots.hint(game.view(game.turn).to_dict(), game.legal_moves()).move)
coach.review(game.record() | {"moves": game.moves[:20]})
assert versions() == warm > 0
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_training_learns_to_lay_the_suit_that_is_missing_and_repeats_with_its_seed(tmp_path):
    *_, weights = training.train(10_000, seed=1)
    training.save(weights, tmp_path / "weights")
    saved = np.load(tmp_path / "weights")
    assert (saved.shape, saved.dtype) == (net.shipped_weights().shape, np.float16)

    table, _ = deals.lay_out(view_of(position("CCDDHHSS", "CD", hand_turns=5)))
    rows = np.empty(net.INPUTS, np.int64)
    assert "CDHS"[net.best_move(table, 0b1111, saved.astype(np.float32), rows)[0]] in "HS"
    assert np.array_equal(*(next(training.train(1000, seed=2)) for _ in range(2)))
