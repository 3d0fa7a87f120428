"""One suite for both databases."""

import queue
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import pytest
import sqlalchemy as sa

import kortbord
from kortbord.app import stored
from kortbord.app.errors import Damaged
from kortbord.store import schema, upkeep
from kortbord.store.database import open_for_tool
from kortbord.tables import playing
from tests.store.saving import games_of, opened, played_out, record_of, run_sql, same, save, saved
from tests.store.serving import ask
from tests.tables.sitting import after, in_lesson, in_lobby, in_play, refused, step, undone


def test_a_game_with_reshuffles_comes_back_whole_and_from_any_earlier_moment(store):
    tables = [opened(store, in_play(bots=(None,) * 4))]
    while len(tables[-1].play.game.shuffler.outcomes) < 2:
        assert len(tables) < 5000
        tables.append(saved(store, tables[-1], step(tables[-1])))
    last = tables[-1]
    assert same(store.load(last.code), last)
    earlier = [tables[0], tables[-2], last]
    for known in earlier:
        found, nothing = store.read([(last.code, known.seq), ("BBBBBB", 0)])
        assert same(stored.read_table(last.code, found, known), last)
        assert (len(found.entries), nothing) == (last.seq - known.seq, None)


def test_what_can_be_undone_outlasts_a_restart(store):
    table = opened(store, in_lesson("skipbo"))
    for move in ("h1-b1", "h2-b1"):
        table = saved(store, table, after(table, move))
    table = saved(store, table, undone(table, "Åse"))
    assert undone(store.load(table.code), "Åse").play.game.moves == []


def test_an_unknown_code_is_no_table_and_a_taken_one_is_not_overwritten(store):
    table = opened(store, in_play())
    assert not save(store, None, replace(in_lobby(), code=table.code))
    assert same(store.load(table.code), table)
    assert refused(store.load, "BBBBBB") == "no_table"


def test_of_many_writers_after_the_same_revision_exactly_one_wins(open_store, where):
    stores = [open_store(where) for _ in range(4)]
    table = opened(stores[0], in_play())
    rivals = [after(table, move) for move in table.play.game.legal_moves()[:4]]
    with ThreadPoolExecutor(4) as threads:
        won = list(threads.map(lambda store, rival: save(store, table, rival), stores, rivals))
    assert sorted(won) == [False, False, False, True]
    assert same(stores[0].load(table.code), rivals[won.index(True)])


def test_a_loser_and_a_damaged_table_do_not_spoil_the_commit_they_share(store):
    good, beaten, damaged = (opened(store, in_play()) for _ in range(3))
    saved(store, beaten, step(beaten))
    run_sql(store.engine, "INSERT INTO entries VALUES (:code, 2, 'stray')", code=damaged.code)
    outcomes = store.write([stored.change(table, step(table), 0) for table in (damaged, good, beaten)])
    assert isinstance(outcomes[0], Damaged)
    assert outcomes[1:] == [True, False]
    assert store.revisions([good.code, damaged.code, "BBBBBB"]) == {
        good.code: good.rev + 1,
        damaged.code: damaged.rev,
    }


def test_each_kind_of_damage_is_named_as_one_tables_and_quotes_no_data(store, caplog):
    whole = opened(store, in_play())
    for harm in [
        "UPDATE tables SET room = '{\"game\": ' WHERE code = :code",
        "UPDATE tables SET room = replace(room, 'skittunnan', 'chess') WHERE code = :code",
        "UPDATE tables SET seq = 9 WHERE code = :code",
        "UPDATE entries SET data = 'SECRET' WHERE code = :code AND seq = 2",
        'UPDATE entries SET data = \'{"move": "SECRET"}\' WHERE code = :code AND seq = 2',
        "DELETE FROM entries WHERE code = :code AND seq = 2",
        "DELETE FROM entries WHERE code = :code",
    ]:
        table = opened(store, in_play("skittunnan"))
        for _ in range(2):
            table = saved(store, table, step(table))
        run_sql(store.engine, harm, code=table.code)
        assert refused(store.load, table.code) == "table_damaged", harm
    assert same(store.load(whole.code), whole)
    assert "is damaged" in caplog.text
    assert "SECRET" not in caplog.text
    listed = upkeep.list_tables(store.sql, with_finished=True, most=99)
    assert (len(listed), sum(one.room is None for one in listed)) == (8, 1)


def test_every_finished_game_goes_in_the_book_and_leaves_the_entries_that_a_move_reads(store):
    table = opened(store, in_play(bots=(None, "easy"), rules={"stock": 2}))
    for number in (1, 2, 3):
        over = played_out(store, table)
        table = saved(store, over, playing.next_game(over, number, seed=number))
        record = record_of(store, store.load(table.code))
        assert kortbord.replay(record).position() == over.play.game.position()
    assert (record["names"], record["bots"]) == (["Åse", ""], [None, "easy"])
    assert run_sql(store.engine, "SELECT min(seq) FROM entries") == [(over.room.deal_seq,)]
    assert [game.number for game in games_of(store, table.code)] == [1, 2, 3]


