"""A move that cannot be stored is refused, nobody is shown it, and play goes on when the fault is gone."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import psycopg

from tests.operations.logs import assert_discreet
from tests.operations.processes import frozen
from tests.operations.regulars import SHORT_TABLES, Club
from tests.support.client import Api, ok, refusal
from tests.support.server import Server, wait_for

UNAVAILABLE = (503, "storage_unavailable")


@contextmanager
def full_disk(server):
    """The system lets the write-ahead log grow by half a page, so one write is torn and the rest fail."""
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{server.db}-wal").stat().st_size + 2048, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


def assert_refused_for_now(response):
    assert refusal(response) == UNAVAILABLE
    assert int(response.headers["retry-after"]) > 0


def test_a_full_disk_refuses_moves_until_there_is_room_and_loses_nothing(tmp_path):
    with Server(tmp_path) as server, Api(server) as api:
        ase, ola = api.start_game()
        # A reader keeps SQLite from starting the log again from the top, where there would be room.
        with closing(sqlite3.connect(server.db)) as reader, ola.socket() as socket:
            reader.execute("BEGIN").execute("SELECT * FROM tables").fetchall()
            state = ase.state()
            assert socket.until("state")["seq"] == state["seq"]
            with Club(server, tables=SHORT_TABLES) as club:
                club.play_on()
                with full_disk(server):
                    assert_refused_for_now(ase.move(state, state["legal"][-1]))
                    assert_refused_for_now(api.post("/api/tables", json={"game": "skipbo"}))
                    assert_refused_for_now(api.get("/healthz"))
                    assert ase.state()["view"] == state["view"]
                wait_for(lambda: api.get("/healthz").is_success, "the server to be healthy")
                club.play_on()
            moved = ok(ase.move(state))
            shown = socket.until("state", lambda news: news["seq"] > state["seq"])
            assert [line["move"] for line in shown["log"]] == state["legal"][:1]
        server.restart()
        assert ase.state()["view"] == moved["view"]
    assert "writing the database fails" in server.log
    assert "writing the database works again" in server.log
    assert_discreet(server.log, [ase, ola, *club.players])


def test_a_database_that_hangs_gives_a_refusal_and_the_move_can_be_sent_again(tmp_path, postgres):
    with Server(tmp_path, db=postgres.new_database()) as server, Api(server) as api:
        ase, ola = api.start_game()
        state = ase.state()
        with psycopg.connect(server.db) as connection:
            postmaster = psutil.Process(connection.info.backend_pid).parent()
        with ola.socket() as socket:
            socket.until("state")
            with frozen([postmaster, *postmaster.children()]):
                assert_refused_for_now(ase.move(state))
                assert api.get("/").status_code == 200
                socket.send(type="ping")
                socket.until("pong")
            # The write that hung may get through after all. Either way the move is made once.
            assert ase.move(state).status_code in (200, 409)
            shown = socket.until("state", lambda news: news["seq"] > state["seq"])
        assert [line["move"] for line in shown["log"]] == state["legal"][:1]
        assert ase.state()["seq"] == state["seq"] + 1
    assert_discreet(server.log, [ase, ola])
