"""The functions that the page calls in its worker."""

import asyncio
import json

from kortbord.app import Application, Visitor, decoding, errors
from kortbord.app.request import Request
from kortbord.app.subscription import Subscription
from kortbord.core import Json, Refusal
from kortbord.pocket import computing
from kortbord.pocket.guests import Guest, Guests
from kortbord.pocket.page import Ask, Page
from kortbord.pocket.rows import THIS_PHONE
from kortbord.pocket.storage import RowStorage

_THIS_PAGE = Visitor(THIS_PHONE, client="page", is_owner=True, at_home=True, has_owner=True)
_AWAY_SECONDS = 10


class Host:
    """Each tab has one. They share the rows, and storage lets only the first of two changes through."""

    def __init__(self, ask: Ask) -> None:
        self._page = Page(ask)
        self._storage = RowStorage(self._page)
        self._app = Application(
            self._storage, computing.PocketComputing(self._page), away_seconds=_AWAY_SECONDS
        )
        self._guests = Guests(self._app)
        self._chores = asyncio.ensure_future(self._app.run())
        self._subscriptions: dict[int, tuple[Subscription, asyncio.Task[None]]] = {}
        self._in_order = asyncio.Lock()

    async def answer(self, name: str, arguments: str) -> str:
        """Calls one of the methods below. Its arguments and its answer cross as JSON."""
        return json.dumps(await getattr(self, name)(*json.loads(arguments)))

    async def call(
        self, method: str, path: str, body: str, watches: bool = False, guest: Json | None = None
    ) -> tuple[int, str]:
        """Whoever `watches` is shown no hand. With no `guest`, it is this phone's own page that calls."""
        data = body.encode(errors="replace")
        if guest is None:
            return await self._app.call(method, path, data, _own(watches))
        try:
            return await self._guests.call(Guest(**guest), watches, method, path, data)
        except Refusal as refusal:
            return errors.status_of(refusal), decoding.encode(errors.body_of(refusal))

    async def greet(
        self, number: int, code: str, after: int, watches: bool = False, guest: Json | None = None
    ) -> None:
        async with self._in_order:
            if number not in self._subscriptions:
                new = self._app.subscription()
                self._subscriptions[number] = new, asyncio.create_task(self._send_updates(number, new))
            try:
                visitor = _own(watches) if guest is None else self._guests.admit(Guest(**guest), watches)
                await self._subscriptions[number][0].hello(
                    Request(self._app, visitor, code), after, watch=True
                )
            except Refusal as refusal:
                self._subscriptions[number][0].post({"type": "error", **errors.body_of(refusal)})

    async def unsubscribe(self, number: int) -> None:
        async with self._in_order:
            if found := self._subscriptions.pop(number, None):
                found[0].close()
                found[1].cancel()

    async def reread(self, code: str) -> None:
        """Another tab has changed that table."""
        if code in self._app.tables.watched():
            await self._app.reread(code)

    async def restore(self, rows: Json) -> Json:
        from kortbord.pocket import backup  # seldom needed, and every import delays the start

        outcome = await backup.restore(rows, self._storage)
        for code in outcome["tables"]:
            await self.reread(code)
        return outcome

    async def think(self, job: str) -> str:
        return computing.think(job)

    async def _send_updates(self, number: int, subscription: Subscription) -> None:
        try:
            while True:
                await self._page.call("update", number, await subscription.next())
        except Refusal as refusal:
            subscription.close()
            self._subscriptions.pop(number, None)
            await self._page.call("update", number, {"type": "error", **errors.body_of(refusal)})


def _own(watches: bool) -> Visitor:
    return Visitor() if watches else _THIS_PAGE
