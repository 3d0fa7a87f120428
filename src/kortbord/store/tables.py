"""Reading and writing tables in SQL.

The database orders the changes: a write names the `rev` that it follows.
"""

import logging
import re
import time
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kortbord.app import stored
from kortbord.app.errors import Damaged
from kortbord.app.host import Listed, Stored, Write
from kortbord.core import Json
from kortbord.store import channel
from kortbord.store.errors import Corrupt, Overtaken
from kortbord.store.facts import Facts, add_facts
from kortbord.store.players import Players
from kortbord.store.schema import entries, seats, tables
from kortbord.store.transactions import Transactions, among
from kortbord.tables import refusals
from kortbord.tables.table import Table

log = logging.getLogger(__name__)
_CODES_A_QUERY = 500

# Built once: building a statement costs more than running it.
_HEADS = (
    sa.select(tables.c.code, tables.c.rev, tables.c.seq, tables.c.room, entries.c.data.label("last"))
    .outerjoin(entries, (entries.c.code == tables.c.code) & (entries.c.seq == tables.c.seq))
    .where(tables.c.code.in_(sa.bindparam("codes", expanding=True)))
)
_ENTRIES = (
    sa.select(entries.c.seq, entries.c.data)
    .where(entries.c.code == sa.bindparam("code"))
    .where(entries.c.seq.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(entries.c.seq)
)
# In one row: for each row that it fetches, a thread takes the interpreter away from the moves.
_REVISIONS = sa.func.aggregate_strings(tables.c.code + ":" + sa.cast(tables.c.rev, sa.Text), " ")
_UPDATE = (
    tables.update()
    .where(tables.c.code == sa.bindparam("of"), tables.c.rev == sa.bindparam("follows"))
    .values(
        room=sa.func.coalesce(sa.bindparam("new_room"), tables.c.room),
        status=sa.func.coalesce(sa.bindparam("new_status"), tables.c.status),
        idle_since=sa.null(),
    )
)
_OPEN = tables.insert()
_APPEND = entries.insert()
_SEAT = seats.insert()
_UNSEAT = seats.delete().where(seats.c.code == sa.bindparam("of"))
_FORGET = entries.delete().where(entries.c.code == sa.bindparam("of"), entries.c.seq < sa.bindparam("before"))


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine, self.sql = engine, Transactions(engine)
        self.players, self.facts = Players(self.sql), Facts(self.sql)
        self.channel = channel.Channel(engine) if engine.dialect.name == "postgresql" else None
        """How several processes hear of each other's changes. A SQLite file has one server."""

    def write(self, writes: Sequence[Write]) -> list[bool | Damaged]:
        """Stores changes to different tables with one commit. `False`: another change was there first."""
        try:
            with self.sql.writing() as connection:
                self._write(connection, writes)
        except (Overtaken, IntegrityError, Corrupt) as error:
            if len(writes) > 1:  # seldom, so that finding out whose it was may be slow
                return [outcome for write in writes for outcome in self.write([write])]
            code_is_taken = writes[0].follows is None and isinstance(error, IntegrityError)
            return [
                False if code_is_taken or isinstance(error, Overtaken) else _damaged(writes[0].code, error)
            ]
        return [True] * len(writes)

    def _write(self, connection: sa.Connection, writes: Sequence[Write]) -> None:
        """The same few statements for any number of changes."""
        # Every process locks rows in the same order, so no two wait for each other.
        writes = sorted(writes, key=lambda one: one.code)
        updates = [
            {
                "of": one.code,
                "follows": one.follows,
                "new_room": one.room,
                "new_status": one.status,
                **_head(one),
            }
            for one in writes
            if one.follows
        ]
        if updates and connection.execute(_UPDATE, updates).rowcount != len(updates):
            raise Overtaken
        new = [
            {"code": one.code, "room": one.room, "status": one.status, **_head(one)}
            for one in writes
            if not one.follows
        ]
        past = [{"of": one.code, "before": one.forget_before} for one in writes if one.forget_before]
        added = [{"code": one.code, "seq": one.seq, "data": one.entry} for one in writes if one.entry]
        emptied = [{"of": one.code} for one in writes if one.follows and one.players is not None]
        seated = [{"code": one.code, "player": player} for one in writes for player in one.players or ()]
        steps = (_OPEN, new), (_FORGET, past), (_APPEND, added), (_UNSEAT, emptied), (_SEAT, seated)
        for statement, rows in steps:
            if rows:
                connection.execute(statement, rows)
        add_facts(connection, [one.fact for one in writes if one.fact])
        if self.channel:
            self.channel.send([["changed", one.code, one.rev] for one in writes], connection)

    def read(self, wanted: Sequence[tuple[str, int]]) -> list[Stored | Damaged | None]:
        """For each code and `seq`, the table with its entries after that.

        One query serves all that are one move on.
        """
        try:
            with self.sql.reading() as connection:
                heads = {
                    head.code: head for head in connection.execute(_HEADS, {"codes": list(dict(wanted))})
                }
                return [
                    _stored(connection, heads[code], seq) if code in heads else None for code, seq in wanted
                ]
        except Corrupt as error:
            if len(wanted) > 1:
                return [outcome for one in wanted for outcome in self.read([one])]
            return [_damaged(wanted[0][0], error)]

    def latest(self, players: Sequence[str] | None, limit: int) -> list[Listed]:
        codes = sa.select(tables.c.code)
        query = sa.select(tables.c.code, tables.c.changed_at, tables.c.room)
        if players is not None:
            codes = sa.select(seats.c.code).where(among(seats.c.player, players))
            query = query.where(tables.c.code.in_(codes))
        rows = self.sql.rows(query.order_by(tables.c.changed_at.desc()).limit(limit), tables.c.code, codes)
        return sorted((Listed(*row) for row in rows), key=lambda one: -one.at)[:limit]

    def load(self, code: str) -> Table:
        """For commands that run beside a server."""
        (found,) = self.read([(code, 0)])
        if not isinstance(found, Stored):
            raise found or refusals.no_table()
        return stored.read_table(code, found)

    def revisions(self, codes: Sequence[str]) -> Mapping[str, int]:
        found: dict[str, int] = {}
        for start in range(0, len(codes), _CODES_A_QUERY):
            some = sa.select(tables.c.code).where(tables.c.code.in_(codes[start : start + _CODES_A_QUERY]))
            for (text,) in self.sql.rows(some.with_only_columns(_REVISIONS), tables.c.code, some):
                found.update((code, int(rev)) for code, rev in re.findall(r"(\w+):(\d+)", text or ""))
        return found

    def waiting_bots(self, for_seconds: float) -> list[str]:
        """The tables where it has been a bot's turn for that long. A clock that was set back counts too."""
        now, since = time.time(), tables.c.bot_since
        waiting = sa.select(tables.c.code).where(
            since.is_not(None), ~since.between(now - for_seconds, now + 1)
        )
        with self.sql.reading() as connection:
            return list(connection.scalars(waiting))

    def try_writing(self) -> None:
        """Commits something that needs the disk, and leaves nothing behind."""
        with self.sql.writing() as connection:
            connection.execute(_APPEND, {"code": "", "seq": 0, "data": ""})
            connection.execute(_FORGET, {"of": "", "before": 1})


def _head(write: Write) -> Json:
    bot_since = write.at if write.bot_to_move else None
    return {"rev": write.rev, "seq": write.seq, "changed_at": write.at, "bot_since": bot_since}


def _stored(connection: sa.Connection, head: Any, after_seq: int) -> Stored | Damaged:
    if not head.rev or head.seq is None:
        return _damaged(head.code, TypeError())
    found = []
    if after_seq + 1 == head.seq:
        found = [(head.seq, head.last)]
    elif after_seq < head.seq:
        rows = connection.execute(_ENTRIES, {"code": head.code, "first": after_seq + 1, "last": head.seq})
        found = [(seq, data) for seq, data in rows]
    return Stored(head.rev, head.seq, head.room, found)


def _damaged(code: str, error: Exception) -> Damaged:
    log.error("%s is damaged (%s)", code, type(error).__name__)
    return Damaged(code)
