"""Finding, opening and checking the database."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import filelock
import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.pool import ConnectionPoolEntry

from kortbord import extras
from kortbord.app.errors import Unavailable
from kortbord.store import migrations, schema
from kortbord.store.errors import BadDatabase, Corrupt, InUse

log = logging.getLogger(__name__)
# A database that has gone quiet must fail within seconds, not after the system's quarter of an hour.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "application_name": "kortbord",
    "client_encoding": "utf8",
}
_RESTED_SECONDS = 0.1


def default_path() -> Path:
    return platformdirs.user_data_path("kortbord", appauthor=False) / "kortbord.db"


def locate(where: str | Path | None) -> sa.URL:
    """From a file's path, `sqlite:///PATH` or `postgresql://…`. With nothing, the user's data folder."""
    text = str(where or "").strip()
    if "://" not in text:
        path = Path(os.path.expanduser(text)).absolute() if text else default_path()  # noqa: PTH111 (Path's raises for ~x)
        return sa.URL.create("sqlite", database=str(path))
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise BadDatabase("The database address cannot be read as a URL.") from None
    if url.get_backend_name() == "sqlite" and url.database:
        return locate(url.database)
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise BadDatabase("The database must be a file's path or a postgresql:// URL.")
    return url.set(drivername="postgresql+psycopg")


def describe(url: sa.URL) -> str:
    """The database's name for messages, with no password."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string()


def connect(url: sa.URL) -> sa.Engine:
    """An engine that has read and written nothing yet."""
    if url.get_backend_name() == "sqlite":
        return sa.create_engine(url, hide_parameters=True, creator=partial(_open_file, Path(describe(url))))
    extras.require("psycopg", "postgres")
    url = url.update_query_dict(
        {key: value for key, value in _POSTGRES_DEFAULTS.items() if key not in url.query}
    )
    engine = sa.create_engine(url, hide_parameters=True, pool_size=6, pool_timeout=3)
    sa.event.listen(engine, "connect", _never_hold_locks)
    sa.event.listen(engine, "checkout", partial(_ping_if_rested, engine.dialect))
    return engine


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` makes a host of a UNC path's server, which SQLite refuses. `mode=rw` makes no empty file."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}?mode=rw"


def _open_file(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(sqlite_uri(path), timeout=3, check_same_thread=False, uri=True)
    connection.text_factory = _read_text
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")
    return connection


def _read_text(data: bytes) -> str:
    """Left to `sqlite3`, one bad byte would fail the whole query, with an error that quotes the row."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(errors="replace").replace("\ufffd", schema.BAD_BYTE)


def _never_hold_locks(connection: Any, _record: object) -> None:
    """A process that freezes in mid-write must not keep its tables from the others."""
    connection.execute("SET idle_in_transaction_session_timeout = '5s'")
    connection.commit()


def _ping_if_rested(dialect: sa.Dialect, connection: Any, record: ConnectionPoolEntry, _: object) -> None:
    """Replaces a connection that the database has dropped. One in steady use is spared the round trip."""
    now = time.monotonic()
    if now - record.info.get("used_at", now) > _RESTED_SECONDS:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error:
            raise sa.exc.DisconnectionError from None
    record.info["used_at"] = now


def open_database(where: str | Path | None) -> sa.Engine:
    """For a server that starts: the database, made or migrated. Anything but Kortbord's is left as it is."""
    make_file(where)
    engine, version = open_as_it_is(where)
    label = describe(engine.url)
    with explained(f"Cannot open {label}"), engine.connect() as connection:
        if version < schema.VERSION:
            with keeping_copy(engine, f"schema-{version}") if version else nullcontext():
                migrations.upgrade(connection, label)
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return engine


def make_file(where: str | Path | None) -> None:
    url = locate(where)
    if url.get_backend_name() == "sqlite" and not (path := Path(describe(url))).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it will hold everybody's cards


def open_as_it_is(where: str | Path | None) -> tuple[sa.Engine, int]:
    """The database and its schema's version. An older server may be running on it."""
    url = locate(where)
    label = describe(url)
    if url.get_backend_name() == "sqlite" and not Path(label).is_file():
        if Path(label).is_dir():
            raise BadDatabase(f"{label} is a folder. Name a file, such as {Path(label, 'kortbord.db')}.")
        raise BadDatabase(f"There is no database at {label}.")
    engine = connect(url)
    try:
        with explained(f"Cannot open {label}"), engine.connect() as connection:
            return engine, migrations.stored_version(connection, label)
    finally:
        engine.dispose()


def open_for_tool(where: str | Path | None) -> sa.Engine:
    """For a command that runs beside the server, and knows only today's schema."""
    engine, version = open_as_it_is(where)
    if version < schema.VERSION:
        state = "is from an earlier Kortbord" if version else "is empty"
        raise BadDatabase(f"{describe(engine.url)} {state}. Start the server first. Nothing was changed.")
    if engine.dialect.name == "sqlite":
        # Before SQLite 3.51.3, checkpoints from two connections can corrupt a file. The server makes them.
        sa.event.listen(engine, "connect", lambda opened, _: opened.execute("PRAGMA wal_autocheckpoint=0"))
    return engine


def copy_pages(source: Path, target: Path) -> None:
    """A SQLite database as it stands at one moment, all or nothing."""
    target.touch(mode=0o600)
    try:
        with closing(_open_file(source)) as old, closing(_open_file(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise BadDatabase(f"Cannot copy {source} to {target}: {error}") from None


@contextmanager
def keeping_copy(engine: sa.Engine, reason: str) -> Iterator[None]:
    """Copies a SQLite file before it is rewritten. If that fails, the file is as it was and needs no copy."""
    if engine.dialect.name != "sqlite":
        yield
        return
    path = Path(describe(engine.url))
    names = (f"{path.stem}-{reason}{f'-{number}' if number > 1 else ''}{path.suffix}" for number in count(1))
    copy = next(other for other in map(path.with_name, names) if not other.exists())
    try:
        copy_pages(path, copy)
        yield
    except BaseException:
        copy.unlink(missing_ok=True)
        raise
    log.warning("The database as it was is kept in %s", copy)


@contextmanager
def only_server(where: str | Path | None) -> Iterator[None]:
    """Keeps a second server, and a restore, away from a SQLite file.

    The system frees the lock after a crash.
    """
    url = locate(where)
    if url.get_backend_name() != "sqlite":
        yield
        return
    path = Path(describe(url)).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{path}.lock", mode=0o600)
    try:
        lock.acquire(timeout=0.5)
    except filelock.Timeout:
        raise InUse(f"A Kortbord server is running on {path}. Stop it first, or name another --db.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def faults() -> Iterator[None]:
    """Turns a database fault into `Unavailable`, keeping only the line of it that quotes no data."""
    try:
        yield
    except IntegrityError:
        raise
    except (DBAPIError, sa.exc.TimeoutError) as error:
        cause = getattr(error, "orig", error)
        name = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
        kind = Corrupt if name.startswith(("SQLITE_CORRUPT", "XX001", "XX002", "22021")) else Unavailable
        raise kind(str(cause).strip().partition("\n")[0]) from None


@contextmanager
def explained(what_failed: str) -> Iterator[None]:
    """For commands: a database fault as one line with its cause."""
    try:
        with faults():
            yield
    except Unavailable as error:
        cure = ". 'kortbord backup' saves what is whole, for 'kortbord restore'." * isinstance(error, Corrupt)
        raise BadDatabase(f"{what_failed}: {error.cause}{cure}") from None
