"""Live updates. A subscriber is sent the table as it is now, so a slow one skips states and queues none."""

import asyncio
from collections import deque

from kortbord.app.host import Visitor
from kortbord.app.live import LiveTable
from kortbord.app.request import Request
from kortbord.app.services import Services
from kortbord.core import Json
from kortbord.tables import refusals
from kortbord.tables.room import Room
from kortbord.tables.table import Table

_POSTS_KEPT = 32
_TRUSTED_SECONDS = 300


class Subscription:
    """One page at one table: `hello`, then `next` again and again, and at last `close`."""

    def __init__(self, app: Services) -> None:
        self._app = app
        self._live = LiveTable()
        self._client: str | None = None
        self._token: str | None = None
        self._watch = False
        self.held: frozenset[str] = frozenset()
        self._checked: tuple[Room | None, float] = None, 0
        """The room and the time at which `held` was looked up."""
        self._shown_seq = 0
        self._changed = False
        self._posts: deque[Json] = deque(maxlen=_POSTS_KEPT)
        self._ended: Exception | None = None
        self._news = asyncio.Event()

    async def hello(self, request: Request, after_seq: int = 0, *, watch: bool = False) -> bool:
        """Sends the state, with the log after `after_seq`. Says whether the device has a seat.

        With `watch` it needs none.
        """
        table, caller = await request.look(watch=watch)
        self.held = await request.held()
        self._checked = table.room, self._app.clock.monotonic()
        self._live = self._app.tables.place_of(table)
        self._live.subscriptions.add(self)
        self._client, self._token = request.visitor.client, request.visitor.token
        self._watch, self._shown_seq = watch or self._token is None, after_seq
        self.wake()
        return caller is not None

    async def next(self) -> Json:
        """The next message. Raises whatever has ended the subscription."""
        while self._ended is None:
            if self._changed and (table := self._live.table) and not self._is_checked(table):
                token = self._token
                held = await self._app.players.held_by(token)
                if token == self._token:
                    self.held, self._checked = held, (table.room, self._app.clock.monotonic())
            elif self._changed:
                self._changed = False
                return self._state()
            elif self._posts:
                return self._posts.popleft()
            else:
                self._news.clear()
                await self._news.wait()
        raise self._ended

    def _is_checked(self, table: Table) -> bool:
        """A change of a player's devices changes their rooms too, so most moves need no new look-up."""
        room, at = self._checked
        return room is table.room and self._app.clock.monotonic() < at + _TRUSTED_SECONDS

    def checked_for(self, visitor: Visitor) -> Room | None:
        """If this is that visitor's page, the room for which `held` is known to hold."""
        is_theirs = (self._client, self._token) == (visitor.client, visitor.token)
        return (
            self._checked[0]
            if is_theirs and self._live.table and self._is_checked(self._live.table)
            else None
        )

    def close(self) -> None:
        if self._live.table:
            self._app.tables.update_presence(self._live.table.code)
        self._live.subscriptions.discard(self)

    def wake(self) -> None:
        self._changed = True
        self._news.set()

    def post(self, message: Json) -> None:
        self._posts.append(message)
        self._news.set()

    def end(self, reason: Exception) -> None:
        self._ended = reason
        self._news.set()

    def skip_if_answered(self, visitor: Visitor, table: Table, after_seq: int) -> None:
        """Leaves out the state that this very page has just got as an answer."""
        same_page = self._client and (self._client, self._token) == (visitor.client, visitor.token)
        if same_page and self._live.table is table and 0 < after_seq <= self._shown_seq:
            self._changed, self._shown_seq = False, table.seq

    def _state(self) -> Json:
        if (table := self._live.table) is None:
            raise refusals.no_table()
        caller = table.find(self.held) if self._watch else table.caller(self.held)
        state = self._app.tables.state(table, caller, self._shown_seq)
        self._shown_seq = table.seq
        return {"type": "state", **state}
