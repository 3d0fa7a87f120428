"""The server's own refusals, and every refusal as an HTTP response."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kortbord.app.errors import Unreadable, WireError, body_of, not_found, status_of
from kortbord.core import Json, Refusal, tr
from kortbord.server import metrics


def too_many_connections(status: int) -> WireError:
    text = tr("There are too many connections just now. Try again in a moment.")
    return WireError(status, "too_many_connections", text, 5)


def no_room_for_tables() -> WireError:
    return WireError(503, "server_full", tr("This server has no room for more tables."), 3600)


def no_room_for_players() -> WireError:
    return WireError(503, "server_full", tr("This server has no room for more players."), 3600)


def too_slow() -> WireError:
    return WireError(408, "too_slow", tr("The request took too long to arrive."))


def bad_origin() -> WireError:
    text = tr(
        "Pages from other sites may not use this server. Behind a proxy, pass Host on or set --public-url."
    )
    return WireError(403, "bad_origin", text)


def crashed() -> WireError:
    return WireError(500, "server_error", tr("Something went wrong in the server."))


def error_body(error: Refusal) -> Json:
    """Also counts it: every refusal that leaves the server comes through here."""
    metrics.refusals.labels(error.code).inc()
    return body_of(error)


def json_response(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), status, headers, "application/json")


def error_response(error: Refusal) -> Response:
    status, retry_after = status_of(error), error.retry_after if isinstance(error, WireError) else 2
    headers = {"retry-after": str(retry_after)} if status in (429, 503) else {}
    return json_response(
        error_body(error), status, {"www-authenticate": "Bearer"} if status == 401 else headers
    )


async def on_refusal(_: Request, error: Refusal) -> Response:
    return error_response(error)


async def on_crash(_: Request, _error: Exception) -> Response:
    """Starlette raises it again afterwards, and the guard logs it."""
    return error_response(crashed())


async def on_http_error(_: Request, error: HTTPException) -> Response:
    refusal = {404: not_found(), 405: Refusal("wrong_method", tr("This address takes another method."))}.get(
        error.status_code, Unreadable()
    )
    return json_response(error_body(refusal), error.status_code, error.headers)


HANDLERS: dict[type[Exception], Any] = {
    Refusal: on_refusal,
    HTTPException: on_http_error,
    Exception: on_crash,
}
