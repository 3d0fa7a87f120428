"""The ASGI application."""

from importlib import metadata
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from kortbord.core import Refusal
from kortbord.server import errors, static
from kortbord.server.api import records, seats, shapes, tables
from kortbord.server.express import Express
from kortbord.server.guard import Guard
from kortbord.server.house import House

_ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": shapes.Error, "description": "Refused; `code` says why."},
    503: {"model": shapes.Error, "description": "Not just now; see Retry-After."},
}


async def healthz(request: Request) -> Response:
    """200 when tables can be read and stored."""
    await shapes.house_of(request).storage.check()
    return errors.json_response({"kortbord": "ok"})


def create_app(house: House) -> ASGIApp:
    app = FastAPI(
        title="Kortbord",
        version=metadata.version("kortbord"),
        docs_url=None,  # FastAPI's documentation pages load scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would record errors' own words
        responses=_ERRORS,
        lifespan=house.running,
        exception_handlers={
            Refusal: errors.on_refusal,
            RequestValidationError: errors.on_invalid,
            HTTPException: errors.on_http_error,
            Exception: errors.on_crash,
        },
    )
    app.state.house = house
    for module in (tables, seats, records, static):
        app.include_router(module.router)
    app.get("/healthz")(healthz)
    app.head("/healthz", include_in_schema=False)(healthz)
    return Guard(Express(app), house.config, house.limits, house.site.public_url)
