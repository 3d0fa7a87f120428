"""One table's trouble is no other's."""

import os
import sqlite3
import textwrap
import time
from contextlib import closing

import psutil
import pytest

from tests.operations.processes import frozen, has_ended
from tests.support.client import Api, ok, play_out, refusal
from tests.support.server import Server, wait_for

# Every Python process of the server loads this. The table's size says how its bots go wrong.
FAULTY_BOTS = """
    import os, threading
    from kortbord import bots

    choose = bots.Bot.choose

    def faulty(bot, view, legal):
        fault = len(view["hands"]) if bot.level in ("casual", "expert") else None
        print("bots may print")
        if fault == 3:
            raise ValueError(view)
        if fault == 4:
            os._exit(1)
        if fault == 5:
            threading.Event().wait()
        return "no move" if fault == 6 else choose(bot, view, legal)

    bots.Bot.choose = faulty
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    (folder / "sitecustomize.py").write_text(textwrap.dedent(FAULTY_BOTS), encoding="utf-8")
    path = os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])
    with Server(folder, env={"PYTHONPATH": path}, metrics=True, warm_up=True, bot_seconds=6) as server:
        yield server


@pytest.mark.parametrize("seats", [3, 4, 5, 6], ids=["raises", "dies", "stalls", "cheats"])
def test_a_simpler_bot_plays_for_one_that_fails(faulty, seats):
    failures = faulty.metric("kortbord_bot_failures_total", level="casual")
    with Api(faulty) as api:
        troubled = api.start_game("skittunnan", ("bot:casual",) * (seats - 1) + ("human",))
        assert play_out(api.start_game("skittunnan", ("human", "bot:casual")))["result"]
        assert play_out(troubled)["result"]
    assert faulty.metric("kortbord_bot_failures_total", level="casual") > failures
    assert f"failed at table {troubled[0].code}" in faulty.log
    assert "centre" not in faulty.log  # the error quotes the view


def test_a_pause_of_the_computer_is_no_stalled_bot_and_workers_die_with_the_server(faulty):
    failures = faulty.metric("kortbord_bot_failures_total")
    with Api(faulty) as api:
        (ase,) = api.start_game("skipbo", ("human", "bot:easy"))
        ok(ase.post("/seats/0/stand-in", bot="easy"))
        wait_for(lambda: ase.state()["seq"] > 10, "the bots to play")
        server = psutil.Process(faulty.process.pid)
        with frozen([server, *server.children()]):
            time.sleep(3)  # longer than a simple bot's time for a move
        ase.wait(lambda state: state["result"])
    assert faulty.metric("kortbord_bot_failures_total") == failures
    workers = server.children()
    assert len({worker.nice() for worker in workers}) == 2
    faulty.restart()
    wait_for(lambda: all(map(has_ended, workers)), "the workers to end")


def test_a_restart_keeps_seats_undo_and_bots_turns_and_a_damaged_table_harms_no_other(tmp_path):
    with Server(tmp_path, cached_tables=1, away_seconds=600, metrics=True) as server, Api(server) as api:
        learner = api.open_table(lesson=True).join()
        state = ok(learner.move(ok(learner.post("/start")), "h1-b1"))
        slow = {"game": "skittunnan", "seats": ("bot:easy",) * 9 + ("human",), "pace": "slow"}
        (broken,), (waiting,) = api.start_game(**slow), api.start_game(**slow)
        wait_for(lambda: server.metric("kortbord_live_tables") < 3, "a table to be let go")
        server.kill()
        with closing(sqlite3.connect(server.db)) as database, database:
            database.execute("UPDATE entries SET data = '{}' WHERE code = ?", [broken.code])
            (seq,) = database.execute("SELECT seq FROM tables WHERE code = ?", [waiting.code]).fetchone()
        server.start()

        wait_for(lambda: server.metric("kortbord_bot_moves_total"), "the bot to move with nobody looking")
        assert waiting.state()["seq"] > seq
        assert refusal(broken.get()) == (410, "table_damaged")
        assert learner.spectator().state()["table"]["seats"][0]["away"] is False
        assert learner.state() == state
        ok(learner.post("/undo", seq=state["seq"]))

        with closing(sqlite3.connect(server.db)) as blocker:
            state = learner.state()
            blocker.execute("BEGIN IMMEDIATE")
            assert refusal(learner.move(state)) == (503, "storage_unavailable")
            assert learner.state() == state
        assert api.get("/healthz").status_code == 200
        ok(learner.move(state))


def test_a_wrong_date_deletes_nothing_and_500_days_of_running_only_an_unused_table(tmp_path):
    def restart_after(change):
        server.kill()
        with closing(sqlite3.connect(server.db)) as database, database:
            database.execute(change)
        server.start()

    def all_are_counted():
        with closing(sqlite3.connect(server.db)) as database:
            return database.execute("SELECT count(idle_since) FROM tables").fetchone() == (2,)

    with Server(tmp_path) as server, Api(server) as api:
        (ase, _), unused = api.start_game(), api.open_table()
        restart_after("UPDATE tables SET changed_at = changed_at - 3 * 365 * 86400")
        wait_for(all_are_counted)
        ok(unused.get())
        restart_after("UPDATE running_time SET seconds = seconds + 500 * 86400")
        wait_for(lambda: "deleted 1 tables" in server.log)
        assert refusal(unused.get()) == (404, "no_table")
        ok(ase.move(ase.state()))
