"""Positions and records in which a hint or the coach once misled."""

import json
import re
from pathlib import Path

from kortbord import bots, coach, skipbo
from kortbord.bots.judging import JUDGES, numbered_names
from kortbord.bots.skipbo.reasons import reasons_for
from kortbord.coach.turns import read_turns


def read(name):
    return json.loads(Path(__file__).with_name("faults").joinpath(f"{name}.json").read_text())


def play_in_turn(name, turn):
    game, turns = read_turns(read(name))
    return JUDGES.load(game.name), turns[turn - 1].plays


def test_a_hint_that_leaves_a_stock_card_that_fits_explains_that():
    game = skipbo.Game.from_position(read("hint-holds-back-stock"))
    hint = bots.hint(game.view(0).to_dict(), game.legal_moves())
    assert "stock" in hint.text.en
    assert [reason.code for reason in reasons_for(game.view(0), ["h12-d1"])] == ["keeps_stock_wild"]


def test_a_hint_that_discards_a_wild_does_not_say_that_it_keeps_it():
    view = skipbo.Game.from_position(read("hint-discards-wild")).view(0)
    for pile in "1234":
        assert [reason.code for reason in reasons_for(view, [f"hW-d{pile}"])] == ["parks_wild"]


def test_a_wild_is_not_made_to_wait_for_a_number_that_a_pile_already_needs():
    position = read("hint-holds-back-stock")
    for card in (1, 1):
        position["draw"].remove(card)
    position["build"][0], position["seats"][0]["hand"][0] = [1], 1
    position["draw"].append(5)
    assert not any(reasons_for(skipbo.Game.from_position(position).view(0), ["h1-b2", "s-b2"]))


def test_a_better_turn_begins_with_its_compulsory_card_and_counts_no_suit_in_the_hand():
    judge, (play,) = play_in_turn("coach-counts-suits", 26)
    diamond = next(card for card in play.view.hand if card[1] == "D" and card != play.moves[0])
    lesson = judge.explain(play.view, play.moves, [play.moves[0], diamond], numbered_names(4))
    assert lesson.better_text.en == "Follow suit with a diamond. Leave a diamond on top."
    assert not re.search(r"\d (diamonds|ruter)", lesson.reason.en + lesson.reason.nb)


def test_a_long_line_names_the_place_of_every_card():
    judge, plays = play_in_turn("coach-long-line", 52)
    for play in plays:
        better = judge.weigh(play.view, play.moves).better
        steps = judge.spell_out(play.view, better)
        game = skipbo.Game.sample(play.view, seed=0)
        for move, step in zip(map(skipbo.Move, better), steps, strict=True):
            event = game.narrate(move)
            place = {"hand": "hand", "stock": "stock", "discard": f"pile {move.source_index + 1}"}[
                move.source
            ]
            assert move.kind == "discard" or re.fullmatch(
                rf"Build {event.details['number']}\b.* {place}\.", step.en
            )


def test_a_block_is_not_promised_against_a_turn_that_went_on_and_its_price_is_named():
    judge, plays = play_in_turn("coach-blocks-anyway", 8)
    (play,) = (play for play in plays if play.moves == ["h7-b3", "s-b3"])
    assert judge.explain(play.view, play.moves, ["h4-d1"], numbered_names(2)).reason.en == (
        "That would have avoided the risk of opening the way for Player 1's 9. "
        "It means giving up a stock card for now."
    )
    remarks = coach.review(read("coach-blocks-anyway"))["seats"][1]["mistakes"]
    assert play.frame not in [mistake["move"] for mistake in remarks]
