import random
from collections import Counter

import pytest

from kortbord import bots
from kortbord.bots.skittunnan import knowledge
from kortbord.skittunnan import Game
from kortbord.skittunnan.cards import SUITS
from tests.bots.skittunnan.tables import OPTIONS, contract_view, moments, position, view_of


@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_level_finishes_every_table_from_the_contracts_keys_alone(level):
    for players in range(2, 11):
        game, bot = Game(players, seed=players, **OPTIONS[players % len(OPTIONS)]), bots.create(level, 1)
        while game.result is None:
            game.play(bot.choose(contract_view(game), game.legal_moves()))
        assert game.result.winners


@pytest.mark.parametrize("level", bots.LEVELS)
def test_ring_picks_come_from_all_round_the_ring(level):
    game, bot = Game(2, seed=1), bots.create(level, 1)
    assert len({bot.choose(view_of(game), game.legal_moves()) for _ in range(200)}) > 45


def test_each_level_spots_a_missing_suit_more_often_than_the_one_below():
    game = position("CCCCDDHS", "CDH", hand_turns=1)

    def suits_laid(level):
        bot = bots.create(level, 1)
        return Counter(bot.choose(view_of(game), game.legal_moves())[1] for _ in range(400))

    guessed, easy, casual, normal = map(suits_laid, bots.LEVELS[:4])
    assert easy["C"] > guessed["C"] + 50
    assert easy["S"] + 50 < casual["S"] < normal["S"] - 50


@pytest.mark.parametrize("players", [2, 3, 5])
def test_what_a_bot_takes_for_certain_is_true(players):
    rng = random.Random(0)
    for seed in range(8):
        for game in moments(players, seed, empty_hand="picks_up"):
            known = knowledge.read(rng.choice([view_of, contract_view])(game))
            for seat, hand in enumerate(game.hands):
                for suit, held in enumerate(knowledge.count_suits(hand)):
                    assert known.known[seat][suit] <= held
                    assert known.chance_to_lack(seat, suit) != (1 if held else 0)


def test_with_two_seats_and_no_ring_the_other_hand_is_known():
    known = knowledge.read(contract_view(position("CD", "HHS", hand_turns=1)))
    assert dict(zip(SUITS, known.known[1], strict=True)) == {"C": 0, "D": 0, "H": 2, "S": 1}
