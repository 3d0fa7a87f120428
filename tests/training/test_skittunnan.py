"""The compiled rules of the training, held to the readable rules, and what the training learns."""

import random

import numba
import numpy as np
import pytest

from kortbord.bots.skittunnan import net
from kortbord.bots.skittunnan.knowledge import action_of, count_suits
from kortbord.skittunnan import Game
from kortbord.skittunnan.cards import DECK
from kortbord.skittunnan.setup import STEPS
from kortbord.training import skittunnan as training
from kortbord.training.skittunnan import simulator
from tests.bots.skittunnan.tables import OPTIONS, known, position


def open_table(game):
    """The true table, with the ring in the order of its places from the last to the first."""
    table = np.zeros(1, simulator.TABLE).view(np.recarray)[0]
    seen = known(game)._asdict() | {
        "hands": [count_suits(hand) for hand in game.hands],
        "ring": [action_of(card) for card in reversed(game.ring.values())],
        "always_extra": game.rules.direct_hit == "ring",
    }
    for field in seen.keys() & set(simulator.TABLE.names):
        if isinstance(seen[field], int):
            table[field] = seen[field]
        else:
            table[field][: len(seen[field])] = seen[field]
    return table


def play_side_by_side(game, rng):
    table = open_table(game)
    while game.result is None:
        legal, seen = game.legal_moves(), known(game)
        actions = sorted(set(map(action_of, legal)))
        assert simulator.legal_moves(table) == sum(1 << action for action in actions)
        assert seen.actions() == actions
        action, seat = rng.choice(actions), rng.randrange(game.players)
        # The nets learn from the true table, so it must give them just what a view gives.
        assert net_inputs(table, action, seat) == net.forecast_rows(seen, action, seat)
        same = [text for text in legal if action_of(text) == action]
        game.play(min(same, key=lambda text: text not in game.view(None).taken[game.turn]))
        simulator.play(table, action)

        assert (table["turn"], STEPS[table["step"]]) == (game.turn, game.step)
        assert table["centre"][: table["height"]].tolist() == list(map(action_of, game.centre))
        assert table["hands"][: game.players].tolist() == list(map(count_suits, game.hands))
        assert bool(table["winners"]) == (game.result is not None)
    winners = game.result.winners
    shares = [simulator.share(table, seat) for seat in range(game.players)]
    assert shares == [(seat in winners) / len(winners) for seat in range(game.players)]
    return game.result


@numba.njit
def net_inputs(table, action, seat):
    return net.forecast_rows(table, action, seat)


@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: "-".join(map(str, options.values())))
def test_the_simulator_agrees_with_the_rules_move_by_move(options):
    rng = random.Random(str(options))
    for players in (2, 2, 3, *range(2, 11)):
        play_side_by_side(Game(players, seed=rng.getrandbits(32), first=players - 1, **options), rng)


def test_the_simulator_blocks_and_shares_a_win_as_the_rules_do():
    game = position("CCDH", "DDSS", "HSSS", top="C", step="start", hand_turns=88)
    results = [play_side_by_side(game.copy(), random.Random(seed)) for seed in range(10)]
    assert {result.reason for result in results} == {"blocked"}
    assert {len(result.winners) for result in results} == {1, 2}


@pytest.mark.parametrize("second_hand", [[], ["2D", "3D"]])
def test_the_simulator_plays_on_an_empty_centre_as_the_rules_do(second_hand):
    rest = [card for card in DECK if card not in ("2C", *second_hand)]
    start = position("C", "C", empty_hand="picks_up").position()
    start |= {"step": "start", "centre": ["2C"], "hands": [[], second_hand, rest]}
    result = play_side_by_side(Game.from_position(start), random.Random(0))
    assert second_hand or result.winners == (1,)


def test_training_can_go_on_from_the_shipped_nets():
    shipped, weights = np.array(net.shipped()), next(training.train(100, seed=2, from_shipped=True))
    assert np.abs(weights.ravel() / net.WEIGHT_STEP - shipped).mean() < np.abs(shipped).mean() / 10


def test_training_repeats_with_its_seed_and_saves_nets_that_the_bots_can_use(tmp_path, monkeypatch):
    assert np.array_equal(*(next(training.train(1000, seed=2)) for _ in range(2)))
    *_, weights = training.train(30_000, seed=1)
    training.save(weights, tmp_path / "weights")
    monkeypatch.setattr(net, "SHIPPED", tmp_path / "weights")
    monkeypatch.setattr(net, "shipped", net.shipped.__wrapped__)

    seen = known(position("CCDDHHSS", "CD", hand_turns=5))
    assert "CDHS"[max(seen.actions(), key=lambda suit: net.rate(seen, suit))] in "HS"
    assert net.forecast(known(position("CCDDHHSSCDHS", "CDHS", hand_turns=5)), 0)[1] > 0.6
