"""Short messages between the server processes that share a PostgreSQL database.

A message is lost while a listener is away, so none is the only way to learn something that is stored.
"""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from kortbord.app.host import Message
from kortbord.store.database import faults
from kortbord.store.migrations import SERVER_LOCK

log = logging.getLogger(__name__)
_NOTIFY = sa.text("SELECT pg_notify('kortbord', :payload)")
_MESSAGES_A_PAYLOAD = 150  # a payload must stay under 8,000 bytes
_RETRY_SECONDS = 0.5


class Channel:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._sender = secrets.token_hex(4)

    def send(self, messages: Sequence[Message], within: sa.Connection | None = None) -> None:
        """Tells the other processes; `within` a transaction, only if and when that commits."""
        if within is None:
            with faults(), self._engine.begin() as connection:
                return self.send(messages, connection)
        for start in range(0, len(messages), _MESSAGES_A_PAYLOAD):
            payload = [self._sender, messages[start : start + _MESSAGES_A_PAYLOAD]]
            within.execute(_NOTIFY, {"payload": json.dumps(payload, separators=(",", ":"))})
        return None

    def listen(
        self, deliver: Callable[[list[Message]], None], hearing: Callable[[bool], None], stop: threading.Event
    ) -> None:
        """Blocks until `stop`, and connects again whenever it must. `hearing` is told of every break."""
        import psycopg

        _, settings = self._engine.dialect.create_connect_args(self._engine.url)
        while not stop.is_set():
            try:
                with psycopg.connect(**settings, autocommit=True) as connection:
                    connection.execute("LISTEN kortbord")
                    connection.execute("SELECT pg_advisory_lock_shared(%s)", [SERVER_LOCK])
                    hearing(True)
                    while not stop.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            deliver(self._read(notice.payload))
            except psycopg.Error:
                hearing(False)
                stop.wait(_RETRY_SECONDS)

    def _read(self, payload: str) -> list[Message]:
        try:
            sender, messages = json.loads(payload)
            return [] if sender == self._sender else list(messages)
        except (ValueError, TypeError):
            log.warning("ignored a notification that is not Kortbord's")
            return []
