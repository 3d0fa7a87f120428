import random

import pytest

from kortbord.bots.judging import numbered_names
from kortbord.coach.retrying import retry
from kortbord.core import Refusal
from tests.bots.positions import skipbo_game
from tests.bots.skittunnan.tables import after, position
from tests.support.hidden import with_hidden_cards_swapped

NAMES = numbered_names(2)
START = skipbo_game({"stock": [3], "hand": [0, 1, 7, 9, 9]}, {"stock": [6, 6]})


def tried(*moves, game=START, played=("h9-d1",), at=0):
    return retry(after(game, *played).record(), at, moves, NAMES)


def test_a_try_goes_on_from_the_players_view_until_it_is_finished():
    assert tried()["view"] == START.view(0).to_dict()
    halfway = tried("h1-b1")
    assert (halfway["legal"], "verdict" in halfway) == (after(START, "h1-b1").legal_moves(), False)
    assert tried("h1-b1", game=with_hidden_cards_swapped(START, 0, random.Random(0))) == halfway


def test_any_play_that_is_as_good_as_the_coachs_is_good_and_the_others_get_a_tip():
    for pile in "12":
        verdict = tried(f"h1-b{pile}", f"hW-b{pile}", f"s-b{pile}")["verdict"]
        assert (verdict["grade"], verdict["text"]["en"]) == ("good", "That would have won the game.")
    waste = ("hW-b1", "h1-b2", "h7-d1")
    assert tried("h9-d2")["verdict"] == {"grade": "same", "text": tried()["mistake"]["tip"]}
    assert tried(*waste)["verdict"]["grade"] == "worse"
    assert tried("h9-d1", played=waste)["verdict"]["grade"] == "better"


def test_in_skittunnan_any_card_of_the_right_suit_will_do():
    game = position("CCDHSS", "CCDHHD", hand_turns=59)
    grades = [tried(card, game=game, played=["2C"])["verdict"]["grade"] for card in game.hands[0]]
    assert grades == ["good" if card[1] == "S" else "same" for card in game.hands[0]]


@pytest.mark.parametrize(
    ("moves", "at", "words"),
    [
        ([], 1, "nothing to choose"),
        ([], -1, "nothing"),
        (["h7-b1"], 0, "opens"),
        (["h9-d1"] * 2, 0, "goes on"),
    ],
)
def test_a_try_that_cannot_be_is_refused(moves, at, words):
    with pytest.raises(Refusal, match=words):
        tried(*moves, at=at)
