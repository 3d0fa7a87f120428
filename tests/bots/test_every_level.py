import json
import subprocess
import sys

import pytest

from kortbord import bots
from kortbord.core import Refusal
from kortbord.games import GAMES
from tests.bots.positions import ask, skipbo_game

TABLES = [
    ("skipbo", 2, {"stock": 5}),
    ("skipbo", 2, {"stock": [2, 30]}),
    ("skipbo", 6, {"stock": 5}),
    ("skipbo", 4, {"stock": 3, "partners": True}),
    ("skittunnan", 2, {}),
    ("skittunnan", 5, {"ring_hand": True, "direct_hit": "ring", "empty_hand": "picks_up"}),
]
CONTRACT_KEYS = {
    "skipbo": "game rules seat turn passes gatherings hand draw completed build seats",
    "skittunnan": "game rules seat turn step hand_turns ring centre hand hands",
}


@pytest.mark.parametrize("level", bots.NAMES)
@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_a_bot_finishes_a_game_from_the_contracts_keys_alone(level, name, seats, options):
    game, bot = GAMES[name](seats, seed=1, **options), bots.create(level, 1)
    while game.result is None:
        view = game.view(game.turn).to_dict()
        game.play(bot.choose({key: view[key] for key in CONTRACT_KEYS[name].split()}, game.legal_moves()))
        assert len(game.moves) < 5000


@pytest.mark.parametrize("level", bots.NAMES)
@pytest.mark.parametrize("name", GAMES)
def test_a_choice_rests_on_the_view_alone(level, name):
    """A process that holds no game, and meets the views in another order, makes the same moves."""
    game, asked, chosen = GAMES[name](3, seed=2), [], []
    while game.result is None and len(asked) < 40:
        asked.append([game.view(game.turn).to_dict(), game.legal_moves()])
        chosen.append(ask(bots.create(level, 3), game))
        game.play(chosen[-1])
    script = f"""
import json, sys
from kortbord import bots
print(json.dumps([bots.create({level!r}, 3).choose(*question) for question in json.load(sys.stdin)]))
"""
    answers = subprocess.check_output(
        [sys.executable, "-c", script], input=json.dumps(asked[::-1]), text=True
    )
    assert json.loads(answers)[::-1] == chosen


@pytest.mark.parametrize("level", bots.NAMES)
def test_a_bot_plays_on_from_piles_crowded_with_wilds_and_runs(level):
    run = [*range(11, 0, -1), 0, 0]
    mine = {"stock": [12, 12], "hand": [0, 0, 1, 2, 3], "discards": [run] * 4}
    game = skipbo_game(mine, {}, {"discards": [run] * 4}, {}, partners=True)
    bot = bots.create(level, 0)
    while game.result is None and game.turn == 0:
        game.play(ask(bot, game))
    assert game.moves


@pytest.mark.parametrize("level", bots.NAMES)
def test_a_bot_keeps_to_the_moves_it_is_offered(level):
    game = skipbo_game({"stock": [5, 1], "hand": [9]}, {})
    assert bots.create(level).choose(game.view(0).to_dict(), ["h9-d3"]) == "h9-d3"


@pytest.mark.parametrize("installed", [True, False])
def test_bots_hints_and_the_coach_load_neither_numpy_nor_numba(installed):
    script = f"""
import sys
if not {installed}:
    sys.modules.update(numpy=None, numba=None)
from kortbord import bots, coach
from kortbord.games import GAMES
bots.warm_up()
for name, options in ("skipbo", {{"stock": 1}}), ("skittunnan", {{}}):
    game = GAMES[name](2, seed=1, **options)
    asked = game.view(0).to_dict(), game.legal_moves()
    for level in bots.NAMES:
        bots.create(level, compiled=not {installed}).choose(*asked)
    bots.hint(*asked)
    while game.result is None:
        game.play(bots.create("normal", 1).choose(game.view(game.turn).to_dict(), game.legal_moves()))
    coach.review(game.record())
print([name for name in ("numpy", "numba") if sys.modules.get(name)])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_level_is_read_in_any_case_and_an_unknown_one_lists_them():
    assert bots.create(" Normal ").level == "normal"
    with pytest.raises(Refusal, match="random, easy, casual, normal, expert"):
        bots.create("hard")


def test_a_finished_game_has_no_move_to_choose():
    with pytest.raises(Refusal, match="no move"):
        bots.create("easy").choose(GAMES["skipbo"](2).view(0).to_dict(), [])
