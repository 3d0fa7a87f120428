"""What /openapi.json says of the commands: their bodies by their dataclasses, and the public answers."""

from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any, Literal

from pydantic import TypeAdapter

from kortbord.app.routes import ROUTES, Route
from kortbord.core import Json

_REFERENCE = "#/components/schemas/{model}"


@dataclass
class Error:
    code: str
    message: str
    text: dict[str, str]


@dataclass
class Created:
    code: str


@dataclass
class Joined:
    seat: int | None
    token: str
    player: str


@dataclass
class Result:
    winners: list[int]
    reason: Literal["out", "blocked"]
    scores: list[int]


@dataclass
class State:
    """A table as the caller may see it. Further keys belong to the bundled client."""

    seq: int
    view: dict[str, Any] | None
    legal: list[str]
    result: Result | None


_ANSWERS = {"open_table": Created, "join": Joined, "start": State, "look": State, "make_move": State}
"""By the command's name."""


@cache
def describe() -> Json:
    kinds = dict.fromkeys([Error, *_ANSWERS.values(), *(route.body for route in ROUTES)])
    schemas, shared = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds if kind not in (None, bytes)],
        ref_template=_REFERENCE,
    )

    def content(kind: object) -> Json:
        schema = schemas.get((kind, "validation"), {"type": "object"})
        return {"content": {"application/json": {"schema": schema}}}

    paths: Json = {}
    for route in ROUTES:
        name = route.command.__name__
        answer = {} if route.status == 204 else content(_ANSWERS.get(name))
        paths.setdefault(f"/api{route.path}", {})[route.method.lower()] = {
            "summary": name,
            "description": route.command.__doc__ or "",
            "parameters": _parameters(route),
            **({"requestBody": content(route.body)} if route.body else {}),
            "responses": {
                str(route.status): {"description": "Done.", **answer},
                "4XX": {"description": "Refused; `code` says why.", **content(Error)},
                "503": {"description": "Not just now; see Retry-After.", **content(Error)},
            },
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kortbord", "version": metadata.version("kortbord")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(route: Route) -> list[Json]:
    kinds = ({"code": str} if "{code}" in route.path else {}) | route.parameters
    places = {name: "path" if f"{{{name}}}" in route.path else "query" for name in kinds}
    return [
        {
            "name": name,
            "in": places[name],
            "required": places[name] == "path",
            "schema": TypeAdapter(kind).json_schema(),
        }
        for name, kind in kinds.items()
    ]
