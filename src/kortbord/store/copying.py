"""Copying the rows of any schema between databases, with as little loss as damage allows."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kortbord.store import schema
from kortbord.store.database import faults
from kortbord.store.errors import Corrupt

_ROWS_AT_A_TIME = 1000
_TYPES: dict[type, Any] = {str: schema.Text, float: schema.Seconds, int: schema.Count}


def tables_of(connection: sa.Connection) -> list[sa.Table]:
    """Kortbord's own, as they are in that database."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in {*schema.metadata.tables, "games"})
    for column in (column for table in found.tables.values() for column in table.columns):
        column.type = _TYPES[column.type.python_type]()
    return found.sorted_tables


def copy_rows(old: sa.Connection, new: sa.Connection) -> set[str]:
    """Both have the same schema. It names what could not be read."""
    lost = set()
    for table in tables_of(new):
        key = next((table.c[name] for name in ("code", "id", "number") if name in table.c), table.c[0])
        if _copy(old, new, table, sa.true()):
            continue
        # Then for one table or player at a time, by names that SQLite keeps on other pages.
        lost.add(f"part of {table.name}")
        with suppress(Corrupt), faults():
            for name in old.scalars(
                sa.select(schema.tables.c.code if table.name == "entries" else key).distinct()
            ):
                if not _copy(old, new, table, key == name) and key.name == "code":
                    lost.add(f"table {name}")
    return lost


def _copy(old: sa.Connection, new: sa.Connection, table: sa.Table, which: sa.ColumnElement[Any]) -> bool:
    """All those rows, or none."""
    new.execute(table.delete().where(which))
    # A table that is all key is stored twice. The order picks one copy, and asking by name picks the other.
    query = sa.select(table).where(which).order_by(*table.c if len(table.primary_key) == len(table.c) else ())
    try:
        with faults():
            rows = old.execute(query.execution_options(yield_per=_ROWS_AT_A_TIME))
            for some in rows.mappings().partitions():
                new.execute(table.insert(), [dict(row) for row in some])
    except (Corrupt, IntegrityError):
        new.execute(table.delete().where(which))
        return False
    return True
