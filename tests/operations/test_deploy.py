"""The service file's own command and settings, behind real nginx with the example's configuration."""

import re
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.operations.examples import example, is_listening, nginx, program
from tests.operations.logs import assert_discreet
from tests.operations.processes import has_ended
from tests.operations.visitors import FEW_GUESSES, secure_socket, use_up_guesses, visitor
from tests.support.client import Api, Socket, ok, play_out, refusal
from tests.support.server import PATIENCE, Server, clean_environment, free_port, wait_for


def unit(folder, port=8000, metrics_port=9180):
    changes = {
        "/opt/kortbord/bin": Path(sys.executable).parent,
        "/var/lib/kortbord": folder,
        "/var/cache/kortbord": folder,
        "PORT=8000": f"PORT={port}",
        "PORT=9180": f"PORT={metrics_port}",
    }
    return example("kortbord.service", changes)


@contextmanager
def started_as_systemd_would(folder):
    """Without the sandbox, which needs a running systemd."""
    port, metrics_port, log = free_port(), free_port(), folder / "journal"
    text = unit(folder, port, metrics_port)
    command = shlex.split(re.search(r"^ExecStart=(.*)", text, re.MULTILINE)[1])
    settings = dict(re.findall(r"^Environment=(\w+)=(.*)", text, re.MULTILINE))
    environment = clean_environment(**settings, **FEW_GUESSES, KORTBORD_WARM_UP="false")
    with log.open("wb") as journal:
        process = psutil.Popen(command, env=environment, cwd="/", stdout=journal, stderr=journal)
    try:
        wait_for(lambda: process.poll() is not None or b"serving" in log.read_bytes(), "the service")
        assert is_listening(port), log.read_text(encoding="utf-8")
        url = f"http://127.0.0.1:{port}"
        yield SimpleNamespace(process=process, url=url, port=port, metrics_port=metrics_port, log=log)
    finally:
        if process.poll() is None:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with started_as_systemd_would(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="module")
def proxy(service):
    with nginx(service.port) as running:
        yield running


def listening(process):
    return {one.laddr for one in process.net_connections() if one.status == psutil.CONN_LISTEN}


def test_a_game_is_played_over_tls_with_a_socket_and_leaves_no_secret_in_any_log(service, proxy):
    with visitor(proxy) as api:
        (ase,) = api.start_game("skittunnan", ["human", "bot:easy"])
        with secure_socket(proxy, ase, proxy.url) as raw:
            socket = Socket(raw)
            socket.send(type="hello", token=ase.token)
            result = play_out([ase])["result"]
            assert socket.until("state", lambda state: state["result"])["result"] == result
        assert ok(ase.get("/invite"))["url"] == f"{proxy.url}/t/{ase.code}"
        with pytest.raises(InvalidStatus, match="403"):
            secure_socket(proxy, ase, "https://other.example")
    assert_discreet(proxy.log + service.log.read_text(encoding="utf-8"), [ase])
    assert not (proxy.folder / "access.log").read_bytes()


def test_plain_http_is_sent_on_and_the_servers_own_headers_and_limits_get_through(proxy):
    moved = httpx.get(f"http://127.0.0.1:{proxy.plain_port}/t/BCDFGH", trust_env=False, timeout=PATIENCE)
    assert (moved.status_code, moved.headers["location"]) == (301, "https://127.0.0.1/t/BCDFGH")
    with visitor(proxy) as api:
        headers = api.get("/").headers
        assert f"wss://127.0.0.1:{proxy.port}" in headers["content-security-policy"]
        assert "max-age" in headers["strict-transport-security"]
        assert refusal(api.post("/api/replays", content=b" " * 600_000)) == (413, "too_large")


def test_behind_a_trusted_proxy_each_visitor_has_their_own_limits_and_cannot_forge_an_address(proxy):
    with visitor(proxy, "127.0.0.2") as guesser, visitor(proxy, "127.0.0.3") as neighbour:
        use_up_guesses(guesser)
        assert refusal(neighbour.get("/api/tables/BBBBBB")) == (404, "no_table")


def test_a_proxy_is_not_believed_and_no_metrics_are_served_unless_the_operator_says_so(tmp_path):
    with Server(tmp_path, env=FEW_GUESSES) as server, nginx(server.port) as proxy:
        assert listening(psutil.Process(server.process.pid)) == {("127.0.0.1", server.port)}
        with visitor(proxy, "127.0.0.2") as guesser, visitor(proxy, "127.0.0.3") as neighbour:
            use_up_guesses(guesser)
            assert refusal(neighbour.get("/api/tables/BBBBBB")) == (429, "too_many_guesses")


def test_metrics_are_on_loopback_alone_and_name_no_table_or_player(service, proxy):
    with visitor(proxy) as api:
        ase, ola = api.start_game()
        ok(ase.move(ase.state()))
        assert refusal(api.get("/metrics")) == (404, "not_found")
    assert listening(service.process) == {("127.0.0.1", service.port), ("127.0.0.1", service.metrics_port)}
    text = httpx.get(f"http://127.0.0.1:{service.metrics_port}/metrics", trust_env=False).text
    assert 'kortbord_request_seconds_count{route="make_move",status="200"}' in text
    assert ase.code not in text
    assert_discreet(text, [ase, ola])


def test_the_service_stops_cleanly_with_sockets_open_and_ends_its_workers(tmp_path):
    with started_as_systemd_would(tmp_path) as service, Api(service) as api:
        (ase,) = api.start_game(seats=["bot:easy", "human"])
        with ase.socket() as socket:
            socket.until("state", lambda state: state["legal"])
            workers = service.process.children()
            service.process.terminate()
            assert service.process.wait(PATIENCE) in (0, -signal.SIGTERM)  # both are clean to systemd
    assert workers
    wait_for(lambda: all(map(has_ended, workers)), "the workers to end")
    assert "ERROR" not in service.log.read_text(encoding="utf-8")
    assert {file.name for file in tmp_path.glob("*.db*")} - {"kortbord.db.lock"} == {"kortbord.db"}


def test_systemd_finds_no_fault_in_the_service_file_and_counts_it_as_shut_in(tmp_path):
    file = tmp_path / "kortbord.service"
    file.write_text(unit(tmp_path), encoding="utf-8")

    def analyze(*arguments):
        command = [program("systemd-analyze", "systemd"), *arguments, file]
        return subprocess.run(command, capture_output=True, text=True)

    checked = analyze("verify")
    assert checked.returncode == 0, checked.stderr
    assert file.name not in checked.stderr  # a misspelt key is only a warning
    rated = analyze("security", "--offline=true", "--threshold=25")
    assert rated.returncode == 0, rated.stdout + rated.stderr
