from collections import Counter

import pytest

from kortbord import IllegalMove, replay, skipbo
from tests.bots.positions import skipbo_game
from tests.rules.tables import played


@pytest.mark.parametrize(("seats", "stock"), [(2, 30), (4, 30), (5, 20), (6, 20), (8, 10)])
def test_the_deal_gives_stocks_to_all_and_a_hand_to_the_first_alone(seats, stock):
    view = skipbo.Game(seats, first=1, partners=seats == 8).view(1)
    assert [(seat.stock, seat.hand) for seat in view.seats] == [(stock, 5 * (n == 1)) for n in range(seats)]
    assert view.draw == 162 - seats * stock - 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "players"),
        ({"players": 7}, "partners"),
        ({"players": 8}, "partners"),
        ({"players": 5, "partners": True}, "4, 6 or 8"),
        ({"players": 9, "partners": True}, "players"),
        ({"stock": 0}, "stock"),
        ({"stock": 31}, "stock"),
        ({"stock": 2.5}, "stock"),
        ({"players": 5, "stock": 25}, "stock: must be a whole number from 1 to 24"),
        ({"stock": [10]}, "stock: must have 2 places"),
        ({"stock": [10, 31]}, r"stock\[1\]: must be a whole number from 1 to 30"),
        ({"players": 5, "stock": [30, 30, 30, 30, 1]}, "at most 120 in all, not 121"),
        ({"partners": "no"}, "partners"),
        ({"stuck": "waits"}, "stuck: must be 'gather' or 'ends'"),
        ({"first": 2}, "first"),
        ({"seed": "7"}, "seed"),
        ({"ring_hand": True}, "no option 'ring_hand'"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        skipbo.Game(**options)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda position: position["draw"].append(7), "1 too many of card 7"),
        (lambda position: position["draw"].remove(7), "1 too few of card 7"),
        (lambda position: position["build"][2].append(2), r"build\[2\]: the build pile is out of order"),
        (lambda position: position["build"][0].extend(range(1, 13)), "set aside"),
        (lambda position: position["seats"][0]["hand"].append(1), "at most 5"),
        (lambda position: position["seats"][1]["discards"].pop(), r"seats\[1\].discards: must have 4"),
        (lambda position: position["seats"][1]["stock"].append(True), r"seats\[1\].stock\[30\]"),
        (lambda position: position.update(gatherings=4), "gatherings"),
        (lambda position: position.update(turn=2), "turn"),
        (lambda position: position.update(game="skittunnan"), "game"),
        (lambda position: position.pop("draw"), "'draw' is missing"),
    ],
)
def test_an_impossible_position_is_named(damage, cause):
    position = skipbo.Game(seed=1).position()
    damage(position)
    with pytest.raises(ValueError, match=cause):
        skipbo.Game.from_position(position)


@pytest.mark.parametrize(
    ("move", "en", "nb"),
    [
        ("h7-b1", "This pile needs a 5.", "Denne bunken trenger en 5-er."),
        ("h7-b2", "This pile needs an 8.", "Denne bunken trenger en 8-er."),
        ("hW-b1", "You have no wild in your hand.", "Du har ingen joker på hånden."),
        ("s-d1", "A stock card is never discarded.", "Du kan aldri kaste kort fra stokken."),
        ("ps-b1", "You have no partner in this game.", "Du har ingen makker i dette spillet."),
    ],
)
def test_a_refusal_says_why_in_both_languages(move, en, nb):
    with pytest.raises(IllegalMove) as refusal:
        skipbo_game({"hand": [7]}, {}, needs=(5, 8, 1, 1)).play(move)
    assert (refusal.value.text.en, refusal.value.text.nb) == (en, nb)


def test_a_blocked_game_compares_the_teams_sums():
    stocks = [[9], [9, 9], [9] * 4, [9, 9]]
    position = skipbo_game(*({"stock": stock} for stock in stocks), partners=True).position()
    position["seats"][0]["discards"][0], position["draw"] = position["draw"], []
    game = skipbo.Game.from_position(position)
    for _ in range(4):
        game.play("pass")
    assert game.result.to_dict() == {"winners": [1, 3], "reason": "blocked", "scores": [0, 50, 0, 50]}


def stuck_table(**named):
    """Two seats without a card to draw. Seat 0's stock card is a 9, and seat 1's a 1."""
    position = skipbo_game({"stock": [9, 9]}, {"stock": [9, 9, 1]}, needs=(3, 1, 1, 1)).position()
    position["seats"][0]["discards"][0], position["draw"] = position["draw"], []
    position["rules"] = {"stuck": named.pop("stuck")} if "stuck" in named else {}
    return skipbo.Game.from_position(position | named, seed=1)


