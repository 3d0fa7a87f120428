"""Limits below HTTP, where uvicorn has none: clients that never finish sending, or that stop reading."""

import asyncio
from http import HTTPStatus
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from kortbord.server import errors, metrics
from kortbord.server.config import Config
from kortbord.server.guard import HEAD_BYTES
from kortbord.server.limits import Places, address_of

_UNREAD_BYTES = 262_144


class _Impatient(asyncio.Protocol):
    """Cuts off a client that leaves its data unread. Closing would wait for ever to send that data first."""

    seconds: ClassVar[float]
    transport: asyncio.Transport
    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = asyncio.get_running_loop().call_later(self.seconds, self._drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._forgive()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forgive()
        super().connection_lost(exc)

    def _forgive(self) -> None:
        if self._stalled:
            self._stalled.cancel()

    def _drop(self) -> None:
        metrics.dropped.inc()
        self.transport.abort()


class _Socket(_Impatient, WebSocketsSansIOProtocol):
    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.get_write_buffer_size() > _UNREAD_BYTES:  # pongs are written without waiting
            self._drop()


class _Http(_Impatient, HttpToolsProtocol):
    places: ClassVar[Places]
    _address: str | None = None
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    """How much of the next request's head has come; `None` while its body comes."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(high=0)  # so that any unread byte starts the clock
        self._start_clock()
        try:
            self.places.enter(address_of(self.client))
        except errors.WireError as error:
            self._refuse(error)
        else:
            self._address = address_of(self.client)

    def data_received(self, data: bytes) -> None:
        if self._address is None:
            return self.transport.close()  # it has had its answer
        if self.cycle is None or self.cycle.response_complete:
            self._start_clock()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > HEAD_BYTES and self._address is not None:
            self._refuse(errors.too_large(HEAD_BYTES, 431))
        return None

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_clock()  # the body has its own, in the guard
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._stop_clock()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._leave()
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        super().connection_lost(exc)

    def _start_clock(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(self.seconds, self.transport.abort)

    def _stop_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _leave(self) -> None:
        self._stop_clock()
        if self._address is not None:
            self.places.leave(self._address)
            self._address = None

    def _refuse(self, error: errors.WireError) -> None:
        """Hangs up a moment later: closing with a request unread would reset the answer away."""
        response = errors.error_response(error)
        lines = [f"HTTP/1.1 {error.status} {HTTPStatus(error.status).phrase}".encode(), b"connection: close"]
        lines += [b": ".join(header) for header in response.raw_headers]
        self.transport.write(b"\r\n".join([*lines, b"", bytes(response.body)]))
        self._leave()
        self.loop.call_later(1, self.transport.abort)


def protocols(config: Config, behind_proxy: bool) -> tuple[type[asyncio.Protocol], type[asyncio.Protocol]]:
    """The HTTP and WebSocket protocols for uvicorn. Behind a proxy, every connection has one address."""

    class Http(_Http):
        seconds = config.client_seconds
        places = Places(
            config.connections, config.connections if behind_proxy else config.connections_per_address
        )

    class Socket(_Socket):
        seconds = config.client_seconds

    return Http, Socket
