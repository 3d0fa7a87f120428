import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.client import Api, ok
from tests.support.server import Server

EXAMPLES = Path(__file__).parents[2] / "examples"


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], encoding="utf-8")


def test_the_twenty_line_bot_beats_random_in_the_arena():
    source = EXAMPLES / "thrifty_bot.py"
    assert len([line for line in source.read_text(encoding="utf-8").splitlines() if line]) <= 20
    arena = ["arena", "skipbo", "--games=20", "--seed=1", "--jobs=1", "-o", "stock=10", "--json"]
    report = json.loads(python("-m", "kortbord", *arena, f"--bot=py:{source}:Thrifty", "--bot=random"))
    assert report["bots"][0]["wins"] >= 18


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
