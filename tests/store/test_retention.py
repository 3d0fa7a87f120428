import pytest

from kortbord.app.host import Fact, StoredPlayer
from kortbord.server.config import Config
from kortbord.store import upkeep
from tests.store.saving import games_of, opened, played_out, run_sql, saved
from tests.tables.sitting import in_lobby, in_play, step

DAYS = {"unused": 30, "finished": 180, "unfinished": 0}
DEFAULTS = {status: getattr(Config(), f"keep_{status}_days") for status in DAYS}


def sweep_after(store, days, kept=DAYS):
    """As a server that starts when others have run for that much longer."""
    run_sql(store.engine, "UPDATE running_time SET seconds = seconds + :more", more=days * upkeep.DAY)
    return upkeep.Retention(store.sql).sweep(kept)


@pytest.mark.parametrize(
    ("kept", "days", "left"),
    [
        (DEFAULTS, 9999, {"finished", "unfinished"}),
        (DAYS, 20, {"unused", "finished", "unfinished"}),
        (DAYS, 100, {"finished", "unfinished"}),
        (DAYS, 9999, {"unfinished"}),
    ],
)
def test_tables_and_their_games_are_kept_for_as_long_as_their_status_says(store, kept, days, left):
    tables = [opened(store, table) for table in (in_lobby(), in_play(), in_play(rules={"stock": 1}))]
    tables[2] = played_out(store, tables[2])
    assert sweep_after(store, 9999, kept) == 0  # the count starts here
    assert sweep_after(store, days, kept) == 3 - len(left)
    assert {one.status for one in upkeep.list_tables(store.sql, with_finished=True, most=9)} == left
    with_rows = {
        code for (code,) in run_sql(store.engine, "SELECT code FROM entries UNION SELECT code FROM seats")
    }
    assert with_rows == {table.code for table in tables if table.status in left}
    assert len(games_of(store)) == len(games_of(store, "Åse", tables[2].code)) == ("finished" in left)
    assert store.load(tables[1].code).play


def test_only_a_player_with_no_seat_and_no_result_expires(store):
    store.players.write([StoredPlayer(id, 1, 0, [id], "") for id in ("Ola", "solver", "stranger")])
    opened(store, in_play())
    store.facts.add([Fact("solved", "puzzle", 0, ["solver"], "")])
    assert [sweep_after(store, days, DEFAULTS) for days in (0, 29, 2)] == [0, 0, 1]
    assert {one.id for one in store.players.all()} == {"Ola", "solver"}
    assert len(run_sql(store.engine, "SELECT * FROM player_index")) == 2


def test_a_move_starts_the_count_again(store):
    table, kept = opened(store, in_play()), {"unfinished": 10}
    assert [sweep_after(store, days, kept) for days in (0, 9)] == [0, 0]
    saved(store, table, step(table))
    assert [sweep_after(store, days, kept) for days in (9, 9, 2)] == [0, 0, 1]


def test_several_processes_do_not_make_time_run_faster(store, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(upkeep.time, "monotonic", lambda: now[0])
    processes = [upkeep.Retention(store.sql) for _ in range(3)]
    for now[0] in (0, 600, 1200):
        for process in processes:
            process.sweep(DAYS)
    assert run_sql(store.engine, "SELECT seconds FROM running_time") == [(1200,)]
