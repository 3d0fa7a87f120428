import signal
import socket
import stat
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from wakepy import keep

from kortbord.server.home.awake import StayAwake
from kortbord.server.home.owner import owner_key
from tests.home.running import Home, play_with_advice
from tests.operations.processes import family, workers
from tests.support.client import Api, ok, play_out, refusal
from tests.support.server import PATIENCE, wait_for

OWNERS_CALLS = [("GET", ""), ("POST", "/share"), ("DELETE", "/share"), ("POST", "/stop")]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """With an empty PATH, so that no real cloudflared can be found."""
    with Home(tmp_path_factory.mktemp("home"), PATH="") as running:
        yield running


def test_two_workers_do_every_kind_of_job_and_nothing_loads_numba(home):
    play_with_advice(home, "skipbo")
    with Api(home) as api:
        seats = ["human", "bot:easy", "bot:master"]
        play_out(api.start_game("skipbo", seats, rules={"stock": 3}))
        ok(api.get("/api/puzzles/2026-12-24/easy"))
    assert len([one for one in workers(home) if "--multiprocessing-fork" in one.cmdline()]) == 2
    assert not [one for one in family(home) if any("llvmlite" in part.path for part in one.memory_maps())]


def test_the_bare_command_needs_no_set_up_opens_the_browser_and_stops_on_ctrl_c(tmp_path):
    with Home(tmp_path, PYTHONIOENCODING="ascii") as home:
        assert "<title>Kortbord</title>" in home.opened[0]["page"]
        home.process.send_signal(signal.SIGINT)
        assert home.process.wait(PATIENCE) == 0
    assert home.opened[0]["url"] in home.printed
    assert "Traceback" not in home.printed
    assert not list(home.data.rglob("*.db-wal"))


@pytest.mark.parametrize("key", [None, "", "0" * 48, "nøkkel"])
def test_coming_from_this_computer_gives_no_right_without_the_key(home, key):
    with Api(home, headers={} if key is None else {"kortbord-owner": key.encode()}) as api:
        for method, path in OWNERS_CALLS:
            assert refusal(api.request(method, f"/api/owner{path}")) == (403, "not_owner")
        ok(api.get("/healthz"))


@pytest.mark.parametrize("name", ["127.0.0.1", "LocalHost", "localhost.", "{pc}", "{pc}.local", "cabin.test"])
def test_it_answers_to_its_own_names_and_those_that_it_is_given(home, name):
    host = name.format(pc=socket.gethostname().partition(".")[0])
    with Api(home, headers={"host": f"{host}:{home.port}"}) as api:
        ok(api.post("/api/tables", json={"game": "skipbo", "seats": ["human", "human"]}))


@pytest.mark.parametrize(
    "name", ["example.org", "localhost.example.org", "{pc}.example.org", "192.0.2.77", ""]
)
def test_it_answers_to_no_other_name(home, name):
    host = f"{name.format(pc=socket.gethostname())}:{home.port}"
    upgrade = {"connection": "upgrade", "upgrade": "websocket", "sec-websocket-version": "13"}
    upgrade["sec-websocket-key"] = "a29ydGJvcmQga29ydGJvcg=="
    with Api(home, headers={"host": host, "origin": f"http://{host}", "kortbord-owner": home.key}) as api:
        answers = [api.get("/"), api.get("/api/waiting"), api.post("/api/owner/stop")]
        answers.append(api.get("/api/tables/BBBBBB/socket", headers=upgrade))
    assert set(map(refusal, answers)) == {(421, "unknown_host")}


def test_the_key_lasts_is_the_users_alone_and_is_made_again_if_damaged(tmp_path):
    key, file = owner_key(tmp_path), tmp_path / "owner.key"
    file.write_text(f"\ufeff{key}\r\n", encoding="utf-8")
    file.chmod(0o644)
    assert owner_key(tmp_path) == key
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
    file.write_bytes(b"")
    assert len({key, "", owner_key(tmp_path), owner_key(tmp_path / "other")}) == 4


def test_starts_at_the_same_moment_share_one_table_and_a_crash_leaves_nothing_in_the_way(tmp_path):
    starts = [Home(tmp_path), Home(tmp_path)]
    processes = [start.spawn() for start in starts]
    try:
        wait_for(lambda: len(starts[0].opened) == 2, "both browsers")
        wait_for(lambda: {process.poll() for process in processes} == {None, 0}, "one to end")
    finally:
        for process in processes:
            process.kill()
            process.communicate()
    first, second = starts[0].opened
    assert first["url"] == second["url"]
    with Home(tmp_path) as home:
        assert first["url"].endswith(home.key)
        home.stop_from_the_page()


@pytest.mark.parametrize(("system", "mode"), [("linux", "running"), ("win32", "presenting")])
def test_the_computer_stays_awake_from_a_move_until_play_has_been_quiet(monkeypatch, system, mode):
    monkeypatch.setattr("kortbord.server.home.awake.sys", SimpleNamespace(platform=system))
    awake, asleep = threading.Event(), threading.Event()

    @contextmanager
    def running(on_fail):
        awake.set()
        yield
        asleep.set()

    monkeypatch.setattr(keep, mode, running)
    for quiet_seconds in (0.01, 3600):
        awake.clear()
        asleep.clear()
        with StayAwake(quiet_seconds) as staying:
            assert not awake.wait(0.05)
            staying.note_play()
            assert awake.wait(PATIENCE)
            assert asleep.wait(PATIENCE) if quiet_seconds < 1 else not asleep.wait(0.05)
        assert asleep.is_set()
