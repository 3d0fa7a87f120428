"""The compiled rules and the deals that the expert imagines, held to the readable rules."""

import random

import numpy as np
import pytest

from kortbord.bots.skittunnan.expert import deals, net, simulator, simulator_move
from kortbord.bots.skittunnan.knowledge import count_suits, suit_index
from kortbord.skittunnan import Game
from kortbord.skittunnan.cards import DECK
from kortbord.skittunnan.setup import STEPS
from tests.bots.skittunnan.tables import OPTIONS, moments, position, view_of


def open_table(game):
    """The true table, with the ring in the order of its places from the last to the first."""
    table, _ = deals.lay_out(view_of(game))
    table["hands"][: game.players] = [count_suits(hand) for hand in game.hands]
    table["ring"][: len(game.ring)] = [suit_index(card) for card in reversed(game.ring.values())]
    return table


def play_side_by_side(game, rng):
    table = open_table(game)
    while game.result is None:
        legal = game.legal_moves()
        assert simulator.legal_moves(table) == sum(1 << move for move in set(map(simulator_move, legal)))
        move = rng.choice(sorted(set(map(simulator_move, legal))))
        same = [text for text in legal if simulator_move(text) == move]
        game.play(min(same, key=lambda text: text not in game.view(None).taken[game.turn]))
        simulator.play(table, move)

        assert (table["turn"], STEPS[table["step"]]) == (game.turn, game.step)
        assert table["centre"][: table["height"]].tolist() == list(map(suit_index, game.centre))
        assert bool(table["winners"]) == (game.result is not None)
        if game.result is None:
            true = open_table(game)
            for field in ("turns_left", "ring_size", "sizes", "hands", "shown", "taken", "lacks"):
                assert table[field].tolist() == true[field].tolist(), field
            assert not game.ring or table["sought"].tolist() == true["sought"].tolist()
    winners = game.result.winners
    shares = [simulator.share(table, seat) for seat in range(game.players)]
    assert shares == [(seat in winners) / len(winners) for seat in range(game.players)]
    return game.result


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


def imagined(game, count):
    table, unseen = deals.lay_out(view_of(game))
    deals.stir(table, unseen, 2000)
    for _ in range(count):
        deals.stir(table, unseen, 40)
        dealt = table.copy()
        deals.deal(dealt, unseen)
        yield dealt


@pytest.mark.parametrize("players", [2, 3, 4])
def test_imagined_deals_fit_all_that_was_seen_and_never_show_in_the_nets_input(players):
    rows, true_rows = np.zeros((2, net.INPUTS), np.int64)
    for seed in range(3):
        for game in moments(players, seed):
            true = open_table(game)
            net.describe(true, 0, true_rows)
            for table in imagined(game, 2):
                hands = table["hands"]
                assert hands.sum(axis=1).tolist() == true["sizes"].tolist()
                assert hands[game.turn].tolist() == true["hands"][game.turn].tolist()
                assert (hands >= true["taken"]).all()
                assert (hands == true["taken"])[true["lacks"] == 1].all()
                elsewhere = np.bincount(table["ring"][: len(game.ring)], minlength=4) + count_suits(
                    game.centre
                )
                assert (hands.sum(axis=0) + elsewhere).tolist() == [13] * 4
                net.describe(table, 0, rows)
                assert rows.tolist() == true_rows.tolist()


def test_a_seat_that_has_only_looked_for_one_suit_is_not_thought_to_hold_any():
    game = Game(2, seed=5)
    sought = suit_index(game.centre[-1])
    while game.turn == 0:
        game.play(game.legal_moves()[0])
    assert game.hands[0]
    held = sum(table["hands"][0].astype(int) for table in imagined(game, 200))
    assert held[sought] < 0.1 * np.delete(held, sought).min()
