import functools
import json
import random

import pytest

from kortbord import bots, coach, records
from kortbord.coach import reviewing, turns
from kortbord.core import BadValue, Refusal, Text
from kortbord.games import GAMES
from tests.bots.skittunnan.tables import after, position

TABLES = {
    "skittunnan": ("skittunnan", ["easy", "expert"], {}),
    "skittunnan-options": ("skittunnan", ["random", "expert", "casual"], {"ring_hand": True}),
    "skipbo": ("skipbo", ["easy", "expert"], {"stock": 10}),
    "skipbo-partners": ("skipbo", ["easy", "expert", "casual", "normal"], {"stock": 4, "partners": True}),
}
every_table = pytest.mark.parametrize("table", TABLES)


@functools.cache
def played(table):
    name, levels, options = TABLES[table]
    game, seats = GAMES[name](len(levels), seed=4, **options), [bots.create(level, 4) for level in levels]
    while game.result is None:
        game.play(seats[game.turn].choose(game.view(game.turn).to_dict(), game.legal_moves()))
    return game


@functools.cache
def reviewed(table):
    return coach.review(played(table).record())


def at_frame(record, frame):
    return next(game for index, (game, _) in enumerate(records.steps(record)) if index == frame)


@every_table
def test_there_is_a_point_for_each_turn_and_one_for_the_result(table):
    game, points = played(table), reviewed(table)["turns"]
    starts = [
        (frame, now.turn)
        for frame, (now, event) in enumerate(records.steps(game.record()))
        if event is None or event.ends_turn
    ]
    assert [(point["move"], point["seat"]) for point in points] == starts
    partners = game.options.get("partners", False)
    for point in points:
        assert min(point["chances"]) >= 0
        assert sum(point["chances"]) == pytest.approx(2 if partners else 1, abs=0.01)
        assert not partners or point["chances"][:2] == point["chances"][2:]
    assert [seat for seat, chance in enumerate(points[-1]["chances"]) if chance] == list(game.result.winners)


@every_table
def test_a_mistake_is_the_seats_own_and_its_better_play_is_legal(table):
    record, review = played(table).record(), reviewed(table)
    assert review["seats"][0]["mistakes"]
    for seat, told in enumerate(review["seats"]):
        costs = [mistake["cost"] for mistake in told["mistakes"]]
        assert costs == sorted(costs, reverse=True)[:3]
        assert told["skill"] <= 0.002 - sum(costs)
        for mistake in told["mistakes"]:
            frame = mistake["move"]
            game = at_frame(record, frame)
            assert game.turn == seat == review["turns"][mistake["turn"] - 1]["seat"]
            assert record["moves"][frame:][: len(mistake["played"])] == mistake["played"] != mistake["better"]
            after(game, *mistake["better"])
            for words in (mistake["better_text"], mistake["reason"]):
                assert words["en"] != words["nb"]


@every_table
def test_the_expert_is_not_blamed_for_the_judges_noise(table):
    expert = reviewed(table)["seats"][1]
    assert (expert["skill"], expert["mistakes"]) == (0, [])


@pytest.mark.parametrize("table", ["skittunnan-options", "skipbo-partners"])
def test_a_review_is_json_and_the_same_each_time(table):
    assert json.dumps(coach.review(played(table).record()), allow_nan=False) == json.dumps(reviewed(table))


def views(record, seat):
    return [game.view(seat) for game, _ in records.steps(record)]


def swap_unseen(record, seat):
    """The same moves from another deal, which looks the same to `seat` throughout."""
    rng, seen = random.Random(0), views(record, seat)
    for _ in range(150):
        other = json.loads(json.dumps(record))
        start = other["start"]
        piles = [start["ring"]] if "ring" in start else [start["draw"], start["seats"][seat]["stock"]]
        (one, i), (two, j) = rng.sample([(pile, index) for pile in piles for index in range(len(pile))], 2)
        one[i], two[j] = two[j], one[i]
        try:
            record = other if views(other, seat) == seen else record
        except Refusal:
            continue
    return record


