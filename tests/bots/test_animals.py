"""Each animal's manner shows in its play. Their strength is measured by `benchmarks/ladder.py`."""

import pytest

from kortbord import bots, skipbo, skittunnan
from kortbord.skittunnan.cards import suit_of
from tests.bots.positions import ask, skipbo_game


def turn_of(animal, game):
    bot, seat, start = bots.create(animal), game.turn, len(game.moves)
    while game.result is None and game.turn == seat:
        game.play(ask(bot, game))
    return game.moves[start:]


def turns(animal, me, rival_top=10, needs=(1, 1, 1, 1)):
    """The same choice at twenty moments of a game, since what is noticed differs from turn to turn."""
    rivals = [
        {"stock": [11] * (left % 10) + [rival_top], "discards": [[12] * (left // 10)]}
        for left in range(2, 22)
    ]
    return [turn_of(animal, skipbo_game({"stock": [9] * 9} | me, rival, needs=needs)) for rival in rivals]


def share(played, move):
    return sum(any(made.startswith(move) for made in turn) for turn in played) / len(played)


def test_the_hare_often_overlooks_its_discard_piles_and_the_lynx_never():
    me = {"stock": [2] * 9, "hand": [5, 6, 7, 11, 12], "discards": [[1]]}
    assert 0 < share(turns("hare", me), "d1-b") < 0.7
    assert share(turns("lynx", me), "d1-b") == 1


def test_the_squirrel_hoards_wilds_and_the_puffin_spends_them():
    me = {"hand": [0, 0, 7, 11, 12]}
    assert share(turns("squirrel", me), "hW") == 0
    assert share(turns("squirrel", me, needs=(8, 1, 1, 1)), "hW-b1") == 1
    assert all(turn[:2] == ["hW-b1", "hW-b1"] for turn in turns("puffin", me))


def test_the_fox_spends_a_wild_to_block_and_the_seal_not_even_a_number():
    assert share(turns("fox", {"hand": [0, 3, 7, 11, 12]}, 5, (5, 1, 1, 1)), "hW-b1") == 1
    assert share(turns("seal", {"hand": [5, 6, 7, 8, 12]}, 5, (5, 1, 1, 1)), "h5-b") == 0


def test_the_moose_builds_only_towards_its_stock_and_the_bear_empties_its_hand():
    me = {"hand": [0, 1, 2, 4, 5]}
    assert share(turns("moose", me, needs=(1, 6, 11, 11)), "h1-b") == 0
    assert all(move.kind == "build" for turn in turns("bear", me) for move in turn[:5])


def test_the_lynx_stacks_equal_numbers():
    me = {"hand": [4, 5, 7, 8, 12], "discards": [[3, 3], [7, 7, 7], [3], [2]]}
    assert share(turns("lynx", me), "h7-d2") == 1


@pytest.mark.parametrize("animal", bots.OPPONENTS[:-1])
def test_no_animal_leaves_its_choice_to_dice(animal):
    """In Skittunnan the dice choose only what makes no difference: the ring place, and the rank."""
    one, other = bots.create(animal, 1), bots.create(animal, 2)
    for game in (skipbo.Game(seed=1, stock=5), skittunnan.Game(seed=1)):
        while game.result is None:
            moves = ask(one, game), ask(other, game)
            if game.name == "skipbo":
                assert moves[0] == moves[1]
            elif moves[0].kind == "lay":
                assert suit_of(moves[0].card) == suit_of(moves[1].card)
            game.play(moves[0])


def test_the_owl_is_the_expert():
    game = skipbo.Game(seed=3, stock=3)
    while game.result is None:
        move = ask(bots.create(" Owl "), game)
        assert move == ask(bots.create("expert"), game)
        game.play(move)
