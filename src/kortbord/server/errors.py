"""The server's own refusals, and the one shape that every error has on the wire."""

import math
from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from kortbord.core import Json, Refusal, quoted
from kortbord.server import metrics
from kortbord.store.errors import Damaged, Unavailable
from kortbord.tables.refusals import Conflict, Forbidden, NotFound, Stranger

_STATUS = {Stranger: 401, Forbidden: 403, NotFound: 404, Conflict: 409, Damaged: 410, Unavailable: 503}


class WireError(Refusal):
    def __init__(self, status: int, code: str, en: str, nb: str, retry_after: float | None = None) -> None:
        super().__init__(code, en, nb)
        self.status = status
        self.retry_after = retry_after


def too_fast(code: str, wait: float) -> WireError:
    seconds = math.ceil(wait)
    return WireError(
        429,
        code,
        f"Too many attempts. Try again in {seconds} s.",
        f"For mange forsøk. Prøv igjen om {seconds} s.",
        seconds,
    )


def too_many_connections(status: int) -> WireError:
    return WireError(
        status,
        "too_many_connections",
        "There are too many connections just now. Try again in a moment.",
        "Det er for mange tilkoblinger akkurat nå. Prøv igjen om litt.",
        5,
    )


def no_room_for_tables() -> WireError:
    return WireError(
        503,
        "server_full",
        "This server has no room for more tables.",
        "Serveren har ikke plass til flere bord.",
        3600,
    )


def busy() -> WireError:
    return WireError(
        503,
        "busy",
        "The bot cannot answer just now. Try again in a moment.",
        "Roboten kan ikke svare akkurat nå. Prøv igjen om litt.",
        5,
    )


def too_large(most: int, status: int = 413) -> WireError:
    return WireError(
        status,
        "too_large",
        f"That is too large: the limit is {most} bytes.",
        f"Det er for stort: grensen er {most} byte.",
    )


def too_deep(most: int) -> WireError:
    return WireError(
        422,
        "too_deep",
        f"The JSON is nested more than {most} deep.",
        f"JSON-teksten har mer enn {most} nivåer.",
    )


def too_slow() -> WireError:
    return WireError(
        408, "too_slow", "The request took too long to arrive.", "Forespørselen kom ikke fram i tide."
    )


def bad_origin() -> WireError:
    return WireError(
        403,
        "bad_origin",
        "Pages from other sites may not use this server. Behind a proxy, pass Host on or set --public-url.",
        "Sider fra andre nettsteder får ikke bruke denne serveren.",
    )


def bad_request(place: str, problem: str) -> WireError:
    return WireError(422, "bad_request", f"{place}: {problem}", f"Forespørselen er ugyldig ved {place}.")


def crashed() -> WireError:
    return WireError(500, "server_error", "Something went wrong in the server.", "Noe gikk galt på serveren.")


def error_body(error: Refusal) -> Json:
    """Also counts it: every refusal that leaves the server comes through here."""
    metrics.refusals.labels(error.code).inc()
    return {"code": error.code, "message": error.text.en, "text": error.text.to_dict()}


def json_response(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), status, headers, "application/json")


def error_response(error: Refusal) -> Response:
    status, headers = _STATUS.get(type(error), 422), {}
    if isinstance(error, WireError):
        status = error.status
        if error.retry_after:
            headers["retry-after"] = str(error.retry_after)
    elif isinstance(error, Unavailable):
        headers["retry-after"] = "2"
    elif isinstance(error, Stranger):
        headers["www-authenticate"] = "Bearer"
    return json_response(error_body(error), status, headers)


async def on_refusal(_: Request, error: Refusal) -> Response:
    return error_response(error)


async def on_crash(_: Request, _error: Exception) -> Response:
    """FastAPI raises it again afterwards, and the guard logs it."""
    return error_response(crashed())


async def on_invalid(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    place = ".".join(str(part) if str(part).isidentifier() else quoted(part) for part in first["loc"])
    return error_response(bad_request(place[:100], first["msg"]))


async def on_http_error(_: Request, error: HTTPException) -> Response:
    code, en, nb = {
        404: ("not_found", "There is nothing at this address.", "Det finnes ingenting på denne adressen."),
        405: ("wrong_method", "This address takes another method.", "Denne adressen krever en annen metode."),
    }.get(error.status_code, ("bad_request", "The request cannot be read.", "Forespørselen kan ikke leses."))
    return json_response(error_body(Refusal(code, en, nb)), error.status_code, error.headers)
