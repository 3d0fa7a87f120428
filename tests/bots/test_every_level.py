import json
import random
import subprocess
import sys

import pytest

from kortbord import bots
from kortbord.core import Refusal
from kortbord.games import GAMES
from tests.bots.positions import ask, skipbo_game
from tests.support.hidden import with_hidden_cards_swapped

TABLES = [
    ("skipbo", 2, {"stock": 5}),
    ("skipbo", 6, {"stock": 5}),
    ("skipbo", 4, {"stock": 3, "partners": True}),
    ("skittunnan", 2, {}),
    ("skittunnan", 5, {"ring_hand": True, "direct_hit": "ring", "empty_hand": "picks_up"}),
]
CONTRACT_KEYS = {
    "skipbo": "game rules seat turn passes hand draw completed build seats",
    "skittunnan": "game rules seat turn step hand_turns ring centre hand hands",
}


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_a_bot_finishes_a_game_from_the_contracts_keys_alone(level, name, seats, options):
    game, bot = GAMES[name](seats, seed=1, **options), bots.create(level, 1)
    while game.result is None:
        view = game.view(game.turn).to_dict()
        game.play(bot.choose({key: view[key] for key in CONTRACT_KEYS[name].split()}, game.legal_moves()))
        assert len(game.moves) < 5000


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_swapping_hidden_cards_changes_no_choice(level, name, seats, options):
    rng, game, guide = random.Random(2), GAMES[name](seats, seed=2, **options), bots.create("easy", 2)
    swaps = 0
    while game.result is None:
        if len(game.moves) % 3 == 0:
            swapped = with_hidden_cards_swapped(game, game.turn, rng)
            swaps += game.position() != swapped.position()
            assert ask(bots.create(level, 3), game) == ask(bots.create(level, 3), swapped)
        game.play(ask(guide, game))
    assert swaps >= 5


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bot_plays_on_from_piles_crowded_with_wilds_and_runs(level):
    run = [*range(11, 0, -1), 0, 0]
    mine = {"stock": [12, 12], "hand": [0, 0, 1, 2, 3], "discards": [run] * 4}
    game = skipbo_game(mine, {}, {"discards": [run] * 4}, {}, partners=True)
    bot = bots.create(level, 0)
    while game.result is None and game.turn == 0:
        game.play(ask(bot, game))
    assert game.moves


@pytest.mark.parametrize("level", bots.LEVELS[:-1])
def test_a_bot_keeps_to_the_moves_it_is_offered(level):
    game = skipbo_game({"stock": [5, 1], "hand": [9]}, {})
    assert bots.create(level).choose(game.view(0).to_dict(), ["h9-d3"]) == "h9-d3"


def test_only_expert_loads_numpy_and_numba():
    script = """
import json, sys
from kortbord import bots
from kortbord.games import GAMES
for kind in GAMES.values():
    game = kind(2)
    for level in bots.LEVELS[:-1]:
        bots.create(level).choose(game.view(0).to_dict(), game.legal_moves())
print(json.dumps(list(sys.modules)))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert "kortbord.bots.skipbo.normal" in loaded
    assert not {"numpy", "numba"} & set(loaded)


def test_a_level_is_read_in_any_case_and_an_unknown_one_lists_them():
    assert bots.create(" Normal ").level == "normal"
    with pytest.raises(Refusal, match="random, easy, casual, normal, expert"):
        bots.create("hard")


def test_a_finished_game_has_no_move_to_choose():
    with pytest.raises(Refusal, match="no move"):
        bots.create("easy").choose(GAMES["skipbo"](2).view(0).to_dict(), [])
