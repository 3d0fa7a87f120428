"""Saving and loading tables. The database orders the changes: a write names the `rev` that it follows."""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.exc import IntegrityError

from kortbord.core import Json
from kortbord.store import channel
from kortbord.store.database import faults
from kortbord.store.errors import Damaged, Unavailable
from kortbord.store.schema import entries, tables
from kortbord.tables import history, refusals, showing
from kortbord.tables.history import Entry
from kortbord.tables.room import Room
from kortbord.tables.table import Table

log = logging.getLogger(__name__)
_ROOM = TypeAdapter(Room)
_CODES_A_QUERY = 500

# Built once: building a statement costs more than running it.
_ALL_HEADS = sa.select(
    tables.c.code, tables.c.rev, tables.c.seq, tables.c.room, entries.c.data.label("last")
).outerjoin(entries, (entries.c.code == tables.c.code) & (entries.c.seq == tables.c.seq))
_HEAD = _ALL_HEADS.where(tables.c.code == sa.bindparam("code"))
_HEADS = _ALL_HEADS.where(tables.c.code.in_(sa.bindparam("codes", expanding=True)))
_ENTRIES = (
    sa.select(entries.c.seq, entries.c.data)
    .where(entries.c.code == sa.bindparam("code"))
    .where(entries.c.seq.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(entries.c.seq)
)
_UPDATE = (
    tables.update()
    .where(tables.c.code == sa.bindparam("of"), tables.c.rev == sa.bindparam("follows"))
    .values(
        room=sa.func.coalesce(sa.bindparam("new_room"), tables.c.room),
        status=sa.func.coalesce(sa.bindparam("new_status"), tables.c.status),
    )
)
_OPEN = tables.insert()
_APPEND = entries.insert()
_FORGET = entries.delete().where(entries.c.code == sa.bindparam("of"), entries.c.seq < sa.bindparam("before"))


class Change(NamedTuple):
    """`before` is `None` for a new table."""

    before: Table | None
    after: Table


class _Overtaken(Exception):
    """A table was no longer at the revision that its change follows."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.channel = channel.Channel(engine) if engine.dialect.name == "postgresql" else None
        """How several processes hear of each other's changes. A SQLite file has one server."""
        self._reader = engine.execution_options(isolation_level="AUTOCOMMIT") if self.channel else engine

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection]:
        with faults(), self._reader.connect() as connection:
            yield connection

    def save(self, changes: Sequence[Change]) -> list[bool | Damaged]:
        """Stores changes to different tables with one commit. `False`: another change was there first."""
        try:
            with faults(), self.engine.begin() as connection:
                self._write(connection, changes)
        except (_Overtaken, IntegrityError) as error:
            if len(changes) > 1:  # seldom, so that finding out whose it was may be slow
                return [outcome for change in changes for outcome in self.save([change])]
            before, after = changes[0]
            return [False if before is None or isinstance(error, _Overtaken) else Damaged(after.code)]
        return [True] * len(changes)

    def _write(self, connection: sa.Connection, changes: Sequence[Change]) -> None:
        """The same few statements for any number of changes."""
        # Every process locks rows in the same order, so no two wait for each other.
        changes = sorted(changes, key=lambda change: change.after.code)
        updates = [_update(before, after) for before, after in changes if before]
        if updates and connection.execute(_UPDATE, updates).rowcount != len(updates):
            raise _Overtaken
        for statement, rows_of in ((_OPEN, _new_table), (_FORGET, _past_games), (_APPEND, _new_entry)):
            if rows := [row for change in changes for row in rows_of(change)]:
                connection.execute(statement, rows)
        if self.channel:
            self.channel.send([["changed", after.code, after.rev] for _, after in changes], connection)

    def load(self, code: str, known: Table | None = None) -> Table:
        """The table as it is stored now. With `known`, only what has happened since is read."""
        with self._reading() as connection, _damage_of(code):
            head = connection.execute(_HEAD, {"code": code}).first()
            if head is not None:
                return known if known and known.rev == head.rev else _read(connection, code, head, known)
        raise refusals.no_table()

    def advance(self, known: dict[str, Table]) -> dict[str, Table]:
        """The usual news of many tables in one query: those that are whole, and just one revision on."""
        newer = {}
        with self._reading() as connection:
            for head in connection.execute(_HEADS, {"codes": list(known)}).all():
                if head.rev == known[head.code].rev + 1:
                    with suppress(Damaged), _damage_of(head.code):
                        newer[head.code] = _read(connection, head.code, head, known[head.code])
        return newer

    def record(self, table: Table) -> Json:
        """The table's last finished game, with who played it."""
        if (finished := table.room.finished) is None:
            raise refusals.no_record()
        with self._reading() as connection, _damage_of(table.code):
            game = history.rebuild(
                _entries(connection, table.code, finished.first_seq, finished.last_seq)
            ).game
            if game.result is None:
                raise LookupError("the game does not end")
        return {**game.record(), "names": finished.names, "bots": finished.bots}

    def revisions(self, codes: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        with self._reading() as connection:
            for start in range(0, len(codes), _CODES_A_QUERY):
                among = tables.c.code.in_(codes[start : start + _CODES_A_QUERY])
                found.update(iter(connection.execute(sa.select(tables.c.code, tables.c.rev).where(among))))
        return found

    def waiting_bots(self, for_seconds: float) -> list[str]:
        """The tables where it has been a bot's turn for that long. A clock that was set back counts too."""
        now, since = time.time(), tables.c.bot_since
        waiting = sa.select(tables.c.code).where(
            since.is_not(None), ~since.between(now - for_seconds, now + 1)
        )
        with self._reading() as connection:
            return list(connection.scalars(waiting))

    def ping(self) -> None:
        with self._reading() as connection:
            connection.execute(sa.select(tables.c.rev).limit(1)).all()

    def try_writing(self) -> None:
        """Commits something that needs the disk, and leaves nothing behind."""
        with faults(), self.engine.begin() as connection:
            connection.execute(_APPEND, {"code": "", "seq": 0, "data": ""})
            connection.execute(_FORGET, {"of": "", "before": 1})


def read_room(text: str) -> Room:
    return _ROOM.validate_json(text)


def _head(table: Table) -> Json:
    now = time.time()
    return {
        "rev": table.rev,
        "seq": table.seq,
        "changed_at": now,
        "bot_since": now if table.bot_to_move else None,
    }


def _room_text(table: Table) -> str:
    return _as_text(_ROOM.dump_python(table.room, mode="json"))


def _update(before: Table, after: Table) -> Json:
    """Most moves leave the room as it is, and do not write it again."""
    room, status = (None, None) if before.room is after.room else (_room_text(after), after.status)
    return {"of": after.code, "follows": before.rev, "new_room": room, "new_status": status, **_head(after)}


def _new_table(change: Change) -> Iterator[Json]:
    before, after = change
    if before is None:
        yield {"code": after.code, "room": _room_text(after), "status": after.status, **_head(after)}


def _past_games(change: Change) -> Iterator[Json]:
    """After a deal, nothing leads to the games before the last finished one."""
    before, after = change
    if before and after.room.finished and after.room.game_number != before.room.game_number:
        yield {"of": after.code, "before": after.room.finished.first_seq}


def _new_entry(change: Change) -> Iterator[Json]:
    before, after = change
    if after.play and (before is None or before.seq != after.seq):
        yield {"code": after.code, "seq": after.seq, "data": _as_text(after.play.last.data)}


def _as_text(value: object) -> str:
    """In ASCII, so that any name fits a database of any encoding."""
    return json.dumps(value, separators=(",", ":"))


def _read(connection: sa.Connection, code: str, head: Any, known: Table | None) -> Table:
    table = Table(code, read_room(head.room), head.rev, head.seq)
    if (deal_seq := table.room.deal_seq) is not None:
        if not (known and known.room.deal_seq == deal_seq and known.seq <= head.seq):
            table.play = history.rebuild(_entries(connection, code, deal_seq, head.seq))
        elif known.seq + 1 == head.seq:  # the usual news from another process, and it came with the head
            table.play = history.rebuild([Entry(head.seq, json.loads(head.last))], known.play)
        else:
            table.play = history.rebuild(_entries(connection, code, known.seq + 1, head.seq), known.play)
        if (table.play.last.seq, table.play.game.players) != (head.seq, len(table.room.seats)):
            raise LookupError("the game is not the table's")
    if known and known.room == table.room:
        table.room = known.room
    else:
        showing.public_part(table, set())  # a room that cannot be shown is damaged too
    return table


def _entries(connection: sa.Connection, code: str, first: int, last: int) -> list[Entry]:
    rows = connection.execute(_ENTRIES, {"code": code, "first": first, "last": last})
    return [Entry(seq, json.loads(data)) for seq, data in rows]


@contextmanager
def _damage_of(code: str) -> Iterator[None]:
    """Whatever bad data makes go wrong, it is this table's trouble alone."""
    try:
        with faults():
            yield
    except Unavailable:
        raise
    except Exception as error:
        log.error("table %s is damaged (%s)", code, type(error).__name__)
        raise Damaged(code) from None
