"""Listing what is stored, and throwing away what has been kept long enough."""

import time
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from kortbord.store.database import faults
from kortbord.store.schema import entries, tables
from kortbord.store.tables import read_room
from kortbord.tables.room import Room
from kortbord.tables.table import Status

DAY = 24 * 60 * 60
_TABLES_A_COMMIT = 20  # few, so that no move waits long behind the sweep


class Listed(NamedTuple):
    code: str
    status: str
    changed_at: float
    room: Room | None
    """`None` if it is damaged."""


def list_tables(engine: sa.Engine, *, with_finished: bool, most: int) -> list[Listed]:
    """The latest first."""
    query = sa.select(tables.c.code, tables.c.status, tables.c.changed_at, tables.c.room)
    if not with_finished:
        query = query.where(tables.c.status != "finished")
    with faults(), engine.connect() as connection:
        rows = connection.execute(query.order_by(tables.c.changed_at.desc()).limit(most)).all()
    return [Listed(code, status, changed_at, _room_if_whole(room)) for code, status, changed_at, room in rows]


def _room_if_whole(text: str) -> Room | None:
    try:
        return read_room(text)
    except ValueError:
        return None


def count_tables(engine: sa.Engine) -> int:
    with faults(), engine.connect() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(tables)) or 0


def expire(engine: sa.Engine, days: Mapping[Status, float], most: int) -> int:
    """Deletes up to `most` tables that have been still for longer than their `days`; 0 is for ever."""
    now = time.time()
    too_old = sa.or_(
        sa.false(),
        *(
            (tables.c.status == status) & (tables.c.changed_at < now - kept * DAY)
            for status, kept in days.items()
            if kept
        ),
    )
    deleted = 0
    with faults(), engine.connect() as connection:
        codes = connection.scalars(sa.select(tables.c.code).where(too_old).limit(most)).all()
        for start in range(0, len(codes), _TABLES_A_COMMIT):
            # The age is asked again: somebody may have come back to a table since it was picked.
            still_old = too_old & tables.c.code.in_(codes[start : start + _TABLES_A_COMMIT])
            gone = connection.scalars(tables.delete().where(still_old).returning(tables.c.code)).all()
            connection.execute(entries.delete().where(entries.c.code.in_(gone)))
            connection.commit()
            deleted += len(gone)
            time.sleep(0.01)  # SQLite's lock has no queue, so leave the writer a gap
    return deleted
