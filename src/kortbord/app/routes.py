"""The list of commands.

Each is an async function with a method and a path, and every host offers them all.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from kortbord.app import decoding, errors
from kortbord.app.host import Allowance
from kortbord.app.request import Request
from kortbord.core import Json

Answer = Json | bytes | None
"""Bytes are gzipped JSON."""
Command = TypeVar("Command", bound=Callable[..., Awaitable[Answer]])


class Route:
    """After the request, a command may take `body` (a dataclass, or bytes) and parts of the path or query."""

    def __init__(
        self,
        method: str,
        path: str,
        command: Callable[..., Awaitable[Answer]],
        status: int,
        limit: Allowance | None,
    ) -> None:
        self.method, self.path, self.command, self.status, self.limit = method, path, command, status, limit
        self.pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)
        _, *parameters = inspect.signature(command).parameters.values()
        self.parameters = {one.name: one.annotation for one in parameters}
        self.body = self.parameters.pop("body", None)

    def run(self, request: Request, given: Mapping[str, str], body: bytes) -> Awaitable[Answer]:
        if self.limit:
            request.visitor.charge(self.limit)
        arguments = {
            name: _read(name, kind, given[name]) for name, kind in self.parameters.items() if name in given
        }
        if self.body is not None:
            arguments["body"] = (
                body if self.body is bytes else decoding.decode(self.body, body or b"{}", "body")
            )
            request.key = getattr(arguments["body"], "key", None)
        return self.command(request, **arguments)


ROUTES: list[Route] = []


def route(
    method: str, path: str, *, status: int = 200, limit: Allowance | None = None
) -> Callable[[Command], Command]:
    """`limit` names the allowance that a public host charges the call to."""

    def register(command: Command) -> Command:
        ROUTES.append(Route(method, path, command, status, limit))
        return command

    return register


def find_route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    for one in ROUTES:
        # Compiling every pattern would delay the pocket app's start.
        is_alike = one.method == method and one.path.count("/") == path.count("/")
        if is_alike and (found := re.fullmatch(one.pattern, path)):
            return one, found.groupdict()
    raise errors.not_found()


def _read(name: str, kind: Any, text: str) -> Any:
    if kind in (str, str | None):
        return text
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise errors.bad_request(name, "must be a whole number of at most nine digits")
    return int(text)
