"""What every game must do, at every kind of table."""

import json
import pickle
import random
from collections import Counter
from itertools import islice

import pytest

import kortbord
from kortbord import IllegalMove
from kortbord.core import Shuffler
from kortbord.games import GAMES
from tests.rules.tables import TABLES, cards_in, eager_move, moments, played, table_name
from tests.support.hidden import with_hidden_cards_swapped

every_table = pytest.mark.parametrize("table", TABLES, ids=table_name)
every_game = pytest.mark.parametrize("kind", GAMES.values())
SOURCES = [
    "s",
    "ps",
    "hW",
    *(f"h{n}" for n in range(1, 13)),
    *(f"{p}d{n}" for p in ("", "p") for n in "1234"),
]
EVERY_MOVE = [
    *(f"{source}-{kind}{pile}" for source in SOURCES for kind in ("b", "d", "pd") for pile in "1234"),
    *(f"r{place}" for place in range(53)),
    *(rank + suit for rank in "23456789TJQKA" for suit in "CDHS"),
    "pass",
    "take",
]


def test_the_suite_covers_every_game():
    assert {kind for kind, _, _ in TABLES} == set(GAMES.values())


@every_table
def test_no_card_is_lost_or_doubled_and_an_unfinished_game_has_a_move(table):
    for seed in range(3):
        deck = None
        for game in moments(table, seed):
            cards = Counter(cards_in(game.position()))
            assert cards == (deck := deck or cards)
            legal = game.legal_moves()
            assert bool(legal) == (game.result is None)
            assert len(set(legal)) == len(legal)
        assert deck.total() in (52, 162)


@every_table
def test_exactly_the_legal_moves_are_accepted_and_a_refused_one_changes_nothing(table):
    for game in islice(moments(table, seed=4), 0, None, 23):
        before, legal = (game.position(), game.record()), set(game.legal_moves())
        for move in EVERY_MOVE:
            if move in legal:
                game.copy().play(move)
                continue
            with pytest.raises(IllegalMove) as refusal:
                game.play(move)
            assert refusal.value.text.en == str(refusal.value) != refusal.value.text.nb
        assert legal <= set(EVERY_MOVE)
        assert (game.position(), game.record()) == before


@every_table
def test_a_record_replays_through_json(table):
    game = played(table, seed=5)
    again = kortbord.replay(json.loads(json.dumps(game.record())))
    assert (again.position(), again.result, again.record()) == (game.position(), game.result, game.record())


@every_table
def test_a_position_is_taken_up_exactly_as_it_lies(table):
    for game in islice(moments(table, seed=6), 0, None, 7):
        position = json.loads(json.dumps(game.position()))
        if game.result:
            continue
        twin = type(game).from_position(position)
        assert (twin.position(), twin.legal_moves()) == (position, game.legal_moves())
    with pytest.raises(ValueError, match="already over"):
        type(game).from_position(played(table, seed=6).position())


@every_table
def test_swapping_cards_that_a_seat_cannot_see_changes_nothing_that_it_is_shown(table):
    dice, swaps = random.Random(0), 0
    for game in islice(moments(table, seed=7), 0, None, 5):
        for seat in (None, game.turn, (game.turn + 1) % game.players):
            twin = with_hidden_cards_swapped(game, seat, dice)
            swaps += twin.position() != game.position()
            assert twin.view(seat).to_dict() == game.view(seat).to_dict()
            if seat == game.turn:
                assert twin.legal_moves() == game.legal_moves()
    assert swaps


@every_table
def test_a_move_that_reveals_nothing_has_the_same_outcome_whatever_is_hidden(table):
    """This is what makes undo safe."""
    dice, quiet = random.Random(0), 0
    for game in moments(table, seed=8):
        if game.result:
            break
        seat, move = game.turn, eager_move(game, dice)
        after, twin = game.copy(), with_hidden_cards_swapped(game, seat, dice)
        event = after.narrate(move)
        if not event.revealed:
            quiet += 1
            assert (twin.narrate(move), twin.view(seat)) == (event, after.view(seat))
            assert after.record()["shuffles"] == game.record()["shuffles"]
    assert quiet or table[2] == {"stock": 1}


