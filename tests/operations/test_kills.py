"""The soak (`python -m benchmarks.soak`), with a few kills."""

import sqlite3
from contextlib import closing

import pytest

from tests.operations.killing import kill_repeatedly
from tests.operations.logs import assert_discreet
from tests.operations.processes import workers
from tests.operations.regulars import SHORT_TABLES, TABLES, Club
from tests.support.client import Api, refusal
from tests.support.server import Server

KILLS = 4


def test_a_killed_server_has_every_move_that_it_showed_and_its_bots_go_on(tmp_path):
    with Server(tmp_path) as server:
        counts = kill_repeatedly(server, KILLS, TABLES[:2])
    assert counts["games"] >= 2
    assert counts["reshuffles"] > 0
    assert counts["broken bot turns"] + counts["broken human turns"] > 0


def test_the_soak_notices_lost_moves(tmp_path):
    """The bot takes its time, so that the first game is not over when the kill comes."""

    def go_back_to_the_deal(_kill):
        with closing(sqlite3.connect(server.db)) as database, database:
            database.execute("UPDATE tables SET seq = 1")

    with Server(tmp_path) as server, pytest.raises(AssertionError, match="were lost"):
        kill_repeatedly(
            server,
            1,
            [{"game": "skipbo", "seats": ["human", "bot:random"], "pace": "fast"}],
            go_back_to_the_deal,
        )


def test_killed_workers_and_a_table_that_is_damaged_in_play_stop_no_other_table(tmp_path):
    with (
        Server(tmp_path, metrics=True) as server,
        Api(server) as api,
        Club(server, tables=SHORT_TABLES) as club,
    ):
        (unlucky,) = api.start_game(seats=["bot:easy", "human"], pace="slow")
        with unlucky.socket() as socket:
            socket.until("state")
            with closing(sqlite3.connect(server.db, timeout=60)) as database, database:
                database.execute(
                    "UPDATE tables SET rev = rev + 1, bot_since = 0, room = replace(room, 'seats', 'seets') "
                    "WHERE code = ?",
                    [unlucky.code],
                )
            assert socket.until("error")["code"] == "table_damaged"
        for _ in range(3):
            club.wait(lambda: server.metric("kortbord_worker_ready", worker="simple"), "a new worker")
            for worker in workers(server):
                worker.kill()
            club.play_on(30)
        assert refusal(unlucky.get()) == (410, "table_damaged")
    assert f"{unlucky.code} is damaged" in server.log
    assert_discreet(server.log, [unlucky, *club.players])
