"""The tables in memory. The database is the truth; a change is shown here only once it is stored."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol

from pydantic_core import to_json

from kortbord.core import Json, Refusal
from kortbord.server import metrics
from kortbord.server.presence import Presence
from kortbord.server.storage import PATIENCE_SECONDS, Storage
from kortbord.store.errors import Damaged, Unavailable
from kortbord.store.tables import Change
from kortbord.tables import keys, showing
from kortbord.tables.refusals import NotFound
from kortbord.tables.room import Room
from kortbord.tables.table import Caller, Table

_IDLE_SECONDS = 60


class Watcher(Protocol):
    """An open socket."""

    def wake(self) -> None:
        """The table has changed."""

    def post(self, message: Json) -> None: ...

    def dismiss(self, reason: Refusal) -> None: ...

    def people(self) -> list[int]:
        """The ids of those who use it."""


@dataclass(slots=True)
class Live:
    table: Table | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    used_at: float = 0
    watchers: set[Watcher] = field(default_factory=set)
    away: frozenset[int] = frozenset()
    public: Json | None = None
    """The table's public part, until the room or `away` changes."""
    states: dict[tuple[Caller | None, int], bytes] = field(default_factory=dict)
    """What has been shown since the last change: a mover's reply and socket share one, as do spectators."""

    def changed(self) -> None:
        self.states.clear()
        for watcher in self.watchers:
            watcher.wake()


class Hall:
    def __init__(self, storage: Storage, presence: Presence, most_cached: int) -> None:
        self.on_change: Callable[[Table], None] = lambda table: None
        """Told of each change that this process has stored."""
        self._storage, self._presence, self._most_cached = storage, presence, most_cached
        self._live: OrderedDict[str, Live] = OrderedDict()
        metrics.live_tables.set_function(self._live.__len__)

    async def create(self, room: Room) -> Table:
        async with _in_good_time():
            while True:
                table = Table(keys.new_code(), room)
                if await self._storage.save(Change(None, table)):
                    return table

    async def get(self, code: str) -> Table:
        """As it is stored now, whichever process or command last changed it."""
        async with self._holding(code) as live:
            return await self._refresh(code, live)

    async def advance(self, codes: list[str]) -> list[str]:
        """Shows what another process has just stored. Returns the tables that need a `get` after all."""
        known = {code: live.table for code in codes if (live := self._live.get(code)) and live.table}
        newer = await self._storage.read(lambda: self._storage.store.advance(known))
        left = []
        for code in codes:
            live = self._live.get(code)
            if code in newer and live and live.table is known[code] and not live.users:
                self._show(live, newer[code])
            else:
                left.append(code)
        return left

    async def change(self, code: str, action: Callable[[Table], Table]) -> Table:
        """Stores what `action` makes of the table. It is asked again if the table turns out to be newer."""
        async with self._holding(code) as live:
            before, fresh = (live.table, False) if live.table else (await self._refresh(code, live), True)
            while True:
                try:
                    after = action(before)
                except Refusal:
                    if fresh:
                        raise
                else:
                    if after is before and fresh:
                        return before
                    if after is not before and await self._storage.save(Change(before, after)):
                        break
                before, fresh = await self._refresh(code, live), True
            metrics.changes.inc(after.seq - before.seq)
            self._show(live, after)
            self.on_change(after)
            return after

    @asynccontextmanager
    async def _holding(self, code: str) -> AsyncIterator[Live]:
        live = self._live.get(code) or self._live.setdefault(code, Live())
        self._live.move_to_end(code)
        live.users += 1
        live.used_at = time.monotonic()
        try:
            async with _in_good_time(), live.lock:
                yield live
        finally:
            live.users -= 1
            if live.table is None and not (live.users or live.watchers):
                del self._live[code]
            elif len(self._live) > self._most_cached:
                self._let_one_go()

    async def _refresh(self, code: str, live: Live) -> Table:
        known = live.table
        try:
            table = await self._storage.read(lambda: self._storage.store.load(code, known))
        except (NotFound, Damaged) as error:
            live.table = None
            for watcher in live.watchers:
                watcher.dismiss(error)
            raise
        if table is not known:
            self._show(live, table)
        return table

    def _show(self, live: Live, table: Table) -> None:
        if live.table is None or live.table.room is not table.room:
            live.public, live.away = None, self._presence.away(table)
        live.table = table
        live.changed()

    def state(self, table: Table, caller: Caller | None, after_seq: int = 0) -> bytes:
        """`showing.state` as JSON."""
        live = self._live.get(table.code)
        if live is None or live.table is not table:
            live = Live(table)
        self._show_presence(live)
        if (caller, after_seq) not in live.states:
            live.public = live.public or showing.public_part(table, live.away)
            live.states[caller, after_seq] = to_json(showing.state(table, caller, live.public, after_seq))
        return live.states[caller, after_seq]

    def see(self, code: str, person_id: int, *, elsewhere: bool = False) -> None:
        came_back = (self._presence.hear_of if elsewhere else self._presence.see)(code, person_id)
        if came_back and (live := self._live.get(code)):
            self._show_presence(live)

    def _show_presence(self, live: Live) -> None:
        if live.table and (away := self._presence.away(live.table)) != live.away:
            live.public, live.away = None, away
            live.changed()

    def count_heads(self, code: str) -> None:
        """Counts the people at the table's sockets as present, and shows those who have gone as away."""
        if live := self._live.get(code):
            for person_id in {person_id for watcher in live.watchers for person_id in watcher.people()}:
                self._presence.see(code, person_id)
            self._show_presence(live)

    def live(self, table: Table) -> Live:
        """The place of a table that was just fetched, for a socket to watch."""
        return self._live.get(table.code) or self._live.setdefault(table.code, Live(table))

    def watched(self) -> dict[str, int]:
        """The tables that have sockets, with the `rev` that those have been shown."""
        return {code: live.table.rev for code, live in self._live.items() if live.watchers and live.table}

    def is_behind(self, code: str, rev: int) -> bool:
        live = self._live.get(code)
        return (
            live is not None
            and bool(live.watchers or live.users)
            and (not live.table or live.table.rev < rev)
        )

    def broadcast(self, code: str, message: Json) -> None:
        if live := self._live.get(code):
            for watcher in live.watchers:
                watcher.post(message)

    def _let_one_go(self) -> None:
        for _ in range(len(self._live)):
            code, live = next(iter(self._live.items()))
            if not (live.users or live.watchers):
                del self._live[code]
                return
            self._live.move_to_end(code)

    def forget_idle(self) -> None:
        long_ago = time.monotonic() - _IDLE_SECONDS
        for code, live in list(self._live.items()):
            if live.used_at < long_ago and not (live.users or live.watchers):
                del self._live[code]


@asynccontextmanager
async def _in_good_time() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS + 1):
            yield
    except TimeoutError:
        raise Unavailable("no answer") from None
