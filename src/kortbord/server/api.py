"""The application's commands over HTTP, under /api."""

import gzip
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from kortbord.app import Visitor
from kortbord.app.errors import WireError
from kortbord.app.host import Allowance
from kortbord.app.request import Request as TableRequest
from kortbord.app.routes import Answer, Route
from kortbord.core import Refusal
from kortbord.server import errors
from kortbord.server.host import Host, host_of
from kortbord.server.limits import address_of
from kortbord.tables import refusals

T = TypeVar("T")
_WORTH_PACKING = 1500


def endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        host, address = host_of(request), address_of(request.client)
        asked = table_request(request, token_of(request), request.headers.get("kortbord-client"))
        given = {**request.query_params, **request.path_params} if route.parameters else {}
        body = await request.body() if route.body else b""
        answer = await slowing_guesses(host, address, asked, partial(route.run, asked, given, body))
        host.tables_stored += route.limit == "tables"
        return _response(request, answer, route.status)

    serve.__name__ = route.command.__name__  # the metrics' label
    return serve


def table_request(connection: HTTPConnection, token: str | None, client: str | None) -> TableRequest:
    host = host_of(connection)
    where = host.deployment
    visitor = Visitor(
        token,
        client,
        is_owner=where.is_owner(connection),
        at_home=where.at_home(connection),
        has_owner=where.has_owner,
        link=partial(where.link, connection),
        charge=partial(_charge, host, address_of(connection.client), token),
    )
    code = connection.path_params.get("code") or connection.query_params.get("code", "")
    return TableRequest(host.app, visitor, code)


async def slowing_guesses(
    host: Host, address: str, request: TableRequest, work: Callable[[], Awaitable[T]]
) -> T:
    """Does `work`, unless the address has asked for too many tables that are not there."""
    try:
        if request.typed_code:
            host.limits.guesses.check(address)
    except WireError as too_many:
        try:  # right codes are refused too, or the guessing would go on; those with a seat play on
            await request.look_seated()
        except Refusal:
            raise too_many from None
    try:
        return await work()
    except refusals.NotFound as error:
        if error.code == "no_table":
            host.limits.guesses.spend(address)
        raise


def token_of(request: HTTPConnection) -> str | None:
    if not (header := request.headers.get("authorization")):
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise refusals.bad_token()  # better than quietly showing a spectator's view
    return token.strip()


def _charge(host: Host, address: str, token: str | None, allowance: Allowance) -> None:
    if allowance == "tables":
        host.limits.tables.take(address)
        if host.tables_stored >= host.config.tables:
            raise errors.no_room_for_tables()
    elif allowance == "players":
        host.limits.players.take(address)
        if host.players_stored >= host.config.players:
            raise errors.no_room_for_players()
        host.players_stored += 1
    elif allowance == "records":
        host.limits.records.take(address)
    else:
        host.limits.messages.take(token)


def _response(request: Request, answer: Answer, status: int) -> Response:
    if answer is None:
        return Response(status_code=status)
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if not isinstance(answer, bytes):
        plain = errors.json_response(answer, status)
        if not (takes_gzip and request.method == "GET" and len(plain.body) > _WORTH_PACKING):
            return plain
        answer = gzip.compress(plain.body, compresslevel=5)
    if takes_gzip:
        return Response(answer, headers={"content-encoding": "gzip"}, media_type="application/json")
    return Response(gzip.decompress(answer), media_type="application/json")
