"""Other phones at a table here. Each is a stranger, who reaches that table and its own players and games."""

import json
import re
from typing import NamedTuple

from kortbord.app import Application, Visitor, errors
from kortbord.app.limits import Rate, check_nesting
from kortbord.people.facts import Join
from kortbord.people.player import by_id
from kortbord.tables import keys

_LARGEST_BYTES = 16_384
_DEEPEST = 16
_ID = r"[\w-]+"
# A command that is not listed is closed to guests, and so is any that is added later outside a table.
_OPEN = [
    r"(GET|POST|PATCH|DELETE) /tables/{code}(/[\w/-]+)?(\?.*)?",
    "GET /me",
    "POST /players",
    f"PATCH /players/{_ID}",
    f"(GET|POST) /players/{_ID}/ask",
    "GET /book/games",
    f"GET /games/{_ID}(/copy)?",
]


class Guest(NamedTuple):
    device: str
    """Its public key, which the page has seen it sign with."""
    code: str
    """Of the table whose QR code it scanned."""


class Guests:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._requests = Rate("too_many_requests", 30, 300)
        self._allowances = Rate("too_many_requests", 2, 40)

    def admit(self, guest: Guest, watches: bool) -> Visitor:
        """Counts one request. The prefix keeps any guest from passing for this phone."""
        self._requests.take(guest.device)
        return Visitor(
            None if watches else f"guest {guest.device}",
            client=guest.device,
            has_owner=True,
            charge=lambda allowance: self._allowances.take((guest.device, allowance)),
        )

    async def call(self, guest: Guest, watches: bool, method: str, path: str, body: bytes) -> tuple[int, str]:
        visitor, command = self.admit(guest, watches), f"{method} {path}"
        if not any(re.fullmatch(pattern.format(code=guest.code), command) for pattern in _OPEN):
            raise errors.not_found()
        if len(body) > _LARGEST_BYTES:
            raise errors.too_large(_LARGEST_BYTES)
        check_nesting(body, _DEEPEST)
        if "/hint" in path:  # the host's own moves wait while it thinks
            visitor.charge("records")
        status, answer = await self._app.call(method, path, body, visitor)
        if command == "POST /players" and status == 200:
            await self._note_home(
                json.loads(answer)["player"], json.loads(body).get("settings", {}).get("home")
            )
        return status, answer

    async def _note_home(self, player: str, home: object) -> None:
        """Games that the guest has hosted know it by its id at home, and the book should count one person.

        The claim proves nothing, so it is taken only for an id that is nobody's here.
        """
        if not isinstance(home, str) or not keys.is_id(home) or await self._app.players.find([by_id(home)]):
            return
        book = await self._app.books.about(None)
        if book.entries(home) == {home} and book.entries(player) == {player}:
            await self._app.books.add(Join(home, player))
