import functools
import itertools
import random
import re

import pytest

from kortbord import bots, skipbo
from kortbord.bots.judging import JUDGES, numbered_names
from kortbord.bots.skipbo.judge import advised_plan
from kortbord.bots.skipbo.outcome import Outcome
from kortbord.bots.skipbo.reasons import reasons_for, reasons_to_prefer
from kortbord.bots.skipbo.sentences import HINTS, KINDS, LESSONS, describe, say
from kortbord.core import Text
from tests.bots.positions import ask, skipbo_game
from tests.bots.skipbo.claims import HINT_CLAIMS, LESSON_CLAIMS, Tried, stock_builds
from tests.bots.skipbo.tables import TABLES, play_of, played, positions
from tests.support.hidden import with_hidden_cards_swapped

JUDGE = JUDGES.load("skipbo")
LEVELS = ("normal", "easy", "casual")
NAMES = [Text("Kari", "Kari"), Text("Ola", "Ola")]


def view_of(game):
    return game.view(game.turn)


def hint_for(game, names=None):
    return bots.hint(view_of(game).to_dict(), game.legal_moves(), names)


def many_positions():
    return itertools.chain.from_iterable(positions(*table, LEVELS) for table in TABLES)


def rare_positions():
    yield skipbo_game({"stock": [9, 9]}, {}, draw=False)
    yield skipbo_game({"stock": [9, 9], "discards": [[1]]}, {}, draw=False)
    yield skipbo_game({"stock": [9, 9], "hand": [1, 5]}, {}, draw=False)
    yield skipbo_game({"stock": [1], "hand": [5, 5, 7, 7, 9]}, {})
    stuck = skipbo_game({"stock": [9, 9]}, {}, draw=False).position() | {"passes": 1}
    for rule, gatherings in (("gather", 0), ("gather", 3), ("ends", 0)):
        yield skipbo.Game.from_position(stuck | {"rules": {"stuck": rule}, "gatherings": gatherings}, seed=0)


@functools.cache
def all_plays():
    return list(many_plays())


def many_plays():
    """The advised play and careless ones: a claim must be true of whatever a later expert may choose."""
    guesser, builder = bots.create("random", seed=0), bots.create("easy", seed=0)
    for game in itertools.chain(itertools.islice(many_positions(), 0, None, 6), [*rare_positions()] * 20):
        view = game.view(game.turn)
        yield game, view, [advised_plan(view).moves, play_of(guesser, game), play_of(builder, game)]
    mine = {"stock": [5, 1], "hand": [3, 9], "discards": [[0]]}
    game = skipbo_game(mine, {}, {"stock": [4]}, {}, partners=True, needs=(1, 3, 8, 8))
    yield game, game.view(0), [["h3-b2", "ps-b2"], ["h9-d1"], ["h9-d2"]]
    for theirs in (2, 3):
        game = skipbo_game({"stock": [5, 1], "hand": [9]}, {"stock": [theirs]})
        yield game, game.view(0), [["s-b1"], ["h9-d1"]]
    game = skipbo_game({"stock": [5, 0], "hand": [1]}, {})
    yield game, game.view(0), [["s-b1"], ["h1-b1"]]
    game = skipbo_game({"stock": [5, 0], "hand": [1, 9]}, {})
    yield game, game.view(0), [["s-b1"], ["h1-b1", "s-b1"], ["h9-d1"]]


def test_every_reason_that_a_hint_could_give_is_true_and_a_stock_card_that_is_left_is_what_it_explains():
    met = set()
    for game, view, plans in all_plays():
        assert any(reasons_for(view, plans[0]))
        for plan in plans:
            one, whole = Tried(game, plan[:1]), Tried(game, plan)
            for reason in reasons_for(view, plan):
                assert HINT_CLAIMS[reason.code](one, whole, reason), (reason, plan, game.position())
                words = say(HINTS, reason, numbered_names(game.players))
                assert not re.search("None|{", words.en + words.nb)
                assert not stock_builds(game) or ("stock" in words.en and "stokk" in words.nb.lower())
                met.add(reason.code)
    assert met == set(HINTS)


def test_every_reason_that_a_lesson_could_give_is_true():
    met = set()
    for game, view, plans in all_plays():
        for better, made in itertools.permutations(plans, 2):
            good, bad = Tried(game, better), Tried(game, made)
            *reasons, last_resort = reasons_to_prefer(view, Outcome(view, better), Outcome(view, made))
            for reason in reasons:
                assert LESSON_CLAIMS[reason.code](good, bad, reason), (reason, better, made, game.position())
                assert not re.search("None|{", repr(say(LESSONS, reason, numbered_names(game.players))))
            met |= {reason.code for reason in (*reasons, last_resort)}
    assert met == set(LESSONS)


def test_a_lesson_says_so_when_its_play_gives_up_a_stock_card():
    met = 0
    for game, view, plans in all_plays():
        for better, made in itertools.permutations(plans, 2):
            gives_up = Tried(game, made).builds_stock() and not Tried(game, better).builds_stock()
            said = JUDGE.explain(view, made, better, numbered_names(game.players)).reason.en
            assert ("giving up a stock card" in said) == gives_up
            met += gives_up
    assert met


def test_each_lesson_is_of_at_most_one_kind():
    codes = [code for codes in KINDS.values() for code in codes]
    assert sorted([*codes, "nearer_stock", "better_placed"]) == sorted(LESSONS)


