"""The server on Windows Python: under Wine through scripts/test-windows, or on the system at hand."""

import shutil
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.home.running import Home, play_with_advice, python_command
from tests.support.client import Api, ok
from tests.support.server import PATIENCE, wait_for


def home_in(folder, *arguments, **environment):
    python = python_command()
    return Home(folder, *arguments, command=[*python, "-m", "kortbord"], python=python[-1], **environment)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("Åse og Ola") / "hjem", KORTBORD_WARM_UP="true") as running:
        yield running
        running.stop_from_the_page()
    assert "Traceback" not in running.printed


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
def test_the_expert_plays_a_whole_game_with_a_hint_and_a_review(home, game):
    play_with_advice(home, game)


def test_a_move_reaches_the_other_players_socket(home):
    with Api(home) as api:
        players = api.start_game()
        state = players[0].state()
        mover, other = players if state["legal"] else reversed(players)
        with other.socket() as live:
            live.until("state")
            seq = ok(mover.move(mover.state()))["seq"]
            assert live.until("state", lambda state: state["seq"] == seq)


def test_it_listens_on_after_aborted_connections(home):
    """One of these closes the listener of asyncio's own loop on Windows (cpython#93821)."""
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", home.port), PATIENCE) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    with Api(home) as api:
        ok(api.get("/healthz"))


@pytest.mark.skipif(sys.platform == "darwin", reason="the test's own allowance of open files is 256")
def test_it_holds_more_connections_than_select_can_on_windows(home):
    with ExitStack() as open_ones:
        for _ in range(600):
            phone = open_ones.enter_context(socket.create_connection(("127.0.0.1", home.port), PATIENCE))
            phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: cabin.test\r\n\r\n")
            assert phone.recv(12) == b"HTTP/1.1 200"


def test_starting_twice_opens_the_running_table(home):
    again = home_in(home.folder)
    assert again.launch()["url"] == home.opened[0]["url"]
    assert again.process.wait(PATIENCE) == 0


@pytest.mark.skipif(python_command()[0] != "wine", reason="elsewhere a real cloudflared could be found")
def test_the_tunnels_program_is_started_again_when_it_ends(tmp_path):
    """A copy of Python stands in for it, and runs the file named by its first argument."""
    python = Path(python_command()[-1])
    shutil.copy(python, tmp_path / "cloudflared.exe")
    (tmp_path / "tunnel").write_text(
        "import os, sys, time\n"
        "print(f'| https://run-{time.time_ns()}.trycloudflare.com |', file=sys.stderr, flush=True)\n"
        "print('Registered tunnel connection', file=sys.stderr, flush=True)\n"
        "time.sleep(600) if os.path.exists('again') else open('again', 'w')\n"
    )
    found = {"WINEPATH": f"Z:{tmp_path};Z:{python.parent};Z:{python.parent}/Library/bin"}
    with home_in(tmp_path, "--share", **found) as home, home.owner() as owner:
        wait_for(lambda: ok(owner.get("/api/owner"))["share"]["changed"], "the second address")
        home.stop_from_the_page()
    assert "Traceback" not in home.printed


def test_the_system_agrees_to_stay_awake():
    script = "from wakepy import keep\nwith keep.presenting(on_fail='error') as mode: print(mode.active)"
    asked = subprocess.run([*python_command(), "-c", script], input="", capture_output=True, text=True)
    assert asked.stdout.strip() == "True", asked.stderr
