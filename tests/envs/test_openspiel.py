import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from kortbord.envs.openspiel import Bot
from kortbord.envs.pettingzoo import env
from kortbord.skipbo.cards import DECK
from tests.envs.tables import EVERY_SIZE, VARIED, at


def load(name, options):
    return pyspiel.load_game(f"kortbord_{name}", options)


def states(game, seed, first_seat=None):
    """One game between `normal` bots, as it stands after every action. It is the same object every time."""
    state, bot, dice = game.new_initial_state(), Bot("normal", seed), random.Random(seed)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(dice.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            mover = first_seat if first_seat and state.current_player() == 0 else bot
            state.apply_action(mover.step(state))
        yield state


def known_to(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.current_player(),
        state.current_player() == seat and state.legal_actions(),
        state.returns(),
    )


@at(EVERY_SIZE)
def test_passes_openspiels_own_test(name, options):
    short = {} if options["players"] == 2 else {"max_moves": 20}
    pyspiel.random_sim_test(load(name, {**options, **short}), num_sims=1, serialize=True, verbose=False)


@at(VARIED)
def test_a_resampled_history_is_legal_and_tells_the_seat_nothing_new(name, options):
    """Also the leak test: the two states differ in hidden cards, and must look the same to the seat."""
    dice, differed = random.Random(1), 0
    for state in states(load(name, options), seed=1):
        if dice.random() < 15 / (50 + state.move_number()) / 2 or state.is_terminal():
            seat = dice.randrange(options["players"])
            other = state.resample_from_infostate(seat, dice.random)
            assert known_to(other, seat) == known_to(state, seat)
            differed += str(other) != str(state)
            # The same dice give the same sample from either, so the true cards play no part in it.
            samples = [start.resample_from_infostate(seat, lambda: 0.5).history() for start in (state, other)]
            assert samples[0] == samples[1]
    assert differed >= 3


@at([VARIED[0], VARIED[3]])
def test_information_states_tell_different_hands_apart(name, options):
    later = (state for state in states(load(name, options), seed=2) if state.move_number() >= 40)
    state = next(state for state in later if len(state.dealer.view(1).hand) >= 3)
    other = state.resample_from_infostate(0, lambda: 0.25)
    assert other.information_state_string(1) != state.information_state_string(1)


def test_skipbo_chance_deals_exactly_the_deck_through_every_reshuffle():
    for state in states(load("skipbo", {"players": 4}), seed=3):
        if not state.is_chance_node() and not state.is_terminal():
            position = state.dealer.game.position()
            piles = [position["draw"], position["completed"], *position["build"]]
            for seat in position["seats"]:
                piles += [seat["stock"], seat["hand"], *seat["discards"]]
            turned_up = Counter(card for pile in piles for card in pile if card >= 0)
            waiting = Counter(dict(enumerate(np.sum(state.dealer._left, axis=0).tolist())))
            assert turned_up + waiting == Counter(DECK)
    assert len(state.dealer._left) > 2


def test_the_first_card_has_the_odds_of_the_deck():
    odds = dict(load("skipbo", {}).new_initial_state().chance_outcomes())
    assert odds == {0: 18 / 162, **dict.fromkeys(range(1, 13), 12 / 162)}


@at([("skipbo", {"stock": 10, "max_moves": 40}), ("skittunnan", {"players": 3})])
def test_openspiels_information_set_search_plays_our_bots(name, options):
    game, dice = load(name, options), np.random.RandomState(4)
    searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, dice), 2.0, 4, random_state=dice)
    *_, state = states(game, seed=4, first_seat=searcher)
    assert state.is_terminal()
    assert sum(step.player == 0 for step in state.full_history()) >= 3


def test_our_bots_sit_in_openspiels_own_matches():
    game, dice = load("skipbo", {"stock": 10}), np.random.RandomState(6)
    assert evaluate_bots(game.new_initial_state(), [Bot("normal", 6), Bot("random", 6)], dice) == [1, -1]


def test_games_and_states_cross_process_boundaries():
    game = load("skipbo", {"players": 3, "stock": 4})
    state = next(state for state in states(game, seed=5) if state.move_number() == 30)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().dealer.game.cards_left() == [4, 4, 4]
    assert known_to(pickle.loads(pickle.dumps(state)), 1) == known_to(state, 1)


def test_a_wrong_option_or_card_is_refused():
    with pytest.raises(ValueError, match="partners"):
        load("skipbo", {"players": 3, "partners": True})
    state = load("skittunnan", {}).new_initial_state()
    state.apply_action(5)
    state.apply_action(0)
    with pytest.raises(ValueError, match="chance outcomes"):
        state.apply_action(5)


@at([VARIED[1], VARIED[4]])
def test_the_tensor_is_pettingzoos_observation(name, options):
    game = states(load(name, options), seed=7)
    state = next(state for state in game if state.move_number() > 60 and state.is_player_node())
    environment = env(name, **options)
    environment.game = state.dealer.game
    seat = (state.dealer.game.turn + 1) % options["players"]
    assert state.observation_tensor(seat) == environment.observe(f"player_{seat}")["observation"].tolist()


def test_each_seat_may_have_its_own_stock():
    game = pyspiel.load_game("kortbord_skipbo(players=3,stock_by_seat=2/30/7,max_moves=40)")
    assert pyspiel.load_game(str(game)).new_initial_state().dealer.game.cards_left() == [2, 30, 7]
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    with pytest.raises(ValueError, match=r"stock\[1\]"):
        pyspiel.load_game("kortbord_skipbo(stock_by_seat=2/many)")
