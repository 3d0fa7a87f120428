"""Backups. One is a SQLite file whichever database it came from, so it also moves tables between the two.

It has the schema of its database, so the release that wrote that can restore it too.
"""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kortbord.app import checking, stored
from kortbord.app.errors import Damaged
from kortbord.store import database, migrations, schema, upkeep
from kortbord.store.database import describe, explained, faults
from kortbord.store.errors import BadDatabase, Corrupt
from kortbord.store.tables import Store
from kortbord.store.transactions import Transactions
from kortbord.tables import keys

_ROWS_AT_A_TIME = 1000
_MOST_NAMED = 50


def back_up(where: str | Path | None, file: Path) -> int:
    """Copies the database as it stands at one moment, while games go on. Returns the number of tables."""
    source, version = database.open_as_it_is(where)
    if file.exists():
        raise BadDatabase(f"{file} already exists. Name a new file.")
    if not file.parent.is_dir():
        raise BadDatabase(f"There is no folder {file.parent}.")
    # It gets its name only when it is whole.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder, explained("The backup failed"):
        partial, checked = Path(folder, "backup.db"), Path(folder, "checked.db")
        damaged = _copy_to_file(source, version, partial)
        with _opened(partial, checked if version < schema.VERSION else None) as store:
            count = upkeep.count(store.sql)[0]
            damaged |= set(_damaged(store))
        partial.replace(file)
    if damaged:  # so that a nightly job keeps the older backups, which may have them whole
        raise BadDatabase(f"{file} has all that is whole, but these are damaged: {_listed(damaged)}.")
    return count


def restore(file: Path, where: str | None, *, replace: bool = False) -> int:
    """Fills a database from a backup of this or an earlier version, all or nothing."""
    if not file.is_file():
        raise BadDatabase(f"There is no backup at {file}.")
    source, version = database.open_as_it_is(file)
    if not version:
        raise BadDatabase(f"{file} is empty.")
    with (
        tempfile.TemporaryDirectory() as folder,
        explained("The restore failed"),
        database.only_server(where),
    ):
        scratch = Path(folder, "backup.db")  # a migration must not change the backup itself
        lost = _copy_to_file(source, version, scratch)
        if lost and replace:
            raise BadDatabase(f"{file} is damaged, so nothing was replaced. Restore it to a new --db.")
        with _opened(scratch, Path(folder, "upgraded.db") if version < schema.VERSION else None) as store:
            _fill(store.engine, where, replace)
            count = upkeep.count(store.sql)[0]
    if lost:
        raise BadDatabase(f"All that is whole was restored, but these are damaged: {_listed(lost)}.")
    return count


def _listed(damaged: set[str]) -> str:
    more = f" and {len(damaged) - _MOST_NAMED} more" if len(damaged) > _MOST_NAMED else ""
    return ", ".join(sorted(damaged)[:_MOST_NAMED]) + more


@contextmanager
def _opened(file: Path, upgraded: Path | None) -> Iterator[Store]:
    """The file, or a copy of it in today's schema."""
    engine = database.connect(database.locate(file))
    if upgraded:
        database.copy_file(engine, upgraded)
        engine = database.connect(database.locate(upgraded))
        with engine.connect() as connection:
            migrations.upgrade(connection, str(file))
    logging.disable(logging.ERROR)  # what is damaged is named once, at the end
    try:
        yield Store(engine)
    finally:
        logging.disable(logging.NOTSET)
        engine.dispose()


def _fill(source: sa.Engine, where: str | None, replace: bool) -> None:
    database.make_file(where)
    target, version = database.open_as_it_is(where)
    label = describe(target.url)
    try:
        with target.connect() as connection:
            has_data = _has_data(connection, version)
        if has_data and not replace:
            raise BadDatabase(
                f"{label} already has tables or players. Restore to a new --db, or stop the server and add "
                "--replace to put the backup in their place."
            )
        keeping = database.keeping_copy(target, "replaced") if has_data else nullcontext()
        with keeping, source.connect() as old, target.connect() as new:
            migrations.begin_alone(new)
            migrations.require_no_server(new, label)
            for name in {*schema.metadata.tables, "games"} & set(sa.inspect(new).get_table_names()):
                new.execute(sa.table(name).delete())
            migrations.run(new, schema.VERSION)
            _copy_rows(old, new)
            new.commit()
    finally:
        target.dispose()


