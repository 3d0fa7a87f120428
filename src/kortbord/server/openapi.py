"""What /openapi.json says of the commands: their bodies by their dataclasses, and the public answers."""

from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter

from kortbord.app.routes import ROUTES, Route
from kortbord.core import Json

_REFERENCE = "#/components/schemas/{model}"


class Error(BaseModel):
    code: str
    message: str
    text: dict[str, str]


class Created(BaseModel):
    code: str


class Joined(BaseModel):
    seat: int | None
    token: str
    player: str


class Result(BaseModel):
    winners: list[int]
    reason: Literal["out", "blocked"]
    scores: list[int]


class State(BaseModel):
    """A table as the caller may see it. Further keys belong to the bundled client."""

    seq: int
    view: dict[str, Any] | None
    legal: list[str]
    result: Result | None


ERRORS: dict[int | str, Json] = {
    "4XX": {"model": Error, "description": "Refused; `code` says why."},
    503: {"model": Error, "description": "Not just now; see Retry-After."},
}
ANSWERS = {"open_table": Created, "join": Joined, "start": State, "look": State, "make_move": State}
"""By the command's name."""


def describe_commands(description: Json) -> Json:
    """Adds what FastAPI cannot see, since the application reads its own arguments."""
    bodies = [
        (route, "validation", TypeAdapter(route.body)) for route in ROUTES if route.body not in (None, bytes)
    ]
    schemas, shared = TypeAdapter.json_schemas(bodies, ref_template=_REFERENCE)  # type: ignore[arg-type]
    description["components"]["schemas"] |= shared["$defs"]
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for route in ROUTES:
        operation = description["paths"][f"/api{route.path}"][route.method.lower()]
        operation["parameters"] = _parameters(route)
        operation["security"] = [{"token": []}]
        if route.body:
            schema = schemas.get((route, "validation"), {"type": "object"})
            operation["requestBody"] = {"content": {"application/json": {"schema": schema}}}
    return description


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
