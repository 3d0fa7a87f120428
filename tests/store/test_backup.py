import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortbord.store import backup
from kortbord.store.errors import BadDatabase
from kortbord.tables import playing
from tests.store.saving import opened, run_sql, same, saved
from tests.support.server import wait_for
from tests.tables.sitting import in_play, refused, step


def test_a_backup_taken_while_a_game_runs_restores_one_true_moment_of_it(store, where, tmp_path):
    moments, stop = [opened(store, in_play())], threading.Event()

    def keep_playing():
        while not stop.wait(0.001):
            last = moments[-1]
            following = (
                step(last) if last.phase == "playing" else playing.next_game(last, last.room.game_number)
            )
            moments.append(saved(store, last, following))

    with ThreadPoolExecutor(1) as thread:
        playing_on = thread.submit(keep_playing)
        try:
            wait_for(lambda: len(moments) > 10)
            assert backup.back_up(where, tmp_path / "backup.db") == 1
            taken_by = len(moments)
            wait_for(lambda: len(moments) > taken_by + 2)
        finally:
            stop.set()
        playing_on.result()

    assert backup.restore(tmp_path / "backup.db", where, replace=True) == 1
    restored = store.load(moments[0].code)
    assert any(same(restored, moment) for moment in moments[10 : taken_by + 1])
    assert run_sql(store.engine, "SELECT max(seq) FROM entries") == [(restored.seq,)]


def test_neither_backup_nor_restore_overwrites_unasked(store, where, open_store, tmp_path):
    file = tmp_path / "backup.db"
    backup.back_up(where, file)
    table, empty = opened(store, in_play()), file.read_bytes()
    with pytest.raises(BadDatabase, match="already exists"):
        backup.back_up(where, file)
    with pytest.raises(BadDatabase, match="--replace"):
        backup.restore(file, where)
    assert same(store.load(table.code), table)
    backup.restore(file, where, replace=True)
    assert refused(store.load, table.code) == "no_table"
    assert file.read_bytes() == empty
    if "://" not in where:
        assert same(open_store(tmp_path / "tables-replaced.db").load(table.code), table)


def test_a_broken_backup_is_refused_before_anything_is_replaced(store, where, tmp_path):
    table, file = opened(store, in_play()), tmp_path / "backup.db"
    backup.back_up(where, file)
    for broken in (b"", b"not a backup" * 100, file.read_bytes()[:5000]):
        file.write_bytes(broken)
        with pytest.raises(BadDatabase, match=r"backup\.db"):
            backup.restore(file, where, replace=True)
    assert same(store.load(table.code), table)
