import pytest

from kortbord import bots
from tests.bots.positions import ask, skipbo_game

THINKING = ("easy", "casual", "normal")


def turn(level, game):
    bot = bots.create(level)
    while game.turn == 0 and game.result is None:
        game.play(ask(bot, game))
    return game.moves


@pytest.mark.parametrize("level", THINKING)
def test_the_stock_is_played_first(level):
    game = skipbo_game({"stock": [9, 1], "hand": [0, 1, 2], "discards": [[1]]}, {})
    assert ask(bots.create(level), game) == "s-b1"


@pytest.mark.parametrize("level", THINKING)
def test_the_partners_stock_is_played_first_too(level):
    game = skipbo_game({"stock": [], "hand": [1, 9]}, {}, {"stock": [9, 1]}, {}, partners=True)
    assert ask(bots.create(level), game) == "ps-b1"


@pytest.mark.parametrize("level", THINKING)
def test_a_bot_with_nothing_to_draw_builds_rather_than_pass(level):
    game = skipbo_game({"stock": [9], "discards": [[0, 1]]}, {"stock": [2]}, draw=False)
    assert [move.kind for move in turn(level, game)] == ["build", "build", "pass"]


@pytest.mark.parametrize("level", ["casual", "normal"])
def test_equal_numbers_are_stacked(level):
    game = skipbo_game({"hand": [9], "discards": [[], [10], [5, 9], []]}, {})
    assert ask(bots.create(level), game) == "h9-d3"


def test_easy_misses_the_way_to_its_stock_that_casual_sees():
    mine = {"stock": [9, 6], "hand": [0, 11, 11]}
    assert turn("easy", skipbo_game(mine, {}, needs=(1, 5, 1, 1)))[:2] == ["hW-b1", "h11-d1"]
    assert turn("casual", skipbo_game(mine, {}, needs=(1, 5, 1, 1)))[:2] == ["hW-b2", "s-b2"]


def test_normal_frees_its_stock_with_the_fewest_wilds_and_past_twelve():
    game = skipbo_game(
        {"stock": [2], "hand": [0, 0, 10], "discards": [[12, 11]]}, {"stock": [7]}, needs=(10, 3, 3, 3)
    )
    assert turn("normal", game) == ["h10-b1", "d1-b1", "d1-b1", "hW-b1", "s-b1"]


def test_normal_builds_from_its_partners_discards():
    game = skipbo_game({"stock": [9, 3], "hand": [1, 11]}, {}, {"discards": [[2]]}, {}, partners=True)
    assert turn("normal", game)[:3] == ["h1-b1", "pd1-b1", "s-b1"]


def test_normal_saves_a_wild_that_frees_nothing():
    assert turn("normal", skipbo_game({"hand": [0, 7, 9]}, {})) == ["h9-d1"]


def test_normal_does_not_bury_a_low_card_under_a_high_one():
    game = skipbo_game({"hand": [8], "discards": [[3], [4], [9], [5]]}, {})
    assert turn("normal", game) == ["h8-d3"]


def test_normal_holds_back_the_card_that_the_next_seat_waits_for():
    mine = {"hand": [1, 9]}
    assert turn("normal", skipbo_game(mine, {"stock": [2]})) == ["h9-d1"]
    assert turn("normal", skipbo_game(mine, {"stock": [8]})) == ["h1-b1", "h9-d1"]


def test_normal_spends_a_wild_to_block_a_stock_card_that_would_play():
    game = skipbo_game({"hand": [0, 9, 9]}, {"stock": [5]}, needs=(1, 5, 1, 1))
    assert turn("normal", game)[0] == "hW-b2"


def test_normal_builds_its_whole_hand_to_draw_five():
    game = skipbo_game({"hand": [0, 1]}, {"stock": [4]})
    assert [move.kind for move in turn("normal", game)[:2]] == ["build", "build"]
