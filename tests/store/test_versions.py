"""Schemas: who may change one, and that each released one opens."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import kortbord
from kortbord.people.player import by_device
from kortbord.store import backup, migrations, schema
from kortbord.store.database import describe, locate, open_as_it_is, open_database, open_for_tool, sqlite_uri
from kortbord.store.errors import BadDatabase
from kortbord.tables import keys, showing
from tests.store import released
from tests.store.saving import opened, played_out, record_of, run_sql
from tests.store.serving import ask
from tests.tables.sitting import in_play, refused, seat_names


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    with store.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == str(schema.VERSION)
        assert compare_metadata(context, schema.metadata) == []


def holds(expected, found):
    """Later versions may show more."""
    if isinstance(expected, dict):
        return all(key in found and holds(value, found[key]) for key, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found) and all(map(holds, expected, found))
    return expected == found


@pytest.fixture
def open_fixture(where, open_store):
    def open_one(name, harm=""):
        expected = released.put(name, where, harm)
        return open_store(where), expected

    return open_one


def test_the_games_that_version_1_held_are_in_the_score_book(open_fixture):
    store, tables = open_fixture("schema-1-finished")
    for code, expected in tables.items():
        games = ask(store, "GET", f"/tables/{code}/games")["games"]
        assert [[one["number"], one["result"], one["replay"]] for one in games] == expected["games"]
        for game in games:
            assert game["names"] == expected["names"]
            if game["replay"]:
                record = ask(store, "GET", f"/games/{game['id']}/record")
                assert kortbord.replay(record).result.to_dict() == game["result"]
        if (table := store.load(code)).phase == "playing":
            assert len(played_out(store, table).room.sheet) == 4
    assert ask(store, "GET", "/book")["played"] == 6 + 1


def test_two_of_one_name_from_version_1_can_be_told_apart(open_fixture):
    store, tables = open_fixture(
        "schema-1-finished", r"UPDATE tables SET room = replace(room, '\u00c5se', 'Ola');"
    )
    assert ["Ola", "Ola 2"] in [[name.en for name in seat_names(store.load(code))] for code in tables]


def test_a_damaged_table_does_not_stop_the_migration_of_the_others(open_fixture):
    harm = "UPDATE tables SET room = '[' WHERE code = (SELECT min(code) FROM tables);"
    store, tables = open_fixture("schema-1-finished", harm)
    damaged, *others = sorted(tables)
    assert refused(store.load, damaged) == "table_damaged"
    assert all(store.load(code).room.finished for code in others)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_database_of_every_version_opens_and_its_games_go_on(version, open_fixture):
    store, tables = open_fixture(f"schema-{version}")
    for code, expected in tables.items():
        table = store.load(code)
        players = store.players.find([[by_device(keys.digest(expected["token"]))]])[0]
        state = showing.state(
            table, table.caller([one.id for one in players]), showing.public_part(table, set())
        )
        then = expected["state"]
        then["table"] = {
            part: then["table"][part] for part in ("game", "phase", "chosen_rules", "game_number")
        }
        then["you"] = {"seat": then["you"]["seat"]}
        assert holds(then, json.loads(json.dumps(state))), code
        if table.play:
            assert kortbord.replay(record_of(store, played_out(store, table))).result


def test_every_kind_of_fact_that_version_3_stored_still_counts(open_fixture):
    store, tables = open_fixture("schema-3")
    [expected] = [one for one in tables.values() if "record" in one]
    assert holds(expected["record"], ask(store, "GET", f"/players/{expected['player']}/record"))


def version_of(where):
    return open_as_it_is(where)[1]


@pytest.mark.parametrize(("name", "version"), [("schema-1", 1), ("family-7510220", 2)])
def test_no_tool_migrates_and_a_backup_keeps_its_databases_schema(name, version, where, tmp_path, open_store):
    tables, file = released.put(name, where), tmp_path / "backup.db"
    before = "://" in where or Path(where).read_bytes()
    with pytest.raises(BadDatabase, match="Start the server first"):
        open_for_tool(where)
    assert backup.back_up(where, file) == len(tables)
    with pytest.raises(BadDatabase, match="--replace"):
        backup.restore(file, where)
    assert (version_of(where), version_of(file)) == (version, version)
    assert before == ("://" in where or Path(where).read_bytes())
    assert backup.restore(file, where, replace=True) == len(tables)
    assert (version_of(where), version_of(file)) == (schema.VERSION, version)


def test_a_starting_server_keeps_a_copy_of_the_file_that_it_migrates(tmp_path, open_store, monkeypatch):
    file, copy = tmp_path / "kortbord.db", tmp_path / "kortbord-schema-2-2.db"
    released.put("family-7510220", file)
    (tmp_path / "kortbord-schema-2.db").write_text("from another day")
    rows = run_sql(open_as_it_is(file)[0], "SELECT * FROM games")
    with monkeypatch.context() as failing:
        failing.setattr("kortbord.app.upgrading.upgrade", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            open_database(file)
    assert (version_of(file), copy.exists()) == (2, False)
    for _ in range(2):
        open_store(file)
    assert run_sql(open_as_it_is(copy)[0], "SELECT * FROM games") == rows
    assert (copy.stat().st_mode & 0o077, len(list(tmp_path.glob("*.db")))) == (0, 3)


def test_postgresql_is_not_migrated_under_a_running_server_nor_cut_off_while_it_works(
    postgres, open_store, monkeypatch
):
    released.put("family-7510220", where := postgres.new_database())
    with psycopg.connect(where) as old_server:
        old_server.execute("SELECT pg_advisory_lock_shared(%s)", [migrations.SERVER_LOCK])
        with pytest.raises(BadDatabase, match="is running"):
            open_database(where)
        old_server.execute("SELECT pg_advisory_unlock_all()")
    assert version_of(where) == 2

    def noting_the_timeout(connection, to, run=migrations.run):
        timeouts.append(connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout").scalar())
        run(connection, to)

    timeouts = []
    monkeypatch.setattr(migrations, "run", noting_the_timeout)
    afterwards = run_sql(open_store(where).engine, "SHOW idle_in_transaction_session_timeout")
    assert (timeouts, afterwards) == (["0"], [("5s",)])


def test_a_newer_database_is_refused_untouched(store, where):
    opened(store, in_play())
    run_sql(store.engine, "UPDATE alembic_version SET version_num = :next", next=str(schema.VERSION + 1))

    def contents():
        rows = [
            run_sql(store.engine, f"SELECT * FROM {name}")
            for name in ("tables", "entries", "alembic_version")
        ]
        store.engine.dispose()
        return rows, "://" in where or Path(where).read_bytes()

    before = contents()
    with pytest.raises(BadDatabase, match="newer Kortbord"):
        open_database(where)
    assert contents() == before


def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    (tmp_path / "letter.txt").write_text("Dear Åse, " * 50, encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name, cause in [
        ("recipes.db", "another program"),
        ("letter.txt", "not a database"),
        ("", "a folder"),
    ]:
        with pytest.raises(BadDatabase, match=cause):
            open_database(tmp_path / name)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_servers_that_start_together_on_postgresql_migrate_once(postgres, open_store):
    with ThreadPoolExecutor(3) as threads:
        stores = list(threads.map(open_store, [postgres.new_database()] * 3))
    assert run_sql(stores[0].engine, "SELECT * FROM alembic_version") == [(str(schema.VERSION),)]


def test_a_path_may_hold_anything_and_a_password_is_never_shown(tmp_path, open_store):
    odd = tmp_path / "på hytta #1 100%" / "spill.db"
    table = opened(open_store(odd), in_play())
    assert backup.back_up(f"sqlite:///{odd}", tmp_path / "copy.db") == 1
    assert open_store(tmp_path / "copy.db").load(table.code).seq == 1
    assert "hemmelig" not in describe(locate("postgres://ola:hemmelig@127.0.0.1/kort?password=hemmelig"))


def test_a_windows_path_becomes_an_address_with_no_host():
    assert sqlite_uri(PureWindowsPath(r"C:\Åse\a b.db")) == "file:///C:/%C3%85se/a%20b.db?mode=rw"
    assert sqlite_uri(PureWindowsPath(r"\\nas\home\k.db")) == "file:////nas/home/k.db?mode=rw"
