"""The application's own refusals, and the one shape that every error has on the wire."""

import math

from kortbord.core import Json, Refusal, Text, tr
from kortbord.tables.refusals import Conflict, Forbidden, NotFound, Stranger


class Unavailable(Refusal):
    """Storage cannot be used just now. `cause` is for the operator's log, and quotes no stored data."""

    def __init__(self, cause: str, text: Text | None = None) -> None:
        usual = tr(
            "The server cannot save or fetch the game just now: its disk may be full, or its database out of "
            "reach. Try again in a moment."
        )
        super().__init__("storage_unavailable", text or usual)
        self.cause = cause


class Damaged(Refusal):
    def __init__(self, code: str) -> None:
        text = tr("The stored game of table {code} is damaged and cannot be opened.", code=code)
        super().__init__("table_damaged", text)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("busy", tr("The bot cannot answer just now. Try again in a moment."))


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("bad_request", tr("The request cannot be read."))


class WireError(Refusal):
    def __init__(self, status: int, code: str, text: Text, retry_after: int | None = None) -> None:
        super().__init__(code, text)
        self.status = status
        self.retry_after = retry_after


_STATUS = {
    Unreadable: 400,
    Stranger: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Damaged: 410,
    Unavailable: 503,
    Busy: 503,
}


def bad_request(place: str, problem: str) -> Refusal:
    """`problem` is for a programmer, and stays in English."""
    return Refusal("bad_request", tr("Bad request at {place}: {problem}", place=place, problem=problem))


def not_found() -> Refusal:
    return NotFound("not_found", tr("There is nothing at this address."))


def too_fast(code: str, wait: float) -> WireError:
    seconds = math.ceil(wait)
    return WireError(429, code, tr("Too many attempts. Try again in {seconds} s.", seconds=seconds), seconds)


def too_large(most: int, status: int = 413) -> WireError:
    return WireError(status, "too_large", tr("That is too large: the limit is {most} bytes.", most=most))


def too_deep(most: int) -> WireError:
    return WireError(422, "too_deep", tr("The JSON is nested more than {most} deep.", most=most))


def status_of(error: Refusal) -> int:
    if isinstance(error, WireError):
        return error.status
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 422)


def body_of(error: Refusal) -> Json:
    return {"code": error.code, "message": str(error), "text": error.text.to_dict()}
