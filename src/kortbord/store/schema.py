"""The database as the newest migration leaves it."""

from typing import Any

import sqlalchemy as sa

VERSION = 3
BAD_BYTE = "\x1a"
"""Stands for what is not text. JSON allows it nowhere, so its row is known as damaged."""
_LATEST_TIME = 1e10
metadata = sa.MetaData()


# SQLite hands back whatever a damaged row holds, of any type. These keep that from failing a whole list.
class Text(sa.TypeDecorator[str]):
    impl, cache_ok = sa.Text, True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> str | None:
        if type(value) is str:
            return value.replace("\0", BAD_BYTE)  # which PostgreSQL could not take from a backup
        return None if value is None else BAD_BYTE


class Seconds(sa.TypeDecorator[float]):
    impl, cache_ok = sa.Double, True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> float | None:
        return value if value is None or (type(value) is float and abs(value) < _LATEST_TIME) else 0.0


class Count(sa.TypeDecorator[int]):
    impl, cache_ok = sa.Integer, True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> int | None:
        return value if type(value) is int and 0 <= value < 2**31 else None


tables = sa.Table(
    "tables",
    metadata,
    sa.Column("code", Text, primary_key=True),
    sa.Column("rev", Count, nullable=False),
    sa.Column("seq", Count, nullable=False),
    sa.Column("status", Text, nullable=False),
    sa.Column("changed_at", Seconds, nullable=False),
    # Set while it is a bot's turn, so that any process can find the bots that nobody is running.
    sa.Column("bot_since", Seconds),
    sa.Column("room", Text, nullable=False),
    # The `running_time` at which retention first found the row as it is now.
    sa.Column("idle_since", Seconds),
)
_bots_turn = tables.c.bot_since.is_not(None)
sa.Index("waiting_bots", tables.c.bot_since, sqlite_where=_bots_turn, postgresql_where=_bots_turn)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("code", Text, primary_key=True),
    sa.Column("seq", Count, primary_key=True, autoincrement=False),
    sa.Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("player", Text, primary_key=True),
    sa.Column("code", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("rev", Count, nullable=False),
    sa.Column("changed_at", Seconds, nullable=False),
    sa.Column("body", Text, nullable=False),
    sa.Column("idle_since", Seconds),
)

player_index = sa.Table(
    "player_index",
    metadata,
    sa.Column("found_by", Text, primary_key=True),
    sa.Column("id", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# A row never changes, and no move reads one.
facts = sa.Table(
    "facts",
    metadata,
    sa.Column("number", Count, primary_key=True, autoincrement=False),
    sa.Column("id", Text, nullable=False, unique=True, index=True),
    sa.Column("kind", Text, nullable=False),
    sa.Column("at", Seconds, nullable=False),
    sa.Column("body", Text, nullable=False),
    sa.Column("detail", Text),
)

fact_index = sa.Table(
    "fact_index",
    metadata,
    sa.Column("about", Text, primary_key=True),
    sa.Column("number", Count, primary_key=True, autoincrement=False, index=True),
    sqlite_with_rowid=False,
)

# One row each: the last number that a fact was given, and for how long servers have run on this database.
last_fact = sa.Table("last_fact", metadata, sa.Column("number", Count, nullable=False))
running_time = sa.Table("running_time", metadata, sa.Column("seconds", Seconds, nullable=False))
