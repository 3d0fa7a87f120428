"""Saving and loading tables. The database orders the changes: a write names the `rev` that it follows."""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
_HEAD = sa.select(tables.c.rev, tables.c.seq, tables.c.room).where(tables.c.code == sa.bindparam("code"))
_ENTRIES = (
    sa.select(entries.c.seq, entries.c.data)
    .where(entries.c.code == sa.bindparam("code"))
    .where(entries.c.seq.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(entries.c.seq)
)
_UPDATE = tables.update().where(tables.c.code == sa.bindparam("of"), tables.c.rev == sa.bindparam("follows"))
_APPEND = entries.insert()
_FORGET = entries.delete().where(entries.c.code == sa.bindparam("of"), entries.c.seq < sa.bindparam("before"))


class Change(NamedTuple):
    """`before` is `None` for a new table."""

    before: Table | None
    after: Table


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
                return [*self._write(connection, changes)]
        except IntegrityError:
            if len(changes) > 1:
                return [outcome for change in changes for outcome in self.save([change])]
            before, after = changes[0]
            return [False if before is None else Damaged(after.code)]

    def _write(self, connection: sa.Connection, changes: Sequence[Change]) -> list[bool]:
        stored: dict[str, Change] = {}
        # Every process locks rows in the same order, so no two wait for each other.
        for change in sorted(changes, key=lambda change: change.after.code):
            if _write_head(connection, change):
                stored[change.after.code] = change
        if appended := [row for change in stored.values() for row in _new_entry(change)]:
            connection.execute(_APPEND, appended)
        if self.channel:
            self.channel.send(
                [["changed", code, after.rev] for code, (_, after) in stored.items()], connection
            )
        return [stored.get(change.after.code) is change for change in changes]

    def load(self, code: str, known: Table | None = None) -> Table:
        """The table as it is stored now. With `known`, only what has happened since is read."""
        with self._reading() as connection, _damage_of(code):
            head = connection.execute(_HEAD, {"code": code}).first()
            if head is not None:
                return known if known and known.rev == head.rev else _read(connection, code, head, known)
        raise refusals.no_table()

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


def _write_head(connection: sa.Connection, change: Change) -> bool:
    before, after = change
    now = time.time()
    values: Json = {"rev": after.rev, "seq": after.seq, "changed_at": now}
    values["bot_since"] = now if after.bot_to_move else None
    if before is None or before.room is not after.room:
        values |= {"room": _as_text(_ROOM.dump_python(after.room, mode="json")), "status": after.status}
    if before is None:
        connection.execute(tables.insert(), {"code": after.code, **values})
        return True
    if not connection.execute(_UPDATE, {"of": after.code, "follows": before.rev, **values}).rowcount:
        return False
    if after.room.finished and after.room.game_number != before.room.game_number:
        # Nothing leads to the games before the last finished one.
        connection.execute(_FORGET, {"of": after.code, "before": after.room.finished.first_seq})
    return True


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
        if known and known.room.deal_seq == deal_seq and known.seq <= head.seq:
            table.play = history.rebuild(_entries(connection, code, known.seq + 1, head.seq), known.play)
        else:
            table.play = history.rebuild(_entries(connection, code, deal_seq, head.seq))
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