@pytest.mark.parametrize(("table", "moves"), [("skittunnan-options", 36), ("skipbo", 45)])
def test_a_seat_is_judged_only_by_what_it_could_see(table, moves):
    record = at_frame(played(table).record(), moves).record()
    swapped = swap_unseen(record, 0)
    assert views(swapped, 1) != views(record, 1)

    def of_seat_0(review):
        points = [point for point in review["turns"] if point["seat"] == 0]
        return points, review["seats"][0]["skill"], review["seats"][0]["mistakes"]

    one, other = coach.review(record), coach.review(swapped)
    assert one != other
    assert of_seat_0(one) == of_seat_0(other)


def test_a_game_thrown_away_is_skill_and_the_better_play_is_named():
    game = after(position("CCDHS", "CCDHH", hand_turns=59), "2C", "4C", "3D")
    review = coach.review(game.record(), [Text("Kari", "Kari"), Text("Fox", "Rev")])
    assert review["seats"] == [
        {
            "luck": 0,
            "skill": -1,
            "mistakes": [
                {
                    "move": 0,
                    "turn": 1,
                    "cost": 1,
                    "played": ["2C"],
                    "better": ["2S"],
                    "better_text": {"en": "Leave a spade on top.", "nb": "Legg en spar øverst."},
                    "reason": {
                        "en": "Fox has no spades, and must take up your spade.",
                        "nb": "Rev har ingen spar og må ta opp kortet du legger.",
                    },
                }
            ],
        },
        {"luck": 0, "skill": 0, "mistakes": []},
    ]


def test_a_game_won_by_a_blind_pick_is_luck():
    # A direct hit and the extra card win at once; a miss leaves a long game.
    game = after(position("", "CCDDHHSS", ring="CD", step="start"), "r1", "r2")
    review = coach.review(game.record())
    start = review["turns"][0]["chances"][0]
    assert 0.5 <= start < 0.9
    assert [(seat["luck"], seat["skill"]) for seat in review["seats"]] == [
        (pytest.approx(1 - start), 0),
        (pytest.approx(start - 1), 0),
    ]


def test_equal_choices_are_never_told_apart_by_sampling_noise():
    # Clubs and diamonds lie alike, so neither can be a mistake, whichever the playouts happen to favour.
    noisy = 0
    for pairs in range(1, 9):
        game = position("CCDD", "CD" * pairs, "CDH", ring="CD" * (10 - pairs) + "HHSS", top="H")
        for card in ("2C", "2D"):
            verdict = bots.judge("skittunnan").weigh(game.view(0).to_dict(), [card])
            assert verdict.best - verdict.played <= verdict.doubt
            noisy += verdict.best - verdict.played > reviewing.LEAST_COST
    assert noisy


@pytest.mark.parametrize("name", GAMES)
def test_a_game_without_moves_has_one_point_and_no_blame(name):
    review = coach.review(GAMES[name](3, seed=1).record())
    assert len(review["turns"]) == 1
    assert review["seats"] == [{"luck": 0, "skill": 0, "mistakes": []}] * 3


def test_of_a_huge_record_only_the_end_is_reviewed(monkeypatch):
    whole = reviewed("skittunnan")
    monkeypatch.setattr(turns, "MOST_PLAYS", 6)
    review = coach.review(played("skittunnan").record())
    assert 2 <= len(review["turns"]) <= 7
    assert review["turns"][1:] == whole["turns"][review["skipped_turns"] + 1 :]
    assert whole["skipped_turns"] == 0


def test_a_broken_record_and_too_few_names_are_refused():
    record = played("skittunnan").record()
    with pytest.raises(BadValue, match=r"moves\[1\]"):
        coach.review(record | {"moves": ["r1", "r1"]})
    with pytest.raises(BadValue, match="names"):
        coach.review(record, [Text("Kari", "Kari")])
