"""What commands work with."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

from kortbord.app.advice import Advice
from kortbord.app.books import Books
from kortbord.app.host import Clock, Computing, Message, Storage
from kortbord.app.live import LiveTables
from kortbord.app.players import Players
from kortbord.app.presence import Presence
from kortbord.core import Refusal


class Services:
    def __init__(
        self,
        storage: Storage,
        computing: Computing,
        clock: Clock | None = None,
        *,
        away_seconds: float = math.inf,
        cached_tables: int = 2_000,
        tell_others: Callable[[Message], None] | None = None,
    ) -> None:
        """`tell_others` reaches the `hear` of other processes on the same storage."""
        self.storage, self.clock = storage, clock or Clock()
        self._tell_others = tell_others or (lambda message: None)
        self.presence = Presence(self.clock, away_seconds, self._tell_others)
        self.tables = LiveTables(storage, self.clock, self.presence, cached_tables)
        self.players = Players(storage, self.clock, self.tables)
        self.books = Books(storage, self.clock)
        self.advice = Advice(computing)
        self._rereading: set[asyncio.Task[None]] = set()

    async def reread(self, code: str) -> None:
        """Shows what somebody else has stored for that table."""
        with suppress(Refusal):
            await self.tables.get(code)

    def announce(self, message: Message) -> None:
        """Tells something that is not stored to this process and the others."""
        self.hear(message)
        self._tell_others(message)

    def hear(self, message: Message) -> None:
        match message:
            case ["changed", str(code), int(rev)] if self.tables.is_behind(code, rev):
                self._rereading.add(task := asyncio.create_task(self.reread(code)))
                task.add_done_callback(self._rereading.discard)
            case ["here", str(code), str(player)]:
                self.tables.see(code, [player], elsewhere=True)
            case ["reaction", str(code), seat, reaction]:
                for subscription in self.tables.subscriptions(code):
                    subscription.post({"type": "reaction", "seat": seat, "reaction": reaction})
