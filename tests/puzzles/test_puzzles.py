import datetime
import functools
import json

import pytest

from kortbord import puzzles
from kortbord.app import Visitor
from kortbord.bots.skipbo.runs import Run
from kortbord.puzzles import DEPTHS
from kortbord.puzzles.daily import in_sight, is_obvious
from kortbord.skipbo import Game
from tests.app.hosting import Host, in_a_loop

puzzle_for = functools.cache(puzzles.puzzle_for)
DATES = [datetime.date(2026, 12, 24) + datetime.timedelta(days) for days in range(3)]


def frees_the_stock_within(game, moves):
    """By trying every order of builds, with none of the solver's short cuts."""
    for move in game.legal_moves() if moves else ():
        if move.source == "stock":
            return True
        if move.kind == "build":
            later = game.copy()
            later.play(move)
            if frees_the_stock_within(later, moves - 1):
                return True
    return False


@pytest.mark.parametrize("date", DATES)
@pytest.mark.parametrize("level", DEPTHS)
def test_the_solution_frees_the_stock_card_with_the_cards_in_sight(date, level):
    position, solution = puzzle_for(date, level)
    game = Game.from_position(position)
    assert not is_obvious(in_sight(game), game.seats[0].stock[-1])
    *before, last = map(game.narrate, solution)
    assert not any(event.revealed or event.ends_turn for event in before)
    assert last.move.startswith("s-")
    assert len(solution) in DEPTHS[level]


@pytest.mark.parametrize("date", DATES)
def test_no_shorter_way_exists(date):
    position, solution = puzzle_for(date, "easy")
    assert frees_the_stock_within(Game.from_position(position), len(solution))
    assert not frees_the_stock_within(Game.from_position(position), len(solution) - 1)


def test_a_date_gives_the_same_puzzles_on_every_device_and_in_every_release():
    solutions = [" ".join(puzzle_for(DATES[0], level).solution) for level in DEPTHS]
    assert solutions == [
        "h7-b3 h8-b3 d4-b3 d4-b1 s-b1",
        "d1-b2 d1-b2 h11-b2 d1-b2 d1-b1 hW-b1 s-b1",
        "hW-b1 hW-b1 hW-b1 d2-b3 d3-b1 d3-b1 d2-b1 h9-b1 s-b1",
    ]
    assert len({json.dumps(puzzle_for(date, level).position) for date in DATES for level in DEPTHS}) == 9


def test_a_straight_run_is_obvious_but_digging_a_card_out_is_not():
    assert is_obvious(Run.start((1, 5, 5, 5), (0, 1, 9), ((), (), (), ())), 3)
    assert not is_obvious(Run.start((4, 10, 1, 1), (10, 12), ((4, 10), (), (), ())), 5)


@in_a_loop
async def test_the_command_gives_a_view_and_refuses_a_wrong_date_or_level():
    app = Host().app
    status, text = await app.call("GET", "/puzzles/2026-12-24/easy", b"", Visitor())
    position, solution = puzzle_for(DATES[0], "easy")
    assert status == 200
    assert json.loads(text)["view"] == Game.from_position(position).view(0).to_dict()
    assert json.loads(text)["solution"] == list(solution)
    for path, cause in ("2026-02-30/easy", "date"), ("2026-12-24/tricky", "easy, middle, hard"):
        status, text = await app.call("GET", f"/puzzles/{path}", b"", Visitor())
        assert status in (400, 422)
        assert cause in text
