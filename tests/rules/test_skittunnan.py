import pytest

from kortbord import IllegalMove, skittunnan
from kortbord.skittunnan.cards import DECK
from tests.rules.tables import moments


def position(*hands, ring=(), top="5H", **more):
    used = {top, *ring, *(card for hand in hands for card in hand)}
    return {
        "game": "skittunnan",
        "turn": 0,
        "ring": [*ring, *[None] * (51 - len(ring))],
        "centre": [card for card in DECK if card not in used] + [top],
        "hands": list(hands),
        **more,
    }


def game_at(*hands, **more):
    return skittunnan.Game.from_position(position(*hands, **more))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 11}, "players"),
        ({"direct_hit": "both"}, "direct_hit: must be 'hand' or 'ring'"),
        ({"empty_hand": None}, "empty_hand"),
        ({"ring_hand": 1}, "ring_hand"),
        ({"stock": 10}, "no option 'stock'"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        skittunnan.Game(**options)


@pytest.mark.parametrize(
    ("impossible", "cause"),
    [
        (position(["2C"], ["2C"]), "1 too many of card 2C"),
        (position(["2C"], ["1X"]), r"hands\[1\]\[0\]"),
        (position(["2C"], ["3C"], step="missed"), "needs a card in the ring"),
        (position([], ["3C"], ring=["4C"], step="free"), "needs a card in the hand"),
        (position([], [], ring=["4C"], hand_turns=1), "hand_turns"),
        (position(["2C"], [], rules={"empty_hand": "wins"}), "already over"),
        (position(["2C"], ["3C"], hand_turns=60), "already over"),
        ({**position(["2C"], ["3C"]), "ring": []}, "must have 51 places"),
    ],
)
def test_an_impossible_position_is_named(impossible, cause):
    with pytest.raises(ValueError, match=cause):
        skittunnan.Game.from_position(impossible)


@pytest.mark.parametrize(
    ("hand", "move", "reason"),
    [
        (["2H", "2C"], "2C", "The centre needs hearts."),
        (["2H", "2C"], "take", "You have hearts, so you must lay one."),
        (["2C"], "2C", "You have no hearts, so you take up the centre card."),
        (["2C"], "3C", "That card is not in your hand."),
        (["2C"], "r1", "The ring is empty."),
    ],
)
def test_a_refusal_says_why(hand, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        game_at(hand, ["3C"]).play(move)
    assert str(refusal.value) == reason


def test_the_table_never_sees_which_card_was_missed():
    game = game_at([], [], ring=["2C", "9H", "3D"])
    events = [game.narrate(move) for move in ("r1", "r2", "2C", "r3")]
    assert [(event.kind, event.card) for event in events] == [
        ("miss", None),
        ("hit", "9H"),
        ("lay", "2C"),
        ("miss", None),
    ]
    assert [event.details["ring_emptied"] for event in events] == [False, False, False, True]


def test_the_extra_card_being_the_rings_last_wins_with_an_empty_hand():
    game = game_at([], ["3C"], ring=["9H", "2C"])
    game.play("r1")
    game.play("r2")
    assert game.result.to_dict() == {"winners": [0], "reason": "out", "scores": [0, 1]}


def test_the_last_hand_turn_is_played_out_before_the_game_is_blocked_and_a_tie_is_shared():
    game = game_at(["2H", "2C", "4C"], ["3C"], hand_turns=59)
    game.play("2H")
    assert (game.result, game.hand_turns) == (None, 60)
    game.play("2C")
    assert game.result.to_dict() == {"winners": [0, 1], "reason": "blocked", "scores": [0, 0]}


def test_what_the_table_remembers_is_true():
    remembered = 0
    for seed in range(10):
        for game in moments((skittunnan.Game, 3, {}), seed):
            view = game.view(None)
            for hand, taken, lacks in zip(game.hands, view.taken, view.lacks, strict=True):
                assert set(taken) <= set(hand)
                assert not [card for card in hand if card not in taken and card[1] in lacks]
                remembered += len(taken)
    assert remembered
