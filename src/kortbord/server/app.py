"""The ASGI application."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from kortbord.app.routes import ROUTES
from kortbord.server import api, errors, openapi, sockets, static
from kortbord.server.guard import Guard
from kortbord.server.host import Host, host_of


async def healthz(request: Request) -> Response:
    """200 when tables can be read and stored."""
    await host_of(request).storage.check()
    return errors.json_response({"kortbord": "ok"})


async def description(_: Request) -> Response:
    return errors.json_response(openapi.describe())


def create_app(host: Host, on_ready: Callable[[], None], stop: Callable[[], None]) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with host.running(), host.deployment.running(stop):
            on_ready()  # the socket already listens, so whoever comes now waits in its backlog
            yield

    # Routes are tried in order, and moves are nearly all the traffic.
    commands = sorted(ROUTES, key=lambda route: not route.path.endswith("/moves"))
    app = Starlette(
        routes=[
            *(Route(f"/api{one.path}", api.endpoint(one), methods=[one.method]) for one in commands),
            WebSocketRoute("/api/tables/{code}/socket", sockets.serve),
            Route("/healthz", healthz),
            Route("/openapi.json", description),
            *host.deployment.routes,
            *static.ROUTES,
        ],
        lifespan=lifespan,
        exception_handlers=errors.HANDLERS,
    )
    app.router.redirect_slashes = False
    app.state.host = host
    return host.deployment.wrap(Guard(app, host.config, host.limits, host.deployment.site.public_url))