def _has_data(connection: sa.Connection, version: int) -> bool:
    held = [schema.tables.c.code] * (version > 0) + [schema.players.c.id] * (version > 2)
    return any(connection.execute(sa.select(key).limit(1)).first() for key in held)


def _copy_to_file(source: sa.Engine, version: int, file: Path) -> set[str]:
    """Row by row, since a broken page would be copied unnoticed. It names what could not be read."""
    database.make_file(file)
    target = database.connect(database.locate(file))
    try:
        with source.connect() as old, target.connect() as new:
            migrations.upgrade(new, str(file), version or schema.VERSION)
            if source.dialect.name == "sqlite":
                old.exec_driver_sql("BEGIN")
            else:
                migrations.take_time(old.execution_options(isolation_level="REPEATABLE READ"))
            lost = _copy_rows(old, new) if version else set()
            new.commit()
            return lost
    finally:
        source.dispose()
        target.dispose()


def _copy_rows(old: sa.Connection, new: sa.Connection) -> set[str]:
    lost: set[str] = set()
    for table in _tables_of(old if old.dialect.name == "sqlite" else new):
        try:
            with faults():
                new.execute(table.delete())
                rows = old.execute(sa.select(table).execution_options(yield_per=_ROWS_AT_A_TIME))
                for some in rows.mappings().partitions():
                    new.execute(table.insert(), [dict(row) for row in some])
        except (Corrupt, IntegrityError):
            new.execute(table.delete())
            lost |= _salvage(table, old, new)
    return lost


def _tables_of(connection: sa.Connection) -> list[sa.Table]:
    """Those of any version, with the types that put up with damage."""
    found = sa.MetaData()
    types = {str: schema.Text, float: schema.Seconds, int: schema.Count}
    found.reflect(connection, only=lambda name, _: name in {*schema.metadata.tables, "games"})
    for column in (column for table in found.tables.values() for column in table.columns):
        column.type = types[column.type.python_type]()
    return found.sorted_tables


def _salvage(table: sa.Table, old: sa.Connection, new: sa.Connection) -> set[str]:
    """Asks for the rows of one table or player at a time, by names that SQLite keeps on other pages."""
    key: sa.Column[Any] = next(table.c[name] for name in ("code", "id", "number") if name in table.c)
    names = sa.select(schema.tables.c.code if table.name == "entries" else key).distinct()
    lost = set()
    for name in old.scalars(names).all():
        try:
            with faults():
                for row in old.execute(sa.select(table).where(key == name)).mappings().all():
                    new.execute(table.insert(), dict(row))
        except (Corrupt, IntegrityError):
            lost.add(f"table {name}" if key.name == "code" else f"{name} in {table.name}")
    return lost


def _damaged(store: Store) -> Iterator[str]:
    """Reads everything as a server would, and replays every game."""
    for code in _all(store.sql, schema.tables.c.code):
        try:
            store.load(code)
        except ValueError:
            yield f"table {code}"
    for player in store.players.all():
        try:
            stored.read_player(player)
        except Damaged:
            yield f"player {player.id}"
    for id in _all(store.sql, schema.facts.c.id):
        if not _is_whole(store, id):
            about = sa.select(schema.fact_index.c.about).join(
                schema.facts,
                (schema.facts.c.number == schema.fact_index.c.number) & (schema.facts.c.id == id),
            )
            with store.sql.reading() as connection:
                codes = [name for name in connection.scalars(about) if len(name) == keys.CODE_LENGTH]
            yield f"a finished game of table {codes[0]}" if codes else f"result {id}"


def _all(sql: Transactions, key: sa.Column[str]) -> list[str]:
    with sql.reading() as connection:
        return list(connection.scalars(sa.select(key)))


def _is_whole(store: Store, id: str) -> bool:
    with suppress(Damaged):
        if fact := store.facts.get(id):
            checking.check_fact(fact)
            return True
    return False
