import gzip
import json

import pytest

import kortbord
from kortbord import bots, records, skipbo
from kortbord.app import replays


def answer(job, record):
    return json.loads(gzip.decompress(job(json.dumps(record).encode())), parse_constant=pytest.fail)


def played(players=2, seed=1, **options):
    game, bot = skipbo.Game(players, seed=seed, **options), bots.create("easy", 1)
    while game.result is None:
        game.play(bot.choose(game.view(game.turn).to_dict(), game.legal_moves()))
    return game.record()


def test_a_better_play_comes_with_the_positions_that_it_leads_through():
    record = played(stock=10)
    frames, review = answer(replays.replay, record)["frames"], answer(replays.review, record)
    mistakes = [mistake for seat in review["seats"] for mistake in seat["mistakes"]]
    assert mistakes
    for mistake in mistakes:
        game = skipbo.Game.from_position(frames[mistake["move"]]["position"], seed=0)
        for move, frame in zip(mistake["better"], mistake["better_frames"], strict=True):
            game.play(move)
            assert (frame["event"]["move"], frame["position"]) == (move, game.position())


def test_partners_are_a_team():
    assert answer(replays.replay, played(4, stock=1, partners=True))["teams"] == [[0, 2], [1, 3]]
    assert answer(replays.replay, played(3, stock=1))["teams"] == [[0], [1], [2]]


def test_the_record_to_save_keeps_who_played_and_each_game_has_its_own_id():
    about = {
        "names": ["Åse", ""],
        "bots": [None, "easy"],
        "faces": ["troll", "owl"],
        "number": 3,
        "finished_at": "2026-01-02T03:04:05Z",
        "stand_in_moves": [0, 1],
    }
    record = played(stock=1) | about
    found = answer(replays.replay, record)
    assert found["record"] == record
    assert [seat["name"]["nb"] for seat in found["seats"]] == ["Åse", "Ugla"]
    assert found["id"] != answer(replays.replay, played(seed=2, stock=1))["id"]


@pytest.mark.parametrize("nonsense", [None, float("nan"), "x", [[], {}], [-1, 10**9], {"a": 1}])
def test_nonsense_beside_the_game_is_left_out(nonsense):
    keys = ("names", "bots", "faces", "number", "stand_in_moves", "other")
    found = answer(replays.replay, played(stock=1) | dict.fromkeys(keys, nonsense))
    assert [seat["name"]["en"] for seat in found["seats"]] == ["Guest", "Guest 2"]
    assert found["record"]["stand_in_moves"] == []
    assert kortbord.replay(found["record"]).result.to_dict() == found["frames"][-1]["position"]["result"]


def test_a_record_that_is_too_long_is_refused_in_plain_words():
    with pytest.raises(records.BadRecord) as refused:
        answer(replays.replay, played(stock=1) | {"moves": ["pass"] * 5001})
    assert refused.value.text.nb == "Denne omgangen er for lang til å vises: den har mer enn 5000 trekk."
