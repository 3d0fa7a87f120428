"""Alembic migrations. Revisions are numbered 1, 2, …, and the last one is `schema.VERSION`."""

from pathlib import Path

import sqlalchemy as sa

from kortbord.store import schema
from kortbord.store.errors import BadDatabase

_MIGRATION_LOCK = 0x6B6F7274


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


def upgrade(connection: sa.Connection) -> None:
    """All or nothing, and one process at a time."""
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
    connection.commit()
