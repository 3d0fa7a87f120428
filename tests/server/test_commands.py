import errno
import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import segno

from kortbord.core import Refusal
from kortbord.server import network
from kortbord.server.config import read_config
from kortbord.server.home import welcome
from kortbord.server.network import Site
from tests.support.client import Player, ok, refusal
from tests.support.server import PATIENCE, clean_environment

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


def test_phones_are_given_the_home_network_address_and_its_qr_code(monkeypatch, capsys):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip=address)]
        )
        for name, address in interfaces.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_address_of_default_route", lambda: None)
    site = Site("0.0.0.0", 8000)
    assert site.url_to_share("http", "localhost:8000") == "http://10.0.0.7:8000"
    assert Site("127.0.0.1", 8000).url_to_share("http", "localhost:8000") == "http://localhost:8000"
    monkeypatch.setattr(welcome, "has_screen", lambda: False)
    welcome.show_addresses(site, "KEY")
    printed = capsys.readouterr().out
    assert "█" in printed
    assert re.findall(r"http://([\d.]+)", printed)[:4] == [
        "10.0.0.7",
        "127.0.0.1",
        "172.17.0.1",
        "169.254.3.4",
    ]
    assert "http://10.0.0.7:8000/#owner=KEY" in printed  # with no screen, it is opened on another device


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


@pytest.mark.parametrize(
    "address",
    [
        "http://[x",
        "http://[::1",
        "https://a.example:99999",
        "https://a.example/t",
        "a.example",
        "https://a?b",
    ],
)
def test_a_bad_public_address_is_refused(address):
    with pytest.raises(Refusal, match="must look like"):
        network.read_public_url(address)


def test_a_public_address_is_read_as_browsers_write_it():
    assert network.read_public_url(" HTTPS://Kort.Example.org:443/ ") == "https://kort.example.org"


@pytest.mark.parametrize(
    "arguments",
    [
        ["serve", "--public-url", "http://[x"],
        ["serve", "--host", "å" * 99],
        ["serve", "--trusted-proxy", "[::1"],
        ["--share", "serve"],
    ],
)
def test_a_bad_option_is_one_line(arguments, tmp_path):
    mistake(*arguments, "--port=0", "--db", tmp_path / "kortbord.db")
    assert list(tmp_path.iterdir()) == []


def test_a_busy_port_leads_to_the_next():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        busy = other_program.getsockname()[1]
        with network.listen_near("127.0.0.1", busy) as listener:
            assert busy < listener.getsockname()[1] < busy + 10


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_ports_that_windows_has_reserved_are_passed_over(monkeypatch, number):
    def create_server(address):
        if 7950 <= address[1] < 8150:
            raise OSError(number, "An attempt was made to access a socket in a way forbidden")
        return address

    monkeypatch.setattr(socket, "create_server", create_server)
    assert network.listen_near("127.0.0.1", 8000) == ("127.0.0.1", 18000)
    with pytest.raises(Refusal, match=r"keeps port 8000 .* --port 18000"):
        network.listen("127.0.0.1", 8000)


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
    links = dict(re.findall(rf"^(\d)\. \w+: {server.url}/t/{ase.code}#pair=(\S+)$", printed, re.M))
    new_device = Player(api, ase.code, "n" * 22)
    ok(new_device.call("POST", "/me/pair", {"secret": links["1"]}))
    state = new_device.state()
    assert (list(links), state["view"]["hand"], state["you"]["host"]) == (["1", "3"], hand, True)
    assert refusal(ase.get()) == (401, "bad_token")


def test_a_backup_of_a_running_server_restores(server, api, tmp_path):
    ase, _ = api.start_game()
    saved = output("backup", tmp_path / "backup.db", "--db", server.db)
    restored = output("restore", tmp_path / "backup.db", KORTBORD_DB=str(tmp_path / "new.db"))
    assert int(saved.split()[-1]) == int(restored.split()[-1]) > 0
    assert ase.code in output("tables", "--db", tmp_path / "new.db")
