"""One damaged row harms nothing else, in any list, tool or backup, and no card reaches a log."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from kortbord.store import backup, upkeep
from kortbord.store.database import open_database
from kortbord.store.errors import BadDatabase
from tests.operations.logs import assert_discreet
from tests.store import released
from tests.store.released import FAMILY
from tests.store.saving import played_out, run_sql
from tests.store.serving import ask

CODE, TOKEN = FAMILY["match"]["code"], FAMILY["match"]["tokens"]["Åse"]
GAMES = sum(len(then["games"]) for name, then in FAMILY.items() if name != "lesson")
ITS_GAME = f"number = (SELECT min(number) FROM fact_index WHERE about = '{CODE}')"
ROWS = {
    "tables.room": f"code = '{CODE}'",
    "tables.rev": f"code = '{CODE}'",
    "tables.seq": f"code = '{CODE}'",
    "entries.data": f"code = '{CODE}' AND seq = (SELECT seq FROM tables WHERE code = '{CODE}')",
    "facts.body": ITS_GAME,
    "facts.detail": ITS_GAME,
    "facts.kind": ITS_GAME,
    "players.body": f"id = (SELECT min(player) FROM seats WHERE code = '{CODE}')",
}
HARMS = {
    "a bad byte": "CAST(substr({0}, 1, 9) || x'ff' || substr({0}, 11) AS TEXT)",
    "a NUL": "substr({0}, 1, 9) || char(0) || substr({0}, 11)",
    "no text": "x'00ff'",
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    file = tmp_path_factory.mktemp("whole") / "whole.db"
    released.put("family-7510220", file)
    open_database(file).dispose()
    return file


def assert_the_rest_is_there(store):
    for name, then in FAMILY.items():
        if name != "match":
            assert ask(store, "GET", f"/tables/{then['code']}", next(iter(then["tokens"].values())))["you"]
    assert ask(store, "GET", "/book")["played"] >= GAMES - 1
    assert len(ask(store, "GET", "/book/games")["games"]) >= GAMES - 1
    assert len(ask(store, "GET", "/players")["players"]) > len(FAMILY)
    assert FAMILY["lobby"]["code"] in [one.code for one in store.latest(None, 99)]
    for path in ("/waiting", "/me/tables", "/me"):
        ask(store, "GET", path, TOKEN)
    assert len(upkeep.list_tables(store.sql, with_finished=True, most=99)) >= len(FAMILY) - 1
    assert upkeep.Retention(store.sql).sweep({"unused": 30}) == 0


@pytest.mark.parametrize(
    ("place", "harm"),
    [
        (place, harm)
        for place in ROWS
        for harm in HARMS
        if harm == "a bad byte" or place in ("tables.room", "facts.body")
    ],
)
def test_a_damaged_row(place, harm, whole, tmp_path, open_store, postgres, caplog):
    file, (table, column) = shutil.copy(whole, tmp_path / "harmed.db"), place.split(".")
    with closing(sqlite3.connect(file)) as database, database:
        change = f"UPDATE {table} SET {column} = {HARMS[harm].format(column)} WHERE {ROWS[place]}"
        assert database.execute(change).rowcount == 1
    assert_the_rest_is_there(open_store(file))

    with pytest.raises(
        BadDatabase, match="player" if table == "players" else f"damaged: [a-z ,]*{CODE}.$"
    ) as named:
        backup.back_up(file, tmp_path / "backup.db")
    elsewhere = postgres.new_database() if place == "facts.body" else str(tmp_path / "restored.db")
    assert backup.restore(tmp_path / "backup.db", elsewhere) >= len(FAMILY) - 1
    assert_the_rest_is_there(open_store(elsewhere))
    assert_discreet(caplog.text + str(named.value).replace(str(tmp_path), ""), [])


@pytest.mark.parametrize(
    "harm", ["DELETE FROM last_fact", "UPDATE last_fact SET number = 1", "UPDATE last_fact SET number = 'x'"]
)
def test_a_game_ends_although_the_count_of_facts_is_damaged(harm, whole, tmp_path, open_store):
    store = open_store(shutil.copy(whole, tmp_path / "harmed.db"))
    run_sql(store.engine, harm)
    played_out(store, store.load(CODE))
    assert ask(store, "GET", "/book")["played"] == GAMES + 1


def test_a_restore_mends_a_lost_count_of_facts(whole, tmp_path, open_store):
    run_sql(open_store(shutil.copy(whole, tmp_path / "harmed.db")).engine, "DELETE FROM last_fact")
    backup.restore(tmp_path / "harmed.db", str(tmp_path / "restored.db"))
    store = open_store(tmp_path / "restored.db")
    played_out(store, store.load(CODE))
    assert ask(store, "GET", "/book")["played"] == GAMES + 1


def test_a_time_that_is_no_time_hides_nothing(whole, tmp_path, open_store):
    store = open_store(shutil.copy(whole, tmp_path / "harmed.db"))
    run_sql(store.engine, f"UPDATE tables SET changed_at = 'never' WHERE code = '{CODE}'")
    run_sql(store.engine, f"UPDATE facts SET at = 1e300 WHERE {ITS_GAME}")
    assert_the_rest_is_there(store)
    assert len(ask(store, "GET", "/me/games", TOKEN)["games"]) == 3


@pytest.mark.parametrize("text", [b'{"game":"skipbo","seats"', b'{"record"', b'"made_at"'])
def test_a_zeroed_page_loses_only_the_rows_on_it(text, whole, tmp_path, open_store):
    file = tmp_path / "harmed.db"
    with closing(sqlite3.connect(whole)) as database:
        database.execute("VACUUM INTO ?", [str(file)])
    data = bytearray(file.read_bytes())
    leaf = next(at for at in range(0, len(data), 4096) if data[at] == 0x0D and text in data[at : at + 4096])
    data[leaf : leaf + 4096] = bytes(4096)
    file.write_bytes(data)

    def counts(store):
        listed = upkeep.list_tables(store.sql, with_finished=True, most=99)
        assert len(listed) == len(store.latest(None, 99))
        return [len(listed), len(store.players.all()), len(store.facts.after(None, 0, 99))]

    left, before = counts(open_store(file)), counts(open_store(whole))
    assert sorted(now == was for now, was in zip(left, before, strict=True)) == [False, True, True]
    assert min(left) > 0
    with pytest.raises(BadDatabase, match="has all that is whole"):
        backup.back_up(file, tmp_path / "backup.db")
    backup.restore(tmp_path / "backup.db", str(tmp_path / "restored.db"))
    assert counts(open_store(tmp_path / "restored.db")) == left
    backup.restore(whole, str(file), replace=True)
    assert counts(open_store(file)) == before
