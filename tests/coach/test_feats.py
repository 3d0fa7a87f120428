import pytest

from kortbord.coach.feats import feats
from tests.bots.positions import skipbo_game
from tests.bots.skittunnan.tables import after, position


def earned(game, *moves, **more):
    return feats(after(game, *moves).record() | more)


def test_five_stock_cards_count_in_one_turn_of_your_own():
    game = skipbo_game({"stock": [9, 5, 4, 3, 2, 1], "hand": [12, 12]}, {})
    assert earned(game, *["s-b1"] * 5) == [["five_stock_cards"], []]
    assert earned(game, *["s-b1"] * 4) == [[], []]
    assert earned(game, *["s-b1"] * 5, stand_in_moves=[4]) == [[], []]


@pytest.mark.parametrize(("first", "wanted"), [(1, ["one_to_twelve"]), (2, [])])
def test_a_pile_must_be_opened_and_finished_in_the_same_turn(first, wanted):
    game = skipbo_game(
        {"hand": [7], "discards": [list(range(12, first - 1, -1))]}, {}, needs=(first, 1, 1, 1)
    )
    assert earned(game, *["d1-b1"] * (13 - first))[0] == wanted


def test_two_new_hands_in_one_turn():
    start = skipbo_game({"hand": [1]}, {}).position()
    for card in (6, 5, 4, 3, 2):
        start["draw"].remove(card)
        start["draw"].append(card)
    game, moves = type(skipbo_game({}, {})).from_position(start), [f"h{card}-b1" for card in range(1, 7)]
    assert earned(game, *moves)[0] == ["two_new_hands"]
    assert earned(game, *moves[:-1])[0] == []


@pytest.mark.parametrize(("lead", "wanted"), [(5, True), (4, False)])
def test_a_comeback_is_counted_from_the_deal(lead, wanted):
    game = skipbo_game({"stock": [12, 5, 4, 3, 2, 1], "hand": [12]}, {"stock": [7, 6, 5, 4, 3, 2, 1]})
    moves = [*["s-b1"] * lead, "h12-d1", *["s-b2"] * 7]
    assert ("skipbo_comeback" in earned(game, *moves)[1]) == wanted


def test_the_rings_last_card_counts_only_as_a_direct_hit():
    assert earned(position("HS", "DH", ring="C", step="start"), "r1") == [["last_ring_card"], []]
    assert earned(position("HS", "DH", ring="DC", step="start"), "r1", "r2") == [[], []]


def test_three_direct_hits_must_come_in_a_row():
    game = position("", "", ring="C" * 12, step="start")
    picks = [f"r{place}" for place in range(1, 10)]
    assert earned(game, *picks) == [["three_direct_hits"], []]
    assert earned(game, *picks, stand_in_moves=[4]) == [[], []]