def test_a_matchs_storage_grows_with_its_games_and_not_with_their_square(open_store, tmp_path):
    store = open_store(tmp_path / "tables.db")
    table = opened(store, in_play(rules={"stock": 1}, match={"target": 10_000}))
    for number in range(1, 13):
        over = played_out(store, table)
        table = saved(store, over, playing.next_game(over, number, seed=1))
    sizes = run_sql(store.engine, "SELECT length(body) + length(detail) FROM facts ORDER BY number")
    assert (len(table.room.sheet), len(sizes)) == (12, 12)
    assert sizes[11][0] < sizes[1][0] + 20  # the same deal and moves


def test_bots_turns_can_be_found_by_any_process(store):
    opened(store, in_play())
    table = opened(store, in_play(bots=("easy", None)))
    assert (store.waiting_bots(0), store.waiting_bots(600)) == ([table.code], [])
    run_sql(store.engine, "UPDATE tables SET bot_since = bot_since + 3600")  # the clock was set back
    assert store.waiting_bots(600) == [table.code]
    saved(store, table, after(table, table.play.game.legal_moves()[-1]))
    assert store.waiting_bots(0) == []


@pytest.mark.parametrize("encoding", [None, "SQL_ASCII", "LATIN1"])
def test_any_name_is_stored_as_text_in_any_encoding_and_a_secret_only_as_a_digest(
    open_store, postgres, tmp_path, encoding
):
    store = open_store(postgres.new_database(encoding) if encoding else tmp_path / "tables.db")
    name, code = "'); DROP TABLE tables; -- %s :x Åse 🦊", opened(store, in_lobby(people=0)).code
    token = ask(store, "POST", f"/tables/{code}/join", name=name)["token"]
    assert (
        ask(store, "GET", "/me", token)["players"][0]["name"] == store.load(code).room.seats[0].names == name
    )
    assert token not in str(
        [run_sql(store.engine, f"SELECT * FROM {table}") for table in schema.metadata.tables]
    )


def test_sqlite_has_one_writer_at_a_time_and_a_tool_makes_no_checkpoints(open_store, tmp_path):
    store, steps = open_store(tmp_path / "tables.db"), queue.SimpleQueue()
    with ThreadPoolExecutor(1) as thread, store.sql.writing():
        sa.event.listen(store.engine, "begin", lambda _: steps.put("retention began"))
        sweep = thread.submit(upkeep.Retention(store.sql).sweep, {})
        assert not wait([sweep], timeout=0.2).done
        assert steps.empty()
    assert (sweep.result(), steps.empty()) == (0, False)
    assert run_sql(open_for_tool(tmp_path / "tables.db"), "PRAGMA wal_autocheckpoint") == [(0,)]


def test_a_plain_copy_of_a_resting_file_has_the_latest_move(open_store, tmp_path, monkeypatch):
    monkeypatch.setattr("kortbord.store.transactions._RESTING_SECONDS", -1)
    store = open_store(tmp_path / "tables.db")
    table = opened(store, in_play())
    store.sql.checkpoint_if_resting()
    assert same(open_store(shutil.copy(tmp_path / "tables.db", tmp_path / "copy.db")).load(table.code), table)


def test_sqlite_commits_reach_the_disk(open_store, tmp_path):
    engine = open_store(tmp_path / "tables.db").engine
    pragmas = [
        run_sql(engine, f"PRAGMA {name}")[0][0] for name in ("journal_mode", "synchronous", "fullfsync")
    ]
    assert pragmas == ["wal", 2, 1]


def test_postgresql_tells_the_other_processes_of_what_was_stored_and_nothing_else(open_store, postgres):
    where, heard, stop = postgres.new_database(), queue.SimpleQueue(), threading.Event()
    writer, hearer = open_store(where), open_store(where)
    listener = threading.Thread(target=hearer.channel.listen, args=(heard.put, heard.put, stop))
    listener.start()
    try:
        assert heard.get(timeout=60) is True
        table = opened(writer, in_play())
        saved(hearer, table, step(table))
        assert not save(writer, table, step(table))
        crowd = [["here", table.code, person] for person in range(1000)]
        writer.channel.send(crowd)
        messages = []
        while len(messages) < 1001:
            messages += heard.get(timeout=60)
        assert messages == [["changed", table.code, table.rev], *crowd]
    finally:
        stop.set()
        listener.join()


def test_a_connection_that_postgresql_dropped_while_it_rested_is_replaced_unnoticed(
    open_store, postgres, monkeypatch
):
    monkeypatch.setattr("kortbord.store.database._RESTED_SECONDS", 0)
    store = open_store(postgres.new_database())
    assert store.revisions(["BCDFGH"]) == {}
    postgres.stop()
    postgres.start()
    assert store.revisions(["BCDFGH"]) == {}
