"""Listing what is stored, and throwing away what has been kept long enough."""

import time
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from kortbord.app.stored import read_room
from kortbord.store.schema import (
    entries,
    fact_index,
    facts,
    player_index,
    players,
    running_time,
    seats,
    tables,
)
from kortbord.store.transactions import Transactions
from kortbord.tables.room import Room
from kortbord.tables.table import Status

DAY = 24 * 60 * 60
_STAMPS_A_SWEEP = 50_000
_STAMPS_A_COMMIT = 500
_ROWS_A_SWEEP = 200
_ROWS_A_COMMIT = 20  # few, so that no move waits long behind the sweep
_GAP_SECONDS = 0.01  # the lock for writing has no queue


class Listed(NamedTuple):
    code: str
    status: str
    changed_at: float
    room: Room | None
    """`None` if it is damaged."""


def list_tables(sql: Transactions, *, with_finished: bool, most: int) -> list[Listed]:
    """The latest first."""
    query = sa.select(tables.c.code, tables.c.status, tables.c.changed_at, tables.c.room)
    if not with_finished:
        query = query.where(tables.c.status != "finished")
    query = query.order_by(tables.c.changed_at.desc()).limit(most)
    rows = sorted(sql.rows(query, tables.c.code, sa.select(tables.c.code)), key=lambda row: -row.changed_at)
    return [Listed(code, status, at, _room_if_whole(room)) for code, status, at, room in rows[:most]]


def _room_if_whole(text: str) -> Room | None:
    try:
        room = read_room(text)
        room.occupants()
    except (ValueError, LookupError):
        return None
    return room


def count(sql: Transactions) -> tuple[int, int]:
    """The tables, and the players."""
    with sql.reading() as connection:
        counts = (sa.select(sa.func.count()).select_from(one).scalar_subquery() for one in (tables, players))
        found = connection.execute(sa.select(*counts)).one()
    return found[0], found[1]


class Retention:
    """Ages rows by the time that servers have run, so that no wrong date can make one look old."""

    def __init__(self, sql: Transactions) -> None:
        self._sql = sql
        self._offset: float | None = None
        """The running time, less this process's monotonic clock."""

    def sweep(self, days: Mapping[Status, float]) -> int:
        """Deletes some of the tables that have been still for longer than their `days`; 0 is for ever.

        A player who sits nowhere and has no result is kept as long as an unused table.
        """
        now = self._advance()
        limits = {status: now - kept * DAY for status, kept in days.items() if kept}
        old_tables = (
            (tables.c.status == one) & (tables.c.idle_since < since) for one, since in limits.items()
        )
        unused_players = sa.and_(
            players.c.idle_since < limits.get("unused", -1),
            ~sa.exists().where(seats.c.player == players.c.id),
            ~sa.exists().where(fact_index.c.about == players.c.id),
        )
        for key in (tables.c.code, players.c.id):
            self._stamp(key, now)
        deleted = self._delete(tables.c.code, sa.or_(sa.false(), *old_tables))
        return deleted + self._delete(players.c.id, unused_players)

    def _advance(self) -> float:
        """Several processes each keep their own count, and the highest is stored: none adds to another's."""
        with self._sql.writing() as connection:
            if self._offset is None:
                self._offset = connection.execute(sa.select(running_time)).scalar_one() - time.monotonic()
            now = self._offset + time.monotonic()
            connection.execute(running_time.update().where(running_time.c.seconds < now).values(seconds=now))
        return now

    def _stamp(self, key: sa.Column[str], now: float) -> None:
        """Starts the count for rows that changed since the last sweep. Any left over wait for the next."""
        for some in self._pick(key, key.table.c.idle_since.is_(None), _STAMPS_A_SWEEP, _STAMPS_A_COMMIT):
            with self._sql.writing() as connection:
                connection.execute(key.table.update().where(key.in_(some)).values(idle_since=now))
            time.sleep(_GAP_SECONDS)

    def _delete(self, key: sa.Column[str], too_old: sa.ColumnElement[bool]) -> int:
        deleted = 0
        for some in self._pick(key, too_old, _ROWS_A_SWEEP, _ROWS_A_COMMIT):
            with self._sql.writing() as connection:
                # The age is asked again: somebody may have come back since the row was picked.
                gone = connection.scalars(
                    key.table.delete().where(too_old, key.in_(some)).returning(key)
                ).all()
                games = sa.select(fact_index.c.number).where(fact_index.c.about.in_(gone))
                connection.execute(facts.delete().where(facts.c.number.in_(games)))
                connection.execute(fact_index.delete().where(fact_index.c.number.in_(games)))
                for part in (entries.c.code, seats.c.code, player_index.c.id):
                    connection.execute(part.table.delete().where(part.in_(gone)))
            deleted += len(gone)
            time.sleep(_GAP_SECONDS)
        return deleted

    def _pick(
        self, key: sa.Column[str], which: sa.ColumnElement[bool], most: int, step: int
    ) -> list[list[str]]:
        rows = self._sql.rows(sa.select(key).where(which).limit(most), key, sa.select(key))
        return [[row[0] for row in rows[start : start + step]] for start in range(0, len(rows), step)]