def test_a_stuck_table_gathers_its_piles_and_plays_on():
    game = stuck_table(stuck="gather")
    assert "gathered" not in game.narrate("pass").details
    event = game.narrate("pass")
    assert event.details == {"drew": 5, "reshuffled": True, "gathered": True}
    assert event.revealed
    view = game.view(0).to_dict()
    assert (view["turn"], view["passes"], view["gatherings"], len(view["hand"])) == (0, 0, 1, 5)
    assert (view["draw"], view["rules"]["stuck"]) == (162 - 5 - 5, "gather")
    assert [view["build"], *(seat["discards"] for seat in view["seats"])] == [[[]] * 4] * 3
    assert game.legal_moves() == skipbo.Game.from_position(game.position()).legal_moves()
    assert replay(game.record()).position() == game.position()


def test_stuck_again_after_three_gatherings_is_blocked_unless_a_stock_card_was_built():
    blocked, going_on = (stuck_table(stuck="gather", gatherings=3) for _ in range(2))
    for move in ("pass", "pass"):
        blocked.play(move)
    for move in ("pass", "s-b2", "pass", "pass"):
        going_on.play(move)
    assert (blocked.result.reason, blocked.result.winners) == ("blocked", (0,))
    assert (going_on.result, going_on.gatherings) == (None, 1)


def test_a_position_that_does_not_name_the_option_ends_when_it_is_stuck():
    game = stuck_table()
    assert game.view(0).to_dict()["rules"]["stuck"] == "ends"
    assert "gatherings" not in game.position() | game.view(0).to_dict()
    game.play("pass")
    game.play("pass")
    assert game.result.reason == "blocked"
    assert skipbo.Game().options["stuck"] == "gather"


@pytest.mark.parametrize(
    ("seats", "chosen", "dealt"),
    [
        (4, {"stock": 30, "partners": True}, {"stock": 30, "partners": True}),
        (5, {"stock": 30, "partners": True}, {"stock": 24, "partners": False}),
        (8, {"stock": 30, "partners": False}, {"stock": 15, "partners": True}),
        (3, {"stock": [5, 20], "stuck": "ends"}, {"stock": [5, 20, 20], "stuck": "ends"}),
        (6, {"stock": [5, 30]}, {"stock": [5, 20, 20, 20, 20, 20]}),
        (2, {"stock": ["many"], "stuck": 3, "trumps": True}, {"stock": 30, "stuck": "gather"}),
    ],
)
def test_fitted_options_are_the_nearest_valid_ones(seats, chosen, dealt):
    before = repr(chosen)
    options = skipbo.Game.resolve_options(seats, skipbo.Game.fit_options(seats, chosen))
    assert dealt.items() <= options.items()
    assert repr(chosen) == before


def test_the_table_sees_what_a_wild_stands_for_and_that_a_hand_was_drawn():
    event = skipbo_game({"hand": [0]}, {}, needs=(12, 1, 1, 1)).narrate("hW-b1")
    assert (event.card, event.revealed, event.ends_turn) == (0, True, False)
    assert event.details == {"number": 12, "drew": 5, "reshuffled": False}


def test_a_view_remembers_how_high_the_piles_were_when_the_turn_began():
    game = skipbo_game({"hand": [5, 9, 12]}, {}, needs=(12, 5, 1, 1))
    assert "began" not in game.view(0).to_dict()
    game.play("h12-b1")
    game.play("h5-b2")
    view = game.view(1)
    assert view.to_dict()["began"] == [11, 4, 0, 0]
    assert view == skipbo.View.from_dict(view.to_dict()) == skipbo.Game.sample(view).view(1)
    with pytest.raises(ValueError, match=r"began\[0\]"):
        skipbo.Game.sample(view.to_dict() | {"began": [12, 4, 0, 0]})
    game.play("h9-d1")
    assert game.view(1).began == (0, 5, 0, 0)


@pytest.mark.parametrize("seats", [4, 6])
def test_games_where_the_cards_run_out_still_end_with_a_winner(seats):
    endings = Counter()
    for seed in range(60):
        game = played((skipbo.Game, seats, {"stuck": "ends"}), seed)
        left = game.cards_left()
        assert game.result.winners == tuple(seat for seat in range(seats) if left[seat] == min(left))
        assert (game.result.reason == "out") == (min(left) == 0)
        endings[game.result.reason] += 1
        endings["reshuffled"] += bool(game.record()["shuffles"])
    assert endings["blocked"]
    assert endings["reshuffled"]
