"""What every request passes first: limits, the Origin check, and security headers on the way out."""

import asyncio
import logging
import re
import time
from functools import lru_cache

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kortbord.app.errors import too_large
from kortbord.app.limits import check_nesting
from kortbord.core import Refusal
from kortbord.server import connections, errors, metrics
from kortbord.server.config import Config
from kortbord.server.connections import HEAD_BYTES
from kortbord.server.limits import Limits, address_of
from kortbord.server.network import PLAIN_HOST

log = logging.getLogger(__name__)
_RECORD_PATH = "/api/replays"
_USUAL_PORT = re.compile(r":(80|443)$")
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_API_HEADERS = [
    _NO_SNIFFING,
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
]


@lru_cache(maxsize=32)
def _page_headers(host: str) -> list[tuple[bytes, bytes]]:
    # Older Safari does not count a WebSocket as 'self'.
    sockets = f" ws://{host} wss://{host}" if PLAIN_HOST.fullmatch(host) and "[" not in host else ""
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    )
    return [_NO_SNIFFING, (b"referrer-policy", b"no-referrer"), (b"content-security-policy", policy.encode())]


def _security_headers(path: str, host: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/static/") and path.endswith((".js", ".css", ".png")):
        return [_NO_SNIFFING]  # a policy counts only on documents, and the first load has a budget
    return _API_HEADERS if path.startswith(("/api/", "/healthz")) else _page_headers(host)


class Guard:
    def __init__(self, app: ASGIApp, config: Config, limits: Limits, public_url: str | None) -> None:
        self._app, self._config, self._limits, self._public_url = app, config, limits, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        with connections.current.get().serving(is_socket=scope["type"] == "websocket"):
            if scope["type"] == "http":
                return await self._request(scope, receive, send)
            try:
                self._admit(scope, Headers(scope=scope))
            except Refusal as error:
                return await errors.error_response(error)(scope, receive, send)
            return await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status, headers = time.perf_counter(), 0, Headers(scope=scope)

        async def send_secured(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [
                    *message["headers"],
                    *_security_headers(scope["path"], headers.get("host", "")),
                ]
            await send(message)

        try:
            self._admit(scope, headers)
            if scope["method"] not in ("GET", "HEAD"):
                receive = await self._whole_body(scope, receive)
            await self._app(scope, receive, send_secured)
        except ClientDisconnect:
            return
        except Refusal as error:
            await errors.error_response(error)(scope, receive, send_secured)
        except Exception:
            log.exception("a request failed")
            if not status:
                await errors.error_response(errors.crashed())(scope, receive, send_secured)
        route = getattr(scope.get("endpoint"), "__name__", "none")
        metrics.requests.labels(route, status).observe(time.perf_counter() - began)

    def _admit(self, scope: Scope, headers: Headers) -> None:
        self._limits.requests.take(address_of(scope["client"]))
        if len(scope["path"]) + sum(len(name) + len(value) for name, value in scope["headers"]) > HEAD_BYTES:
            raise too_large(HEAD_BYTES, 431)
        if scope.get("method") not in ("GET", "HEAD") and not self._is_own_page(headers):
            raise errors.bad_origin()

    def _is_own_page(self, headers: Headers) -> bool:
        """Browsers always send Origin with a socket or a change. Programs send none, and carry no cookies."""
        if (origin := headers.get("origin")) is None:
            return True
        scheme, _, host = origin.lower().partition("://")
        own_host = _USUAL_PORT.sub("", headers.get("host", "").lower())
        same_host = scheme in ("http", "https") and _USUAL_PORT.sub("", host) == own_host
        return same_host or origin.lower() == self._public_url

    async def _whole_body(self, scope: Scope, receive: Receive) -> Receive:
        """Reads the body within its limits, and returns a `receive` that hands it on."""
        if is_record := scope["path"] == _RECORD_PATH:
            self._limits.records.check(address_of(scope["client"]))  # before it has filled any memory
        most = self._config.record_bytes if is_record else self._config.body_bytes
        body = b""
        try:
            async with asyncio.timeout(self._config.client_seconds):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > most:
                        raise too_large(most)
        except TimeoutError:
            raise errors.too_slow() from None
        if not is_record:
            check_nesting(body, self._config.nesting)
        waiting = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return waiting.pop() if waiting else await receive()

        return again
