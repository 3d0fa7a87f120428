import itertools
import random

import pytest

from kortbord import bots, skipbo
from kortbord.bots.judging import numbered_names
from kortbord.bots.skipbo.expert.plans import best_plan
from kortbord.bots.skipbo.outcome import Outcome
from kortbord.bots.skipbo.reasons import reasons_for, reasons_to_prefer
from kortbord.bots.skipbo.sentences import HINTS, LESSONS, describe, say
from kortbord.core import Text
from tests.bots.positions import ask, skipbo_game
from tests.bots.skipbo.claims import HINT_CLAIMS, LESSON_CLAIMS, Tried
from tests.bots.skipbo.tables import TABLES, play_of, played, positions, view_of
from tests.support.hidden import with_hidden_cards_swapped

JUDGE = bots.judge("skipbo")
NAMES = [Text("Kari", "Kari"), Text("Ola", "Ola")]


def hint_for(game, names=None):
    return bots.hint(view_of(game), game.legal_moves(), names)


def many_positions():
    return itertools.chain.from_iterable(positions(*table) for table in TABLES)


def rare_positions():
    yield skipbo_game({"stock": [9, 9]}, {}, draw=False)
    yield skipbo_game({"stock": [1], "hand": [5, 5, 7, 7, 9]}, {})


def up_to_a_stock_card(moves):
    stock_cards = [at for at, move in enumerate(moves) if skipbo.Move(move).source == "stock"]
    return moves[: stock_cards[0] + 1] if stock_cards else moves


def test_every_reason_that_a_hint_could_give_is_true():
    met = set()
    for game in itertools.chain(many_positions(), rare_positions()):
        plan = best_plan(view_of(game)).moves
        one, whole = Tried(game, plan[:1]), Tried(game, plan)
        for reason in reasons_for(view_of(game), plan):
            assert HINT_CLAIMS[reason.code](one, whole, reason), (reason, plan, game.position())
            assert "None" not in "".join(say(HINTS, reason, numbered_names(game.players)))
            met.add(reason.code)
    assert met == set(HINTS)


def test_every_reason_that_a_lesson_could_give_is_true():
    met, blunderer = set(), bots.create("random", seed=0)
    for game in itertools.chain(itertools.islice(many_positions(), 0, None, 2), rare_positions()):
        view = view_of(game)
        better, made = best_plan(view).moves, play_of(blunderer, game)
        good, bad = Tried(game, better), Tried(game, up_to_a_stock_card(made))
        *reasons, last_resort = reasons_to_prefer(view, Outcome(view, better), Outcome(view, made))
        for reason in reasons:
            assert LESSON_CLAIMS[reason.code](good, bad, reason), (reason, better, made, game.position())
            assert "None" not in "".join(say(LESSONS, reason, numbered_names(game.players)))
        met |= {reason.code for reason in (*reasons, last_resort)}
    assert met == set(LESSONS)


def test_a_hint_is_the_experts_move():
    expert = bots.create("expert")
    assert all(hint_for(game).move == ask(expert, game) for game in positions(4, 8, True))


def test_a_hint_says_that_a_move_frees_the_stock_card():
    hint = hint_for(skipbo_game({"stock": [8, 8, 2], "hand": [1, 5, 7, 9, 9]}, {"stock": [9] * 3}))
    assert (hint.move, hint.code, hint.text.en) == ("h1-b1", "frees_stock", "This frees your stock card.")


def test_a_hint_names_the_player_whom_it_blocks():
    game = skipbo_game({"stock": [4] * 5, "hand": [7, 2, 2, 12, 12]}, {"stock": [7]}, needs=(7, 10, 10, 10))
    assert hint_for(game, NAMES).text == (
        "This keeps Ola's 7 from playing right away.",
        "Dette hindrer at 7-eren til Ola kan legges med en gang.",
    )
    assert "Player 2's 7" in hint_for(game).text.en
    assert "{card}'s 7" in hint_for(game, [Text("{card}", "{card}")] * 2).text.en


def test_a_play_is_told_in_words():
    view = view_of(skipbo_game({"hand": [0, 1, 9, 9, 12], "discards": [[3]]}, {}))
    assert describe(Outcome(view, ["h1-b1", "hW-b1", "d1-b1", "h9-d2"])) == (
        "Build 1, a wild as 2 and then 3 from your discards. Discard the 9 on pile 2.",
        "Legg 1, en joker som 2 og så 3 fra kastebunken. Kast 9-eren på bunke 2.",
    )


@pytest.mark.parametrize("table", TABLES)
def test_swapping_hidden_cards_changes_no_advice(table):
    for game in positions(*table)[::20]:
        other = with_hidden_cards_swapped(game, game.turn, random.Random(0))
        assert hint_for(other) == hint_for(game)
        assert JUDGE.chances(view_of(other)) == JUDGE.chances(view_of(game))


@pytest.mark.parametrize("table", TABLES)
def test_chances_sum_to_one_over_the_teams(table):
    for game in positions(*table)[::10]:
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
    for game in positions(*table)[::7]:
        verdict = JUDGE.weigh(view_of(game), play_of(bots.create("expert"), game))
        assert verdict is None or verdict.best - verdict.played <= verdict.doubt


def test_a_missed_win_is_a_mistake_with_its_reason():
    game = skipbo_game({"stock": [2], "hand": [1, 5, 7, 9, 9]}, {"stock": [3]})
    verdict = JUDGE.weigh(view_of(game), ["h9-d1"])
    assert verdict.best == 1 > verdict.played + 0.1
    assert played(game, verdict.better).result.winners == (0,)
    lesson = JUDGE.explain(view_of(game), ["h9-d1"], verdict.better, NAMES)
    assert lesson.better_text.en == "Build 1 and then 2 from your stock."
    assert lesson.reason.en == "That would have won the game."


def test_a_forced_pass_is_not_judged():
    assert JUDGE.weigh(view_of(skipbo_game({"stock": [9, 9]}, {}, draw=False)), ["pass"]) is None
