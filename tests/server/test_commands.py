import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
import segno

from kortbord.core import Refusal
from kortbord.server import network, welcome
from kortbord.server.config import read_config
from kortbord.server.network import Site
from tests.support.client import Player, refusal
from tests.support.server import PATIENCE, clean_environment, wait_for

KORTBORD = [sys.executable, "-m", "kortbord"]


def kortbord(*arguments, **environment):
    environment = clean_environment(PYTHONIOENCODING="utf-8", **environment)
    command = [*KORTBORD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=PATIENCE)


def output(*arguments, **environment):
    done = kortbord(*arguments, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def mistake(*arguments):
    done = kortbord(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def test_the_bare_command_needs_no_set_up_opens_the_browser_and_stops_on_ctrl_c(tmp_path):
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])", encoding="utf-8")
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data"), "KORTBORD_WARM_UP": "no"}
    environment = clean_environment(
        BROWSER=f'"{sys.executable}" "{browser}" %s', PYTHONIOENCODING="ascii", **home
    )
    command = [*KORTBORD, "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as process:
        try:
            url = wait_for(lambda: opened.exists() and opened.read_text(encoding="utf-8"), "the browser")
            assert httpx.get(url, trust_env=False, timeout=PATIENCE).status_code == 200
            process.send_signal(signal.SIGINT)
            printed, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, errors, url.encode() in printed) == (0, b"", True)
    assert [path.name for path in tmp_path.rglob("kortbord.db*")] == ["kortbord.db"]


def test_at_home_a_busy_port_leads_to_the_next_or_to_the_kortbord_that_has_it(server):
    assert welcome.listen_nearby("127.0.0.1", server.port, or_find_running=True) == Site(
        "127.0.0.1", server.port
    )
    with socket.socket() as other_program:
        other_program.bind(("127.0.0.1", 0))
        busy = other_program.getsockname()[1]
        with welcome.listen_nearby("127.0.0.1", busy, or_find_running=True) as listener:
            assert listener.getsockname()[1] != busy


def test_phones_are_given_the_home_network_address_and_its_qr_code(monkeypatch, capsys):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip=address)]
        )
        for name, address in interfaces.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    site = Site("0.0.0.0", 8000)
    assert site.url_to_share("http", "localhost:8000") == "http://10.0.0.7:8000"
    assert Site("127.0.0.1", 8000).url_to_share("http", "localhost:8000") == "http://localhost:8000"
    welcome.show_address(site)
    printed = capsys.readouterr().out
    assert "█" in printed
    assert re.findall(r"http://([\d.]+)", printed) == ["10.0.0.7", "127.0.0.1", "172.17.0.1", "169.254.3.4"]


def test_the_qr_path_fills_exactly_the_dark_modules():
    url = "http://10.0.0.7:8000/t/KMTRXB"
    qr, rows = network.link(url)["qr"], segno.make(url, micro=False).matrix
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\3z", qr["path"])]
    filled = {(x + step, y) for x, y, length in runs for step in range(length)}
    assert filled == {(x, y) for y in range(qr["size"]) for x in range(qr["size"]) if rows[y][x]}


def test_an_operators_mistake_is_one_line_with_a_way_forward(server, tmp_path):
    missing = tmp_path / "missing.db"
    assert f"--port {server.port + 1}" in mistake("serve", "--port", server.port, "--db", missing)
    assert "after the command" in mistake("--db", missing, "tables")
    assert "no database" in mistake("backup", tmp_path / "copy.db", "--db", missing)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        told = mistake(
            "tables", "--db", f"postgresql://ola:hemmelig@127.0.0.1:{closed.getsockname()[1]}/kort"
        )
    assert ("Cannot open" in told, "hemmelig" in told) == (True, False)
    assert list(tmp_path.iterdir()) == []


def test_settings_come_from_flags_before_the_environment():
    config = read_config({"KORTBORD_SOCKETS": "7", "KORTBORD_NESTING": " 9 "}, ["Sockets=8", "warm-up=Off"])
    assert (config.sockets, config.nesting, config.warm_up) == (8, 9, False)
    assert re.search(r"^keep_finished_days +7 ", output("settings", KORTBORD_KEEP_FINISHED_DAYS="7"), re.M)


@pytest.mark.parametrize(
    ("assignment", "told"),
    [
        ("socets=1", "Did you mean sockets"),
        ("sockets=1.5", "whole number"),
        ("sockets", "whole number"),
        ("keep_finished_days=-1", "at least 0"),
        ("away_seconds=nan", "a number"),
        ("warm_up=maybe", "true or false"),
    ],
)
def test_a_bad_setting_is_named(assignment, told):
    with pytest.raises(Refusal, match=told):
        read_config({}, [assignment])


def test_the_operator_finds_a_table_and_prints_fresh_links_while_the_server_runs(server, api):
    ase, ola = api.start_game(seats=("human", "bot:easy", "human"))
    assert re.search(
        rf"{ase.code} .* unfinished +skipbo +Åse, bot:easy, Ola", output("tables", "--db", server.db)
    )
    hand = ase.state()["view"]["hand"]
    with ola.socket() as old_socket:
        old_socket.next()
        printed = output("links", ase.code.lower(), "--db", server.db, "--url", server.url)
        assert old_socket.until("error")["code"] == "bad_token"
    links = dict(re.findall(rf"^(\d)\. \w+: {server.url}/t/{ase.code}#seat=(\S+)$", printed, re.M))
    state = Player(api, ase.code, links["1"]).state()
    assert (list(links), state["view"]["hand"], state["you"]["host"]) == (["1", "3"], hand, True)
    assert refusal(ase.get()) == (401, "bad_token")


def test_a_backup_of_a_running_server_restores(server, api, tmp_path):
    ase, _ = api.start_game()
    saved = output("backup", tmp_path / "backup.db", "--db", server.db)
    restored = output("restore", tmp_path / "backup.db", KORTBORD_DB=str(tmp_path / "new.db"))
    assert int(saved.split()[-1]) == int(restored.split()[-1]) > 0
    assert ase.code in output("tables", "--db", tmp_path / "new.db")
