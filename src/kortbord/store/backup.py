"""Backups. One is a SQLite file whichever database it came from, so it also moves tables between the two.

It has the schema of its database, so the release that wrote that can restore it too.
"""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import sqlalchemy as sa

from kortbord.app import checking, stored
from kortbord.app.errors import Damaged
from kortbord.app.host import Fact
from kortbord.store import database, migrations, schema, upkeep
from kortbord.store.copying import copy_rows, tables_of
from kortbord.store.database import describe, explained, faults
from kortbord.store.errors import BadDatabase, Corrupt
from kortbord.store.schema import fact_index, facts
from kortbord.store.tables import Store
from kortbord.tables import keys

_MOST_NAMED = 50
# A backup has these rows whole, even where they were damaged.
_RECOUNT = (
    "REPLACE INTO last_fact (rowid, number) SELECT 1, coalesce(max(number), 0) FROM "
    "(SELECT number FROM facts UNION SELECT number FROM fact_index)",
    "INSERT OR IGNORE INTO running_time (rowid, seconds) VALUES (1, 0)",
)


def back_up(where: str | Path | None, file: Path) -> int:
    """Copies the database as it stands at one moment, while games go on. Returns the number of tables."""
    if file.exists():
        raise BadDatabase(f"{file} already exists. Name a new file.")
    if not file.parent.is_dir():
        raise BadDatabase(f"There is no folder {file.parent}.")
    # It gets its name only when it is whole.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder, explained("The backup failed"):
        damaged = _copy_to_file(where, partial := Path(folder, "backup.db"))
        with _upgraded(Path(shutil.copy(partial, Path(folder, "checked.db")))) as store:
            count = upkeep.count(store.sql)[0]
            damaged.update(_damaged(store))
        partial.replace(file)
    if damaged:  # so that a nightly job keeps the older backups, which may have them whole
        raise BadDatabase(f"{file} has all that is whole, but these are damaged: {_listed(damaged)}.")
    return count


def restore(file: Path, where: str | None, *, replace: bool = False) -> int:
    """Fills a database from a backup of this or an earlier version, all or nothing."""
    if not (file.is_file() and database.open_as_it_is(file)[1]):
        raise BadDatabase(f"There is no backup at {file}.")
    with (
        tempfile.TemporaryDirectory() as folder,
        explained("The restore failed"),
        database.only_server(where),
    ):
        lost = _copy_to_file(file, scratch := Path(folder, "backup.db"))
        if lost and replace:
            raise BadDatabase(f"{file} is damaged, so nothing was replaced. Restore it to a new --db.")
        with _upgraded(scratch) as store:
            _fill(store.engine, where, replace)
            count = upkeep.count(store.sql)[0]
    if lost:
        raise BadDatabase(f"All that is whole was restored, but these are damaged: {_listed(lost)}.")
    return count


def _listed(damaged: set[str]) -> str:
    more = f" and {len(damaged) - _MOST_NAMED} more" if len(damaged) > _MOST_NAMED else ""
    return ", ".join(sorted(damaged)[:_MOST_NAMED]) + more


@contextmanager
def _upgraded(scratch: Path) -> Iterator[Store]:
    with _connected(scratch) as (connection, _):
        migrations.upgrade(connection, str(scratch))
        for statement in _RECOUNT:
            connection.exec_driver_sql(statement)
        connection.commit()
        logging.disable(logging.ERROR)  # what is damaged is named once, at the end
        try:
            yield Store(connection.engine)
        finally:
            logging.disable(logging.NOTSET)


@contextmanager
def _connected(where: str | Path | None) -> Iterator[tuple[sa.Connection, int]]:
    engine, version = database.open_as_it_is(where)
    try:
        with engine.connect() as connection:
            yield connection, version
    finally:
        engine.dispose()


def _copy_to_file(where: str | Path | None, file: Path) -> set[str]:
    """Row by row, since a broken page would be copied unnoticed. It names what could not be read."""
    database.make_file(file)
    with _connected(where) as (old, version), _connected(file) as (new, _):
        migrations.upgrade(new, str(file), version or schema.VERSION)
        if old.dialect.name == "sqlite":
            old.exec_driver_sql("BEGIN")
        else:
            migrations.take_time(old.execution_options(isolation_level="REPEATABLE READ"))
        lost = copy_rows(old, new) if version else set()
        new.commit()
        return lost if lost or _has_whole_pages(old) else {"the file's own index"}


def _has_whole_pages(connection: sa.Connection) -> bool:
    with suppress(Corrupt), faults():
        is_file = connection.dialect.name == "sqlite"
        return not is_file or connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
    return False


def _fill(source: sa.Engine, where: str | None, replace: bool) -> None:
    database.make_file(where)
    with _connected(where) as (new, version):
        label, held = describe(new.engine.url), tables_of(new)
        in_use = (new.scalar(sa.select(one).limit(1)) for one in held if one.name in ("tables", "players"))
        if not replace and any(in_use):
            raise BadDatabase(
                f"{label} already has tables or players. Restore to a new --db, or stop the server and add "
                "--replace to put the backup in their place."
            )
        if new.dialect.name == "sqlite":  # page by page, which also works where the old ones are broken
            with database.keeping_copy(new.engine, "replaced") if version and replace else nullcontext():
                return database.copy_pages(Path(describe(source.url)), Path(label))
        migrations.begin_alone(new)
        migrations.require_no_server(new, label)
        for table in held:
            new.execute(table.delete())
        migrations.run(new, schema.VERSION)
        with source.connect() as old:
            copy_rows(old, new)
        return new.commit()


def _damaged(store: Store) -> Iterator[str]:
    """Reads everything as a server would, and replays every game."""
    with store.sql.reading() as connection:
        for code in connection.scalars(sa.select(schema.tables.c.code)):
            try:
                store.load(code)
            except ValueError:
                yield f"table {code}"
        for player in store.players.all():
            try:
                stored.read_player(player)
            except Damaged:
                yield f"player {player.id}"
        for number, id, kind, at, body, detail in connection.execute(sa.select(facts)):
            if not checking.is_whole(Fact(id, kind, at, (), body, detail)):
                about = connection.scalars(sa.select(fact_index.c.about).where(fact_index.c.number == number))
                codes = [name for name in about if len(name) == keys.CODE_LENGTH]
                yield f"a finished game of table {codes[0]}" if codes else f"result {id}"
