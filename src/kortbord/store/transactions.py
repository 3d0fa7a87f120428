"""Reading and writing, with what a disk or a person may do to the database kept in mind."""

import logging
import os
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from kortbord.app.errors import Unavailable
from kortbord.store.database import describe, faults
from kortbord.store.errors import Corrupt

log = logging.getLogger(__name__)
_RESTING_SECONDS = 1


class Transactions:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._path = Path(describe(engine.url)) if engine.dialect.name == "sqlite" else None
        self._opened = self._path and self._path.stat()
        self._reader = engine if self._path else engine.execution_options(isolation_level="AUTOCOMMIT")
        # Before 3.51.3, SQLite can corrupt a file where one connection commits while another checkpoints.
        self._one_writer = threading.RLock()
        self._written_at: float | None = None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        self._check_file()
        with faults(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        self._check_file()
        with self._one_writer, self._reopened_if_read_only(), faults(), self._engine.begin() as connection:
            yield connection
            self._written_at = time.monotonic()
        self._check_file()

    def rows(self, query: Any, key: sa.Column[Any], keys: sa.Select[Any]) -> list[Any]:
        """Where a page of the file is broken, it asks for each of `keys` alone, and leaves out what is lost.

        The caller must then sort and limit the rows itself.
        """
        with suppress(Corrupt), self.reading() as connection:
            return list(connection.execute(query))
        found: list[Any] = []
        with self.reading() as connection:
            for one in set(connection.scalars(keys)):
                try:
                    with faults():
                        found += connection.execute(query.where(key == one)).all()
                except Corrupt:
                    log.error("%s is damaged (Corrupt)", one)
        return found

    def checkpoint_if_resting(self) -> None:
        """Moves the latest changes from SQLite's log into its file, so that a plain copy of that has them."""
        with self._one_writer:
            if self._written_at and time.monotonic() - self._written_at > _RESTING_SECONDS:
                self._checkpoint()

    def _checkpoint(self) -> None:
        with self._one_writer, suppress(DBAPIError), self._engine.connect() as connection:
            _, logged, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint").one()
            if logged == moved:
                self._written_at = None

    def _check_file(self) -> None:
        """SQLite would go on writing to a file that was moved away, and the next start would find nothing."""
        if self._path and self._opened:
            with suppress(OSError):
                if os.path.samestat(self._opened, self._path.stat()):
                    return
            self._checkpoint()  # so that the latest moves follow it
            raise Unavailable(f"{self._path} was moved, replaced or deleted; put it back")

    @contextmanager
    def _reopened_if_read_only(self) -> Iterator[None]:
        """A connection that once found the file read-only never tries it again."""
        try:
            yield
        except Unavailable as error:
            if "readonly" in error.cause or "read-only" in error.cause:
                self._engine.pool.dispose()  # the pool stays, so that those in use are closed the next time
                for suffix in ("-wal", "-shm") if self._path else ():  # SQLite made them read-only too
                    with suppress(OSError):
                        shutil.copymode(str(self._path), f"{self._path}{suffix}")
            raise


def among(column: sa.Column[str], wanted: Iterable[str]) -> sa.ColumnElement[bool]:
    """An id from a request may hold what a database refuses, such as NUL. No stored one does."""
    return column.in_([one for one in wanted if one.isascii() and one.isprintable()])