def test_a_block_that_the_next_seats_discards_undo_is_not_called_a_block():
    def said(*discards):
        theirs = {"stock": [3], "discards": discards}
        view = skipbo_game({"hand": [2, 9, 9]}, theirs, needs=(2, 8, 8, 8)).view(0)
        return JUDGE.explain(view, ["h2-b1", "h9-d1"], ["h9-d1"], NAMES).kind.name

    assert (said([5]), said([2])) == ("helped_next", "built_too_soon")


def test_a_hint_is_the_experts_move_or_else_a_stock_card():
    expert = bots.create("expert")
    for game in positions(4, 8, True)[::3]:
        hint = hint_for(game)
        assert hint.move == ask(expert, game) or skipbo.Move(hint.move).source == "stock"


def test_a_hint_says_that_a_move_frees_the_stock_card():
    hint = hint_for(skipbo_game({"stock": [2], "hand": [1, 5, 7, 9, 9]}, {"stock": [9] * 3}))
    assert (hint.move, hint.code, hint.text.en) == ("h1-b1", "frees_stock", "This frees your stock card.")


def test_a_hint_that_ends_the_turn_with_the_stock_card_within_reach_says_so():
    for hand, code in [([0, 1, 6, 7, 10], "stock_costs_wild"), ([0, 1, 2, 7, 10], "stock_can_wait")]:
        view = skipbo_game({"stock": [5, 3], "hand": hand}, {}, {}).view(0)
        assert [reason.code for reason in reasons_for(view, ["h10-d1"])] == [code]


def test_a_hint_names_the_player_whom_it_blocks():
    game = skipbo_game({"stock": [4] * 5, "hand": [7, 2, 2, 12, 12]}, {"stock": [7]}, needs=(7, 10, 10, 10))
    assert hint_for(game, NAMES).text == Text(
        "This keeps Ola's 7 from playing right away.",
        "Da får ikke Ola lagt 7-eren sin med en gang.",
    )
    assert "Player 2's 7" in hint_for(game).text.en
    assert "{card}'s 7" in hint_for(game, [Text("{card}", "{card}")] * 2).text.en


def test_a_play_is_told_with_the_place_that_each_card_comes_from():
    view = skipbo_game({"hand": [0, 2, 9, 9, 12], "discards": [[], [4, 3]]}, {}).view(0)
    moves = ["hW-b1", "h2-b1", "d2-b1", "d2-b1", "h9-d3"]
    assert describe(Outcome(view, moves)) == Text(
        "Build 1 (wild), 2 from your hand. Build 3, 4 from discard pile 2. Discard 9 on pile 3.",
        "Legg 1 (joker), 2 fra hånden. Legg 3, 4 fra kastebunke 2. Kast 9 på kastebunke 3.",
    )
    assert [step.en for step in JUDGE.spell_out(view, moves)][1:3] == [
        "Build 2 from your hand.",
        "Build 3 from discard pile 2.",
    ]


@pytest.mark.parametrize("table", TABLES)
def test_swapping_hidden_cards_changes_no_advice(table):
    for game in positions(*table, LEVELS)[::60]:
        other = with_hidden_cards_swapped(game, game.turn, random.Random(0))
        assert hint_for(other) == hint_for(game)
        assert JUDGE.chances(view_of(other)) == JUDGE.chances(view_of(game))


@pytest.mark.parametrize("table", TABLES)
def test_chances_sum_to_one_over_the_teams(table):
    for game in positions(*table, LEVELS)[::40]:
        chances = JUDGE.chances(view_of(game))
        assert sum(chances) == pytest.approx(len(game.team(0)))
        assert all(chances[seat] == chances[game.team(seat)[-1]] >= 0 for seat in range(game.players))


def test_chances_rise_with_the_lead_and_are_certain_when_the_win_is_in_hand():
    def chance(stock, hand=(5, 5, 7, 9, 9)):
        return JUDGE.chances(
            view_of(skipbo_game({"stock": [4] * stock, "hand": [*hand]}, {"stock": [6] * 6}))
        )[0]

    assert 0 < chance(11) < chance(6) < chance(1) < 1
    assert chance(1, hand=(0, 1, 3, 9, 9)) == 1


@pytest.mark.parametrize("table", TABLES)
def test_the_experts_own_play_costs_nothing(table):
    for game in positions(*table, LEVELS)[::30]:
        verdict = JUDGE.weigh(view_of(game), play_of(bots.create("expert"), game))
        assert verdict is None or verdict.best - verdict.played <= verdict.doubt


def test_a_missed_win_is_a_mistake_with_its_reason():
    game = skipbo_game({"stock": [2], "hand": [1, 5, 7, 9, 9]}, {"stock": [3]})
    verdict = JUDGE.weigh(view_of(game), ["h9-d1"])
    assert verdict.best == 1 > verdict.played + 0.1
    assert played(game, verdict.better).result.winners == (0,)
    lesson = JUDGE.explain(view_of(game), ["h9-d1"], verdict.better, NAMES)
    assert lesson.better_text.en == "Build 1 from your hand. Build 2 from your stock."
    assert lesson.reason.en == "That would have won the game."


def test_a_forced_pass_is_not_judged():
    assert JUDGE.weigh(view_of(skipbo_game({"stock": [9, 9]}, {}, draw=False)), ["pass"]) is None
