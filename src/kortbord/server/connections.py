"""Limits below HTTP, where uvicorn has none: clients that never finish asking, or that stop reading.

Each connection is an ordinary asyncio protocol in front of uvicorn's, and knows nothing of what that does.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from kortbord.app.errors import WireError, too_large
from kortbord.server import errors, metrics
from kortbord.server.config import Config
from kortbord.server.deployment import Deployment
from kortbord.server.limits import Places, address_of

HEAD_BYTES = 32_768
_UNREAD_SOCKET_BYTES = 262_144
current: ContextVar["Connection"] = ContextVar("connection")
"""A request's task inherits it from the call that brought its bytes."""


class Connections:
    def __init__(self, config: Config, deployment: Deployment) -> None:
        self.open: set[Connection] = set()
        self._seconds, self._deployment = config.client_seconds, deployment
        self._direct = Places(config.connections, config.connections_per_address)
        self._proxied = Places(config.connections, config.connections)
        self._checking: asyncio.Task[None] | None = None

    def protocol(self, **uvicorn_arguments: Any) -> asyncio.Protocol:
        """For uvicorn's `http` setting."""
        self._checking = self._checking or asyncio.create_task(self._check_for_ever())
        return Connection(self, AutoHTTPProtocol(**uvicorn_arguments))

    def places_at(self, port: int) -> Places:
        """Behind a proxy, every connection has one address."""
        return (
            self._proxied if self._deployment.proxies or port == self._deployment.proxy_port else self._direct
        )

    async def _check_for_ever(self) -> None:
        while True:
            await asyncio.sleep(min(self._seconds / 4, 1))
            now = time.monotonic()
            self.open = {connection for connection in self.open if connection.check(now, self._seconds)}


class Connection(asyncio.Protocol):
    def __init__(self, connections: Connections, http: asyncio.Protocol) -> None:
        self._connections, self._http = connections, http
        self._place: tuple[Places, str] | None = None
        self._requests = self._head_bytes = 0
        self._asking_since: float | None = time.monotonic()
        self._unread_since: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._connections.open.add(self)
        places = self._connections.places_at(transport.get_extra_info("sockname")[1])
        address = address_of(transport.get_extra_info("peername"))
        try:
            places.enter(address)
            self._place = places, address
        except WireError as error:
            self._refuse(error)

    def data_received(self, data: bytes) -> None:
        if self._place is None:
            return self._transport.close()  # it has had its answer
        current.set(self)
        self._http.data_received(data)
        if not self._requests:
            self._asking_since = self._asking_since or time.monotonic()
            self._head_bytes += len(data)
            if self._head_bytes > HEAD_BYTES:  # unless a request starts, and most of this was its body
                asyncio.get_running_loop().call_soon(self._refuse_endless_head)
        return None

    @contextmanager
    def serving(self, is_socket: bool) -> Iterator[None]:
        """The guard calls this round each request. The body has its own time limit there."""
        self._requests += 1
        self._asking_since, self._head_bytes = None, 0
        if is_socket:
            self._leave()  # sockets have limits of their own
            self._http.connection_lost(ConnectionError())  # uvicorn leaves it in a cycle with its parser
        try:
            yield
        finally:
            self._requests -= 1

    def check(self, now: float, seconds: float) -> bool:
        """Cuts off a client that is too slow, and says whether the connection needs checking again."""
        unread = self._transport.get_write_buffer_size()
        self._unread_since = (self._unread_since or now) if unread else None
        flooded = self._place is None and unread > _UNREAD_SOCKET_BYTES  # pongs are written without waiting
        if flooded or now - (self._unread_since or now) > seconds:
            metrics.dropped.inc()
            self._transport.abort()  # closing would wait for ever to send that data first
        elif now - (self._asking_since or now) > seconds:
            self._transport.abort()
        elif unread or not self._transport.is_closing():
            return True
        self._leave()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        self._connections.open.discard(self)
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def _leave(self) -> None:
        if self._place:
            places, address = self._place
            places.leave(address)
            self._place = None

    def _refuse_endless_head(self) -> None:
        if self._head_bytes and self._place:
            self._refuse(too_large(HEAD_BYTES, 431))

    def _refuse(self, error: WireError) -> None:
        """Hangs up a moment later: closing with a request unread would reset the answer away."""
        response = errors.error_response(error)
        lines = [f"HTTP/1.1 {error.status} {HTTPStatus(error.status).phrase}".encode(), b"connection: close"]
        lines += [b": ".join(header) for header in response.raw_headers]
        self._transport.write(b"\r\n".join([*lines, b"", bytes(response.body)]))
        self._leave()
        asyncio.get_running_loop().call_later(1, self._transport.abort)


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a generator, which holds its owner in a cycle