@every_table
def test_a_sample_agrees_with_the_view_and_differs_in_what_is_hidden(table):
    kind, samples = table[0], set()
    for game in islice(moments(table, seed=9), 0, None, 9):
        for seat in (None, game.turn, (game.turn + 1) % game.players) if game.result is None else ():
            view = game.view(seat)
            shown = json.loads(json.dumps(view.to_dict()))
            sample = kind.sample(shown, seed=len(samples))
            assert sample.view(seat) == view == kind.view_type.from_dict(shown)
            assert sample.position() == kind.sample(view, seed=len(samples)).position()
            assert seat != game.turn or sample.legal_moves() == game.legal_moves()
            samples.add(json.dumps(sample.position()))
    start = kind(table[1], seed=0, **table[2]).view(0)
    assert kind.sample(start).position() != kind.sample(start).position()


@every_game
@pytest.mark.real_dice
def test_a_seed_repeats_a_game_and_no_seed_does_not(kind):
    assert played((kind, 4, {}), seed=1).record() == played((kind, 4, {}), seed=1).record()
    random.seed(1)
    first = kind().position()
    random.seed(1)
    assert kind().position() != first


@pytest.mark.parametrize("size", [0, 1, 12, 52, 162])
def test_a_seed_deals_as_pythons_own_shuffle_does(size):
    cards = list(range(size))
    random.Random(size).shuffle(cards)
    assert Shuffler(size).deal(range(size)) == cards


@every_game
def test_a_copy_plays_on_by_its_own_cards(kind):
    game = kind(seed=1)
    for twin in (game.copy(), pickle.loads(pickle.dumps(game))):
        while twin.result is None:
            assert twin.legal_moves() == kind.from_position(twin.position()).legal_moves()
            twin.play(twin.legal_moves()[0])
    assert game.legal_moves() == kind(seed=1).legal_moves()


@every_game
def test_what_a_caller_is_handed_is_its_own(kind):
    game = kind(seed=1)
    before = game.position(), game.record(), game.legal_moves()

    def wreck(value):
        for part in list(value.values() if isinstance(value, dict) else value):
            if isinstance(part, dict | list):
                wreck(part)
        value.clear()

    for handed in (game.position(), game.record(), game.view(0).to_dict(), game.legal_moves()):
        wreck(handed)
    twin = game.copy()
    while twin.result is None:
        twin.play(twin.legal_moves()[0])
    assert (game.position(), game.record(), game.legal_moves()) == before


@every_game
def test_move_text_is_read_in_any_case_and_with_spaces(kind):
    for game in islice(moments((kind, 2, {}), seed=2), 40):
        for move in game.legal_moves()[:3]:
            for typed in (f" {move.upper()}\r\n", f"\t{move.lower()} "):
                twin = game.copy()
                twin.play(typed)
                assert twin.moves[-1] is move


@every_game
def test_games_moves_and_refusals_cross_process_boundaries(kind):
    game = kind(seed=3)
    game.play(game.legal_moves()[0])
    assert pickle.loads(pickle.dumps(game)).record() == game.record()
    with pytest.raises(IllegalMove) as refusal:
        game.play("nonsense")
    twin = pickle.loads(pickle.dumps(refusal.value))
    assert (type(twin), twin.code, str(twin)) == (IllegalMove, "unreadable", str(refusal.value))


@every_game
@pytest.mark.parametrize("seat", [-1, 2, "0", True])
def test_only_a_real_seat_has_a_view(kind, seat):
    with pytest.raises(ValueError, match="seat"):
        kind(2).view(seat)


@every_game
def test_the_lesson_is_a_real_position(kind):
    assert kind.from_position(kind.lesson()).turn == 0
