"""The tables in memory. Storage is the truth: a change is shown here only once it is stored."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol

from kortbord.app import stored
from kortbord.app.errors import Damaged, Unavailable
from kortbord.app.host import Clock, Storage, Visitor
from kortbord.app.presence import Presence
from kortbord.core import Json, Refusal
from kortbord.tables import keys, refusals, showing
from kortbord.tables.room import Room
from kortbord.tables.table import Caller, Table

_IDLE_SECONDS = 60
_PATIENCE_SECONDS = 9


class Subscriber(Protocol):
    """What a table asks of an open page."""

    held: frozenset[str]
    """The players of its device."""

    def checked_for(self, visitor: Visitor) -> Room | None: ...

    def wake(self) -> None: ...

    def post(self, message: Json) -> None: ...

    def end(self, reason: Exception) -> None: ...

    def skip_if_answered(self, visitor: Visitor, table: Table, after_seq: int) -> None: ...


@dataclass(slots=True)
class LiveTable:
    table: Table | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0
    used_at: float = 0
    subscriptions: set[Subscriber] = field(default_factory=set)
    away: frozenset[str] = frozenset()
    public: Json | None = None
    """The table's public part, until the room or `away` changes."""

    @property
    def in_use(self) -> bool:
        return bool(self.requests or self.subscriptions)

    def changed(self) -> None:
        for subscription in self.subscriptions:
            subscription.wake()


class LiveTables:
    def __init__(self, storage: Storage, clock: Clock, presence: Presence, most_cached: int) -> None:
        self.on_change: Callable[[Table, Table], None] = lambda before, after: None
        """Told of each change that was stored from here."""
        self.on_load: Callable[[Table], None] = lambda table: None
        self._storage, self._clock, self._presence, self._most_cached = storage, clock, presence, most_cached
        self._live: OrderedDict[str, LiveTable] = OrderedDict()

    def __len__(self) -> int:
        return len(self._live)

    async def create(self, room: Room, key: str | None = None) -> Table:
        """The same key leads to the same codes, and so to the table that it has opened already."""
        key, attempt = key or keys.new_token(), 0
        room.opened_with = keys.receipt(key)
        while True:
            table = Table(keys.code_for(key, attempt), room)
            if await self._storage.write(stored.change(None, table, self._clock.now())):
                return table
            with suppress(Damaged, refusals.NotFound):
                if (there := await self.get(table.code)).room.opened_with == room.opened_with:
                    return there
            attempt += 1

    async def get(self, code: str) -> Table:
        """As it is stored now, whichever process or command last changed it."""
        async with self._locked(code) as live:
            return await self._reread(code, live)

    async def change(self, code: str, action: Callable[[Table], Table], at: float | None = None) -> Table:
        """Stores what `action` makes of the table. It is asked again if the table turns out to be newer.

        `at` is the time to give the change, if that is not now.
        """
        async with self._locked(code) as live:
            before, fresh = (live.table, False) if live.table else (await self._reread(code, live), True)
            while True:
                try:
                    after = action(before)
                except Refusal:
                    if fresh:
                        raise
                else:
                    if after is before and fresh:
                        return before
                    if after is not before and await self._storage.write(
                        stored.change(before, after, at or self._clock.now())
                    ):
                        break
                before, fresh = await self._reread(code, live), True
            self._show(live, after)
            self.on_change(before, after)
            return after

    @asynccontextmanager
    async def _locked(self, code: str) -> AsyncIterator[LiveTable]:
        live = self._live.get(code) or self._live.setdefault(code, LiveTable())
        self._live.move_to_end(code)
        live.requests += 1
        live.used_at = self._clock.monotonic()
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS), live.lock:
                yield live
        except TimeoutError:
            raise Unavailable("no answer") from None
        finally:
            live.requests -= 1
            if live.table is None and not live.in_use:
                del self._live[code]
            elif len(self._live) > self._most_cached:
                self._forget_one()

    async def _reread(self, code: str, live: LiveTable) -> Table:
        known = live.table
        try:
            found = await self._storage.read(code, known.seq if known else 0)
            if found is None:
                raise refusals.no_table()
            if known and known.rev == found.rev:
                return known
            if known and known.rev > found.rev:  # it was restored from a backup
                live.table = None
                return await self._reread(code, live)
            table = stored.read_table(code, found, known)
        except (refusals.NotFound, Damaged) as error:
            live.table = None
            for subscription in live.subscriptions:
                subscription.end(error)
            raise
        self._show(live, table)
        self.on_load(table)
        return table

    def _show(self, live: LiveTable, table: Table) -> None:
        if live.table is None or live.table.room is not table.room:
            live.public, live.away = None, self._presence.away(table)
        live.table = table
        live.changed()

    def state(self, table: Table, caller: Caller | None, after_seq: int = 0) -> Json:
        live = self._live.get(table.code)
        if live is None or live.table is not table:
            live = LiveTable(table)
        self._show_presence(live)
        live.public = live.public or showing.public_part(table, live.away)
        return showing.state(table, caller, live.public, after_seq)

    def see(self, code: str, players: Iterable[str], *, elsewhere: bool = False) -> None:
        note = self._presence.hear_of if elsewhere else self._presence.see
        came_back = [player for player in players if note(code, player)]
        if came_back and (live := self._live.get(code)):
            self._show_presence(live)

    def _show_presence(self, live: LiveTable) -> None:
        if live.table and (away := self._presence.away(live.table)) != live.away:
            live.public, live.away = None, away
            live.changed()

    def update_presence(self, code: str) -> None:
        """Counts the table's subscribers as present, and shows those who have gone as away."""
        if (live := self._live.get(code)) and live.table:
            for _, person in live.table.room.people():
                if any(person.id in one.held for one in live.subscriptions):
                    self._presence.see(code, person.id)
            self._show_presence(live)

    def place_of(self, table: Table) -> LiveTable:
        """For a subscription to a table that was just fetched."""
        return self._live.get(table.code) or self._live.setdefault(table.code, LiveTable(table))

    def subscriptions(self, code: str) -> set[Subscriber]:
        return live.subscriptions if (live := self._live.get(code)) else set()

    def watched(self) -> dict[str, int]:
        """The tables that have subscribers, with the `rev` that those have been shown."""
        return {
            code: live.table.rev for code, live in self._live.items() if live.subscriptions and live.table
        }

    def is_behind(self, code: str, rev: int) -> bool:
        live = self._live.get(code)
        return live is not None and live.in_use and (not live.table or live.table.rev < rev)

    def _forget_one(self) -> None:
        for _ in range(len(self._live)):
            code, live = next(iter(self._live.items()))
            if not live.in_use:
                del self._live[code]
                return
            self._live.move_to_end(code)

    def forget_idle(self) -> None:
        long_ago = self._clock.monotonic() - _IDLE_SECONDS
        for code, live in list(self._live.items()):
            if live.used_at < long_ago and not live.in_use:
                del self._live[code]
