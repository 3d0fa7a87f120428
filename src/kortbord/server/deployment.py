"""How a server stands towards its visitors. This is a public one; the table at home is a subclass."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from starlette.requests import HTTPConnection
from starlette.routing import Route
from starlette.types import ASGIApp

from kortbord.core import Json
from kortbord.server import network
from kortbord.server.network import Site


class Deployment:
    deletes_old_tables = True
    has_owner = False
    saves_memory = False
    """Two worker processes do the work of four."""
    routes: Sequence[Route] = ()
    """Routes besides the application's commands."""
    proxy_port: int | None = None
    """A port on which every connection comes from one proxy, and so has no limit for its address."""

    def __init__(self, site: Site, proxies: Sequence[str] = ()) -> None:
        self.site, self.proxies = site, proxies

    def is_owner(self, connection: HTTPConnection) -> bool:
        return False

    def at_home(self, connection: HTTPConnection) -> bool:
        return False

    async def link(self, connection: HTTPConnection, path: str) -> Json:
        base = self.site.url_to_share(connection.scope["scheme"], connection.headers.get("host", ""))
        return await asyncio.to_thread(network.link, base + path)

    def wrap(self, app: ASGIApp) -> ASGIApp:
        """What a request passes before the limits."""
        return app

    @asynccontextmanager
    async def running(self, stop: Callable[[], None]) -> AsyncIterator[None]:
        """Entered once the server can answer, and left as it ends. `stop` makes it end."""
        yield
