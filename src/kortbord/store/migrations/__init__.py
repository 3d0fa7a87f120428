"""Alembic migrations. Revisions are numbered 1, 2, …, and the last one is `schema.VERSION`."""

from pathlib import Path

import sqlalchemy as sa

from kortbord.store import schema
from kortbord.store.errors import BadDatabase, InUse

_MIGRATION_LOCK = 0x6B6F7274
SERVER_LOCK = 0x6B6F7275
"""An advisory lock that every server shares while it listens. A migration or a restore takes it alone."""


def stored_version(connection: sa.Connection, label: str) -> int:
    """0 for an empty database. One that this Kortbord must not touch is refused."""
    names = sa.inspect(connection).get_table_names()
    if "alembic_version" not in names:
        ours = set(names) & set(schema.metadata.tables)
        if ours or (names and connection.dialect.name == "sqlite"):
            raise _not_ours(label)
        return 0
    version = str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))
    if version.isdecimal() and int(version) <= schema.VERSION:
        return int(version)
    raise BadDatabase(
        f"{label} has schema version {version!r}, from a newer Kortbord or another program; this one knows "
        f"up to {schema.VERSION}. Nothing was changed. Upgrade Kortbord to open it."
    )


def _not_ours(label: str) -> BadDatabase:
    return BadDatabase(f"{label} holds another program's data. Nothing was changed. Choose another --db.")


def upgrade(connection: sa.Connection, label: str, to: int = schema.VERSION) -> None:
    """All or nothing."""
    begin_alone(connection)
    if stored_version(connection, label) < to:  # unless a process that started beside this one was first
        require_no_server(connection, label)
        run(connection, to)
    connection.commit()


def run(connection: sa.Connection, to: int) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, str(to))


def begin_alone(connection: sa.Connection) -> None:
    """Begins a transaction that waits for any other migration or restore."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        take_time(connection)
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def take_time(connection: sa.Connection) -> None:
    """Lets a PostgreSQL transaction work between its statements for as long as it needs."""
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def require_no_server(connection: sa.Connection, label: str) -> None:
    """Until the transaction ends. A SQLite file has `only_server` for this."""
    lock = sa.func.pg_try_advisory_xact_lock(SERVER_LOCK).select()
    if connection.dialect.name != "sqlite" and not connection.scalar(lock):
        raise InUse(f"A Kortbord server is running on {label}. Stop it first.")
