import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import Api, ok
from tests.support.server import Server

EXAMPLES = Path(__file__).parents[2] / "examples"


def python(*arguments, cwd=None):
    return subprocess.check_output([sys.executable, *arguments], encoding="utf-8", cwd=cwd)


def arena_wins(game, bot, *more, cwd=None):
    """Of 20 games against `random`."""
    arena = ["arena", game, f"--bot={bot}", "--bot=random", "--games=20", "--seed=1", "--jobs=1", "--json"]
    return json.loads(python("-m", "kortbord", *arena, *more, cwd=cwd))["bots"][0]["wins"]


def test_the_twenty_line_bot_beats_random_in_the_arena():
    source = EXAMPLES / "thrifty_bot.py"
    assert len([line for line in source.read_text(encoding="utf-8").splitlines() if line]) <= 20
    assert arena_wins("skipbo", f"py:{source}:Thrifty", "-o", "stock=10") >= 18


def test_the_table_bot_takes_a_seat_and_plays_to_the_end(tmp_path):
    with Server(tmp_path) as server, Api(server) as api:
        host = api.open_table("skipbo", ("human", "human"), rules={"stock": 2}).join("Åse")
        command = [sys.executable, EXAMPLES / "table_bot.py", f"{server.url}/t/{host.code}"]
        direct = os.environ | {"no_proxy": "127.0.0.1"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=direct) as bot:
            try:
                assert bot.stdout.readline() == "Took seat 1.\n"
                ok(host.post("/start"))
                while not (state := host.wait(lambda state: state["legal"] or state["result"]))["result"]:
                    ok(host.move(state))
                assert bot.stdout.read() == f"Won by seats {state['result']['winners']}.\n"
                assert bot.wait() == 0
            finally:
                bot.kill()


def test_the_learner_beats_random_after_a_short_lesson():
    said = python(EXAMPLES / "learn_skittunnan.py", "--train=250", "--test=150")
    share, margin = map(float, re.search(r"wins ([\d.]+)% \+- ([\d.]+)%", said).groups())
    assert share - margin > 60


def test_the_skipbo_learner_saves_a_policy_that_the_arena_can_play(tmp_path):
    source = EXAMPLES / "learn_skipbo.py"
    assert "against normal" in python(
        source, "--teacher=normal", "--watch=8", "--rounds=2", "--test=2", cwd=tmp_path
    )
    assert arena_wins("skipbo", f"py:{source}:Learner", "-o", "stock=10", cwd=tmp_path) >= 18


def test_the_searching_bot_beats_random():
    assert arena_wins("skittunnan", f"py:{EXAMPLES / 'searching_bot.py'}:Searcher", "--games=8") >= 7
