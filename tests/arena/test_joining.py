"""`kortbord join` against a real server."""

import contextlib
import http.server
import re
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest

from kortbord.arena import LiveBot, joining
from kortbord.core import Refusal
from tests.arena import outsiders
from tests.support.client import Api, Player, ok, play_out
from tests.support.server import Server, free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def api(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Api(server) as api:
        yield api


@contextlib.contextmanager
def kortbord(*arguments):
    command = [sys.executable, "-m", "kortbord", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def play_on(host, until=lambda state: state["result"]):
    while not until(state := host.wait(lambda state: state["legal"] or until(state))):
        ok(host.move(state))
    return state


def test_a_class_plays_on_through_a_restart_of_the_server(server, api):
    host = api.open_table(rules={"stock": 4}).join("Åse")
    thrifty = f"py:{Path(__file__).parents[2]}/examples/thrifty_bot.py:Thrifty"
    with kortbord("join", f" {server.url}/t/{host.code.lower()}/ ", "--bot", thrifty) as bot:
        assert bot.stdout.readline() == "Took seat 1.\n"
        ok(host.post("/start"))
        server.kill()
        assert bot.stdout.readline().startswith("Lost the connection")
        server.start()
        state = play_on(host)
        out, err = bot.communicate()
    winner = ["Åse", "Thrifty"][state["result"]["winners"][0]]
    assert (bot.returncode, err, out) == (0, "", f"Connected again.\nThe game was won by {winner}.\n")


def test_a_bot_that_crashes_is_told_why_and_can_take_its_seat_again(server, api):
    host = api.open_table("skittunnan").join("Åse")
    crashes = f"py:{outsiders.__file__}:Crashes"
    with kortbord("join", f"{server.url}/t/{host.code}", "--bot", crashes, "--name", "Rusk") as bot:
        bot.stdout.readline()
        ok(host.post("/start"))
        play_on(host, until=lambda state: state["view"]["turn"] == 1)
        err = bot.communicate()[1]
    assert bot.returncode == 1
    assert re.search(r"Traceback.*RuntimeError: out of ideas.*--input", err, re.DOTALL)
    link = shlex.split(re.search("To play on: (.*)", err)[1])[2]
    ok(Player(api, host.code, link.partition("#seat=")[2]).post("/seats/1/stand-in", bot="easy"))
    with kortbord("join", link, "--bot", outsiders.program("plain")) as bot:
        host.wait(lambda state: not state["table"]["seats"][1]["stand_in"])
        state = play_on(host)
        assert bot.wait() == 0
    assert [person["name"] for person in state["table"]["seats"][1]["people"]] == ["Rusk"]


@contextlib.contextmanager
def losing_answers(server):
    """A proxy that passes every request on, and loses the first answer to each command."""
    lost = []

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: self.headers[name] for name in ("Authorization",) if name in self.headers}
            answer = upstream.request(self.command, self.path, content=body, headers=headers)
            if body and body not in lost:
                lost.append(body)
                return
            self.send_response(answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_GET  # noqa: N815

    with (
        httpx.Client(base_url=server.url, trust_env=False) as upstream,
        http.server.HTTPServer(("127.0.0.1", 0), Proxy) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{proxy.server_port}", lost
        finally:
            proxy.shutdown()


def test_a_bot_hosts_a_whole_match_though_every_answer_is_lost_once(server, api, monkeypatch):
    monkeypatch.setattr(joining, "POLL", 0.02)
    monkeypatch.setattr(joining, "BETWEEN_GAMES", 0)
    objects, said = [], []

    class Counted(outsiders.Dice):
        def __init__(self, seed):
            super().__init__(seed)
            objects.append(self)

    table = api.open_table("skittunnan", ("human", "bot:easy"), settings={"match": {"games": 2}})
    with losing_answers(server) as (address, lost), LiveBot(Counted) as bot:
        seat = joining.RemoteSeat(f"{address}/t/{table.code}", said.append)
        seat.join(bot.name)
        seat.play(bot)
    shown = table.state()["table"]
    assert [person["name"] for seat in shown["seats"] for person in seat["people"]] == ["Counted"]
    assert (len(shown["sheet"]["games"]), len(objects)) == (2, 2)
    assert len(lost) > 20
    assert said[-1].startswith("The match was won by ")


def test_a_bot_waits_to_be_let_in_and_leaves_though_the_host_deals_again_at_once(server, api):
    host = api.open_table(rules={"stock": 3}).join("Åse")
    ok(host.patch(settings={"ask_first": True}))
    with kortbord("join", f"{server.url}/t/{host.code}", "--bot", "normal") as bot:
        [asking] = host.wait(lambda state: state["table"]["asking"])["table"]["asking"]
        ok(host.post(f"/asking/{asking['id']}", admit=True))
        ok(host.post("/start"))
        state = play_on(host)
        ok(host.post("/next", game_number=state["table"]["game_number"]))
        assert bot.wait() == 0


def test_a_bot_that_is_not_let_in_says_so(server, api):
    host = api.open_table(settings={"ask_first": True}).join("Åse")
    with kortbord("join", f"{server.url}/t/{host.code}", "--bot", "normal") as bot:
        [asking] = host.wait(lambda state: state["table"]["asking"])["table"]["asking"]
        ok(host.post(f"/asking/{asking['id']}", admit=False))
        assert "did not let you in" in bot.communicate()[1]


def test_a_bot_leaves_though_its_game_ended_before_it_first_looked(api, server):
    """As when the host plays a whole short stock in the first turn, and deals again."""
    host, said = api.open_table(rules={"stock": 3}).join("Åse"), []
    seat = joining.RemoteSeat(f"{server.url}/t/{host.code}", said.append)
    seat.join("Rusk")
    ok(host.post("/start"))
    state = play_out([host, Player(api, host.code, seat.link_back.partition("#seat=")[2], seat=1)])
    ok(host.post("/next", game_number=1))
    with LiveBot(outsiders.Crashes) as bot:  # The next game begins with its turn.
        seat.play(bot)
    winner = ["Åse", "Rusk"][state["result"]["winners"][0]]
    assert said == ["Took seat 1.", f"The game was won by {winner}."]


def test_a_wrong_link_a_full_table_and_a_silent_address_are_refused_at_once(server, api):
    full = api.open_table(seats=("human", "bot:easy")).join("Åse")
    for link, code in [
        ("KMTRA", "bad_link"),
        ("ftp://127.0.0.1/t/KMTRA", "bad_link"),
        (f"{server.url}/t/BBBBB", "no_table"),
        (f"{server.url}/t/{full.code}", "table_full"),
        (f"http://127.0.0.1:{free_port()}/t/KMTRA", "no_server"),
    ]:
        with pytest.raises(Refusal) as refusal:
            joining.RemoteSeat(link, print).join("Rusk")
        assert refusal.value.code == code
