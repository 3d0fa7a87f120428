"""How the table at home stands towards its owner, its own network, and visitors through the tunnel."""

import asyncio
import ipaddress
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from kortbord.app.errors import WireError
from kortbord.core import Json, Refusal, tr
from kortbord.server import api, errors, network
from kortbord.server.deployment import Deployment
from kortbord.server.home import cloudflared
from kortbord.server.home.awake import StayAwake
from kortbord.server.home.far_away import FarAway
from kortbord.server.home.instance import Instance
from kortbord.server.home.tunnel import Tunnel
from kortbord.server.host import host_of
from kortbord.server.network import Site
from kortbord.tables import refusals

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "cf-connecting-ip")


def _unknown_host() -> WireError:
    text = tr("This is not Kortbord’s address. Use the one that it shows, or start it with --allow-host.")
    return WireError(421, "unknown_host", text)


class Home(Deployment):
    """The tunnel has a port of its own, which is how its visitors are known: they all come from loopback."""

    deletes_old_tables = False
    saves_memory = True
    has_owner = True

    def __init__(
        self, site: Site, names: Iterable[str], key: str, tunnel: Tunnel, instance: Instance
    ) -> None:
        super().__init__(site)
        self._names = {*network.own_names(), *map(network.host_name, [site.host, *names])}
        self.proxy_port = tunnel.port
        self.routes = [
            self._for_owner("GET", "", self._status),
            self._for_owner("POST", "/share", self._start_sharing),
            self._for_owner("DELETE", "/share", self._stop_sharing),
            self._for_owner("POST", "/stop", self._stop_table),
        ]
        self._key, self._tunnel, self._instance = key, tunnel, instance
        self._awake, self._far_away = StayAwake(), FarAway(instance.far_away_file)

    def is_owner(self, connection: HTTPConnection) -> bool:
        given = connection.headers.get("kortbord-owner", "").encode()
        return not self._is_tunnelled(connection.scope) and secrets.compare_digest(given, self._key.encode())

    def at_home(self, connection: HTTPConnection) -> bool:
        """Never through the tunnel, nor through one or a proxy that somebody else has set up."""
        if self._is_tunnelled(connection.scope) or not connection.client:
            return False
        forwarded = any(name in connection.headers for name in _PROXY_HEADERS)
        return not forwarded and not ipaddress.ip_address(connection.client.host).is_global

    async def link(self, connection: HTTPConnection, path: str) -> Json:
        """While shared, people in the room also get a `nearby` link, which outlives the tunnel."""
        public_url = self._tunnel.url
        if self._is_tunnelled(connection.scope) or not public_url:
            return await super().link(connection, path)
        public = await asyncio.to_thread(network.link, public_url + path)
        return {**public, "nearby": await super().link(connection, path)}

    def wrap(self, app: ASGIApp) -> ASGIApp:
        async def home(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "lifespan":
                return await app(scope, receive, send)
            if not self._is_meant_for_us(scope):
                return await errors.error_response(_unknown_host())(scope, receive, send)
            if self._is_tunnelled(scope):
                # Cloudflare sets this header itself, whatever the visitor sent.
                scope["client"] = (Headers(scope=scope).get("cf-connecting-ip", "the tunnel"), 0)
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
            if scope.get("method") == "POST" and scope["path"].startswith(("/api/tables", "/api/owner")):
                self._awake.note_play()
            await app(scope, receive, send)
            if self._is_tunnelled(scope) and scope["path"].endswith(("/join", "/moves")):
                await self._note_far_players(HTTPConnection(scope))
            return None

        return home

    async def _note_far_players(self, connection: HTTPConnection) -> None:
        with suppress(Refusal):
            if "code" in connection.path_params:  # it was not refused before it reached its route
                request = api.table_request(connection, api.token_of(connection), None)
                table, caller = await request.look()
                self._far_away.note(table.code, caller.ids if caller else ())

    @asynccontextmanager
    async def running(self, stop: Callable[[], None]) -> AsyncIterator[None]:
        self._stop_server = stop
        try:
            with self._awake:
                yield
        finally:
            self._instance.withdraw()
            await self._tunnel.stop()

    def _is_meant_for_us(self, scope: Scope) -> bool:
        """Another site can point its own name at this computer, and its page would then be at home."""
        name = network.host_name(Headers(scope=scope).get("host", ""))
        if name in self._names or name in (self._tunnel.name, network.host_name(scope["server"][0])):
            return True
        return name in network.own_addresses()

    def _is_tunnelled(self, scope: Scope) -> bool:
        return bool(scope["server"][1] == self._tunnel.port)

    def _for_owner(self, method: str, path: str, work: Callable[[Request], Awaitable[Response]]) -> Route:
        async def owners_call(request: Request) -> Response:
            if not self.is_owner(request):
                raise refusals.not_owner()
            return await work(request)

        return Route(f"/api/owner{path}", owners_call, methods=[method])

    async def _status(self, request: Request) -> Response:
        links = await asyncio.to_thread(lambda: list(map(network.link, self.site.network_urls())))
        text, url = cloudflared.how_to_install()
        install = {"text": text.to_dict(), "url": url}
        far_away = await self._far_away.unfinished(host_of(request).app)
        share = {**self._tunnel.status._asdict(), "install": install}
        return errors.json_response({"links": links, "share": share, "far_away": far_away})

    async def _start_sharing(self, request: Request) -> Response:
        self._tunnel.start()
        return await self._status(request)

    async def _stop_sharing(self, request: Request) -> Response:
        await self._tunnel.stop()
        return await self._status(request)

    async def _stop_table(self, _: Request) -> Response:
        self._instance.withdraw()
        self._stop_server()
        return Response(status_code=204)
