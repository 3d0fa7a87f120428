import functools
import itertools
import json
import random
import statistics
from unittest.mock import ANY

import pytest

from kortbord import bots, coach, records
from kortbord.bots.judging import JUDGES, JudgeOfDicts, numbered_names
from kortbord.coach import luck, turns
from kortbord.core import BadValue, Refusal, Text
from kortbord.games import GAMES
from tests.bots.positions import skipbo_game
from tests.bots.skittunnan.tables import after, position

TABLES = {
    "skittunnan": ("skittunnan", ["easy", "expert"], {}),
    "skittunnan-options": ("skittunnan", ["random", "expert", "casual"], {"ring_hand": True}),
    "skipbo": ("skipbo", ["easy", "expert"], {"stock": 7}),
    "skipbo-handicap": ("skipbo", ["random", "expert", "normal"], {"stock": [3, 9, 6]}),
    "skipbo-partners": ("skipbo", ["easy", "expert", "casual", "normal"], {"stock": 6, "partners": True}),
}
NOTHING_TO_SAY = {
    "luck": 0,
    "skill": 0,
    "judged_turns": 0,
    "good_turns": 0,
    "stand_in_turns": 0,
    "mistakes": [],
    "best_turn": None,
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
    assert review["seats"][0]["skill"] < 0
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
            assert len(mistake["better_steps"]) == len(mistake["better"])
            assert len(mistake["played_steps"]) == len(mistake["played"])
            assert mistake["chances"]["played"] + 0.029 < mistake["chances"]["better"]
            for words in (
                mistake["better_text"],
                mistake["reason"],
                mistake["tip"],
                *mistake["better_steps"],
            ):
                assert words["en"] != words["nb"]


def test_small_mistakes_are_counted_but_not_pointed_out():
    told = reviewed("skipbo")["seats"][0]
    found = coach.assess(played("skipbo").record(), 0)
    assert (found["judged_turns"], found["good_turns"]) == (told["judged_turns"], told["good_turns"])
    assert len(found["mistakes"]) == told["judged_turns"] - told["good_turns"]
    assert all(mistake in found["mistakes"] for mistake in told["mistakes"])

    hopeless = skipbo_game({"stock": [9] * 10 + [8] * 10 + [1], "hand": [2, 3, 4, 5]}, {"stock": [6, 6]})
    told = coach.review(after(hopeless, "h2-d1").record())["seats"][0]
    assert (told["judged_turns"], told["good_turns"], told["mistakes"]) == (1, 0, [])


def test_the_best_turn_is_the_faultless_one_in_which_most_was_at_stake():
    mine = {"stock": [3], "hand": [2, 9, 9, 9, 12], "discards": [[1, 5]]}
    game = skipbo_game({"stock": [7] * 4, "hand": [9, 9]}, mine, needs=(1, 5, 11, 11))
    told = coach.review(after(game, "h9-d1", "d1-b2", "d1-b1", "h2-b1", "s-b1").record())["seats"][1]
    assert (told["best_turn"]["move"], told["best_turn"]["turn"]) == (1, 2)
    assert told["best_turn"]["praise"]["en"] == "You found the way to the stock card."


@every_table
def test_a_turn_that_is_pointed_out_is_never_praised(table):
    for told in reviewed(table)["seats"]:
        faulty = [mistake["turn"] for mistake in told["mistakes"]]
        assert not told["best_turn"] or told["best_turn"]["turn"] not in faulty


def test_a_gathering_is_reviewed_as_luck():
    seats = {"stock": [9, 9], "discards": [[5, 6, 7, 0]]}, {"stock": [2], "discards": [[1, 0, 4, 3]]}
    start = skipbo_game(*seats, draw=False).position() | {"rules": {"stuck": "gather"}, "passes": 1}
    game = after(GAMES["skipbo"].from_position(start, seed=1), "pass")
    assert game.gatherings == 1
    others = {
        str(after(other, "pass").view(1))
        for other, _ in JUDGES.load("skipbo").redeals(
            GAMES["skipbo"].from_position(start, seed=1), "pass", random.Random(0)
        )
    }
    assert len(others) > 1
    assert [point["seat"] for point in coach.review(game.record())["turns"]] == [0, 1]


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


@pytest.mark.parametrize(("table", "moves"), [("skittunnan-options", 36), ("skipbo", 30)])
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
            "judged_turns": 1,
            "good_turns": 0,
            "stand_in_turns": 0,
            "best_turn": None,
            "mistakes": [
                {
                    "move": 0,
                    "turn": 1,
                    "cost": 1,
                    "chances": {"played": 0, "better": 1},
                    "played_steps": [{"en": "Leave a club on top.", "nb": "Legg en kløver øverst."}],
                    "better_steps": [{"en": "Leave a spade on top.", "nb": "Legg en spar øverst."}],
                    "played": ["2C"],
                    "better": ["2S"],
                    "better_text": {"en": "Leave a spade on top.", "nb": "Legg en spar øverst."},
                    "reason": {
                        "en": "Fox had no spades, and would have had to take up your card.",
                        "nb": "Rev hadde ingen spar og måtte ha tatt opp kortet ditt.",
                    },
                    "kind": "easy_to_follow",
                    "kind_text": ANY,
                    "tip": ANY,
                }
            ],
        },
        NOTHING_TO_SAY,
    ]


