"""What people and disks do to a SQLite file is noticed, and harms as little as it can."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from kortbord.store.database import open_database
from kortbord.store.tables import Store
from tests.store import released
from tests.store.saving import opened
from tests.support.client import Api, Player, ok, refusal
from tests.support.server import PATIENCE, Server, clean_environment, wait_for
from tests.tables.sitting import in_play

UNAVAILABLE = (503, "storage_unavailable")
PAGE, LEAF = 4096, 0x0A


def kortbord(*arguments):
    command = [sys.executable, "-m", "kortbord", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=clean_environment(), timeout=PATIENCE)


def assert_refused(ran, cause):
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1), ran.stderr
    assert cause in ran.stderr


def test_a_zeroed_page_is_named_by_the_backup_and_stops_only_the_tables_on_it(tmp_path):
    file = tmp_path / "kortbord.db"
    store = Store(open_database(file))
    codes = [opened(store, in_play("skittunnan", bots=("easy", None))).code for _ in range(30)]
    store.engine.dispose()
    data = bytearray(file.read_bytes())
    pages = range(0, len(data), PAGE)
    harmed = next(at for at in pages if data[at] == LEAF and b'{"deal"' in data[at : at + PAGE])
    data[harmed : harmed + PAGE] = bytes(PAGE)
    file.write_bytes(data)

    assert_refused(kortbord("backup", tmp_path / "backup.db", "--db", file), "damaged")
    assert kortbord("restore", tmp_path / "backup.db", "--db", tmp_path / "new.db").returncode == 0

    with Server(tmp_path, metrics=True) as server, Api(server) as api:
        wait_for(lambda: server.metric("kortbord_bot_moves_total") >= 20, "bots to move with nobody looking")
        answers = [Player(api, code).get() for code in codes]
        assert {refusal(answer) for answer in answers if answer.is_error} == {(410, "table_damaged")}
        wait_for(lambda: sum(Player(api, code).get().json().get("seq", 0) > 1 for code in codes) >= 20)
    assert "the database fails" not in server.log


def test_the_tools_wait_for_a_server_to_migrate_and_then_give_a_player_back_their_seat(tmp_path):
    then, db = released.put("family-7510220", tmp_path / "kortbord.db")["match"], tmp_path / "kortbord.db"
    for tool in (["tables"], ["links", then["code"]]):
        assert_refused(kortbord(*tool, "--db", db), "Start the server first")
    with Server(tmp_path) as server, Api(server) as api:
        assert "Åse, Bestefar" in kortbord("tables", "--db", db).stdout
        old, other = (Player(api, then["code"], token) for token in then["tokens"].values())
        with old.socket() as socket:
            hand = socket.until("state")["view"]["hand"]
            (link,) = kortbord("links", then["code"].lower(), "--seat=1", "--db", db).stdout.splitlines()
            assert socket.until("error")["code"] == "bad_token"
        new = Player(api, then["code"], "the-secret-of-a-new-browser")
        ok(new.call("POST", "/me/pair", {"secret": link.partition("#pair=")[2]}))
        assert (new.state()["view"]["hand"], len(ok(new.call("GET", "/me/games"))["games"])) == (hand, 3)
        assert [one["kind"] for one in other.state()["table"]["notices"]] == [
            "devices_replaced",
            "new_device",
        ]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_running_server_refuses_a_restore_and_on_sqlite_a_second_server(tmp_path, kind, request):
    db = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    with Server(tmp_path, db=db) as server, Api(server) as api:
        assert kortbord("backup", tmp_path / "empty.db", "--db", server.db).returncode == 0
        ase, _ = api.start_game()
        assert_refused(
            kortbord("restore", tmp_path / "empty.db", "--replace", "--db", server.db), "is running"
        )
        if not db:
            (tmp_path / "alias.db").symlink_to(server.db)
            assert_refused(kortbord("serve", "--port=0", "--db", tmp_path / "alias.db"), "is running")
        ok(ase.move(ase.state()))
    assert kortbord("restore", tmp_path / "empty.db", "--replace", "--db", server.db).returncode == 0


def test_no_move_is_acknowledged_while_the_file_is_away_and_it_takes_the_earlier_ones_along(tmp_path):
    with Server(tmp_path) as server, Api(server) as api:
        ase, _ = api.start_game("skittunnan")
        state = ok(ase.move(ase.state()))
        moved = Path(server.db).rename(tmp_path / "moved.db")
        assert refusal(ase.move(state)) == refusal(api.get("/healthz")) == UNAVAILABLE
        assert not Path(server.db).exists()
        (tmp_path / "copy.db").write_bytes(moved.read_bytes())
        assert Store(open_database(tmp_path / "copy.db")).load(ase.code).seq == state["seq"]
        moved.rename(server.db)
        state = ok(ase.move(state))
        server.restart()
        assert ase.state()["seq"] == state["seq"]
    assert "was moved" in server.log


def test_a_read_only_file_is_unhealthy_until_it_can_be_written_with_no_restart(tmp_path):
    # Root would write to it anyway.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Server(tmp_path, prefix=unprivileged) as server, Api(server) as api:
        ase, _ = api.start_game()
        server.stop()
        Path(server.db).chmod(0o400)
        server.start()
        assert refusal(api.get("/healthz")) == refusal(ase.move(ase.state())) == UNAVAILABLE
        Path(server.db).chmod(0o600)
        wait_for(lambda: api.get("/healthz").is_success, "the server to be healthy")
        ok(ase.move(ase.state()))


def test_a_path_that_starts_with_a_tilde_is_a_path(tmp_path):
    assert_refused(kortbord("tables", "--db", "~kortbord.db"), "There is no database at")