def test_a_stand_in_bots_moves_are_not_the_absent_persons_mistakes():
    record, own = played("skipbo").record(), reviewed("skipbo")["seats"][0]
    dearest = own["mistakes"][0]
    start, end = (reviewed("skipbo")["turns"][dearest["turn"] + step]["move"] for step in (-1, 0))
    told = coach.review(record | {"stand_in_moves": [*range(start, end), "nonsense"]})["seats"][0]
    assert dearest not in told["mistakes"]
    assert told["skill"] == pytest.approx(own["skill"] + dearest["cost"], abs=0.002)
    assert (told["stand_in_turns"], told["judged_turns"]) == (1, own["judged_turns"] - 1)


def test_a_direct_hit_is_luck_and_the_picks_that_could_be_made_cancel_out():
    start = position("HS", "DH", ring="CDDDDD", step="start")
    hit, miss = (coach.review(after(start, place).record())["seats"] for place in ("r1", "r2"))
    assert hit[0]["luck"] == -hit[1]["luck"] > 0.01
    assert hit[0]["luck"] + 5 * miss[0]["luck"] == pytest.approx(0, abs=0.005)
    assert hit[0]["skill"] == 0


def test_skipbos_luck_averages_zero_for_a_player_who_throws_the_game_away():
    # The discard gives up a stock card, and lets the other seat draw: only that draw is luck.
    start = skipbo_game({"stock": [9, 9, 1], "hand": [5, 5, 7, 7, 9]}, {"stock": [6, 6, 2]}).position()
    rng, lucks = random.Random(0), []
    for _ in range(60):
        rng.shuffle(start["draw"])
        record = after(GAMES["skipbo"].from_position(start), "h5-d1").record()
        lucks.append(luck.luck(record, turns.read_turns(record)[1], JUDGES.load("skipbo"))[0])
    assert statistics.stdev(lucks) > 0.02
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5


def test_a_redeal_moves_only_cards_that_nobody_has_seen():
    for table in ("skipbo-partners", "skittunnan-options"):
        game = at_frame(played(table).record(), 7)
        move = game.legal_moves()[-1] if game.name == "skipbo" else f"r{max(game.ring)}"
        others, chances = zip(*JUDGES.load(game.name).redeals(game, move, random.Random(0)), strict=True)
        assert sum(chances) == pytest.approx(1)
        assert len({str(other.position()) for other in others}) == len(others) > 1
        for other, seat in itertools.product(others, range(game.players)):
            assert other.view(seat) == game.view(seat)
            type(game).from_position(other.position())


def test_a_redeal_keeps_a_reshuffled_draw_pile_apart_from_the_stocks():
    game, bot = GAMES["skipbo"](2, seed=1), bots.create("easy", 1)
    while not game.shuffler.outcomes:
        game.play(bot.choose(game.view(game.turn).to_dict(), game.legal_moves()))
    others = [other for other, _ in JUDGES.load("skipbo").redeals(game, "pass", random.Random(0))]
    assert all(sorted(other.draw_pile) == sorted(game.draw_pile) for other in others)
    assert others[0].draw_pile != others[1].draw_pile


def test_equal_choices_are_never_told_apart():
    # Clubs and diamonds lie alike, so neither can be a mistake.
    for pairs in range(1, 9):
        game = position("CCDD", "CD" * pairs, "CDH", ring="CD" * (10 - pairs) + "HHSS", top="H")
        for card in ("2C", "2D"):
            verdict = JUDGES.load("skittunnan").weigh(game.view(0), [card])
            assert verdict.best == verdict.played


@pytest.mark.parametrize("table", ["skipbo", "skittunnan"])
def test_programs_ask_the_judge_with_views_as_dicts(table):
    mistake = reviewed(table)["seats"][0]["mistakes"][0]
    judge, view = JudgeOfDicts(table), at_frame(played(table).record(), mistake["move"]).view(0).to_dict()
    assert sum(judge.chances(view)) == pytest.approx(1)
    assert list(judge.weigh(view, mistake["played"]).better) == mistake["better"]
    lesson = judge.explain(view, mistake["played"], mistake["better"], numbered_names(2))
    assert lesson.reason.to_dict() == mistake["reason"]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_without_moves_has_one_point_and_no_blame(name):
    review = coach.review(GAMES[name](3, seed=1).record())
    assert len(review["turns"]) == 1
    assert review["seats"] == [NOTHING_TO_SAY] * 3


def test_of_a_huge_record_only_the_end_is_reviewed(monkeypatch):
    whole = reviewed("skittunnan")
    monkeypatch.setattr(turns, "MOST_PLAYS", 6)
    review = coach.review(played("skittunnan").record())
    assert 2 <= len(review["turns"]) <= 7
    assert review["turns"][1:] == whole["turns"][review["skipped_turns"] + 1 :]
    assert whole["skipped_turns"] == 0


def test_a_broken_record_and_too_few_names_are_refused():
    record = played("skittunnan").record()
    with pytest.raises(Refusal, match=r"moves\[1\]"):
        coach.review(record | {"moves": ["r1", "r1"]})
    with pytest.raises(BadValue, match="names"):
        coach.review(record, [Text("Kari", "Kari")])
