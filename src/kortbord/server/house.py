"""One running server: its parts, and the chores that keep them right."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from kortbord.core import Refusal
from kortbord.server import errors, metrics
from kortbord.server.advisers import Advisers
from kortbord.server.botting import PAUSES, Bots
from kortbord.server.config import Config
from kortbord.server.hall import Hall
from kortbord.server.limits import Limits
from kortbord.server.network import Site
from kortbord.server.presence import Presence
from kortbord.server.storage import Storage
from kortbord.store import upkeep
from kortbord.store.channel import Channel, Message
from kortbord.store.errors import Unavailable
from kortbord.store.tables import Store
from kortbord.tables.room import Room
from kortbord.tables.table import Status, Table

log = logging.getLogger(__name__)
_ABANDONED_SECONDS = PAUSES["slow"] + 1


class House:
    def __init__(self, store: Store, config: Config, site: Site) -> None:
        self.config, self.site = config, site
        self.limits = Limits(config)
        self.storage = Storage(store)
        self.presence = Presence(self.storage, config.away_seconds)
        self.hall = Hall(self.storage, self.presence, config.cached_tables)
        self.bots = Bots(self.hall, config.bot_seconds)
        self.advisers = Advisers(self.bots.expert, config.bot_seconds)
        self.hall.on_change = self.bots.wake
        self._tables_stored = 0
        self._tasks: set[asyncio.Task[None]] = set()
        metrics.sockets.set_function(lambda: self.limits.sockets.total)
        metrics.stored_tables.set_function(lambda: self._tables_stored)

    async def open_table(self, room: Room) -> Table:
        if self._tables_stored >= self.config.tables:
            raise errors.no_room_for_tables()
        table = await self.hall.create(room)
        self._tables_stored += 1
        return table

    def react(self, code: str, seat: int, reaction: str) -> None:
        message = ["reaction", code, seat, reaction]
        self._hear([message])
        self.storage.tell_others(message)

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        stop = threading.Event()
        if channel := self.storage.store.channel:
            self._listen(channel, stop)
        self._spawn(self.storage.write_for_ever())
        self._spawn(self.storage.tell_for_ever())
        self._spawn(_every(self.presence.tick_seconds, self._count_heads))
        self._spawn(_every(2, self._catch_up))
        self._spawn(_every(0.5, self._resume_bots))
        self._spawn(_every(20, self._forget_idle))
        self._spawn(_every(600, self._expire))
        if self.config.warm_up:
            self.bots.expert.start()
        try:
            yield
        finally:
            stop.set()
            for task in self._tasks:
                task.cancel()
            await self.bots.close()
            await self.advisers.close()
            self.storage.close()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _listen(self, channel: Channel, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def on_the_loop(handle: Callable[[Any], None]) -> Callable[[Any], None]:
            def hand_over(news: Any) -> None:
                with suppress(RuntimeError):  # the loop has just closed
                    loop.call_soon_threadsafe(handle, news)

            return hand_over

        listeners = (on_the_loop(self._hear), on_the_loop(self._set_hearing), stop)
        threading.Thread(target=channel.listen, args=listeners, name="listener", daemon=True).start()

    def _set_hearing(self, hearing: bool) -> None:
        self.presence.set_hearing(hearing)
        if hearing:  # listen first, then reread: nothing falls between
            self._spawn(_once(self._catch_up))

    def _hear(self, messages: list[Message]) -> None:
        behind = []
        for message in messages:
            match message:
                case ["changed", str(code), int(rev)] if self.hall.is_behind(code, rev):
                    behind.append(code)
                case ["here", str(code), int(person_id)]:
                    self.hall.see(code, person_id, elsewhere=True)
                case ["reaction", str(code), seat, reaction]:
                    self.hall.broadcast(code, {"type": "reaction", "seat": seat, "reaction": reaction})
        if behind:
            self._spawn(_once(partial(self._advance, behind)))

    async def _advance(self, codes: list[str]) -> None:
        for code in await self.hall.advance(codes):
            self._spawn(self._reread(code))

    async def _reread(self, code: str) -> None:
        with suppress(Refusal):
            await self.hall.get(code)

    async def _catch_up(self) -> None:
        """Finds what no notification told of: one was lost, or an operator's command made the change."""
        if codes := list(self.hall.watched()):
            stored = await self.storage.read(lambda: self.storage.store.revisions(codes))
            shown = self.hall.watched()
            for code in codes:
                if code in shown and shown[code] != stored.get(code):
                    await self._reread(code)

    async def _count_heads(self) -> None:
        for number, code in enumerate(self.hall.watched()):
            self.hall.count_heads(code)
            if number % 50 == 49:
                await asyncio.sleep(0)

    async def _resume_bots(self) -> None:
        """With several processes, the one that made the last move is first given time to make the next."""
        store = self.storage.store
        waited = _ABANDONED_SECONDS if store.channel else 0.5
        await self.bots.resume(await self.storage.read(lambda: store.waiting_bots(waited)))

    async def _forget_idle(self) -> None:
        for part in (self.limits, self.presence, self.hall, self.bots, self.advisers):
            part.forget_idle()

    async def _expire(self) -> None:
        engine, config = self.storage.store.engine, self.config
        days: dict[Status, float] = {
            "unfinished": config.keep_unfinished_days,
            "finished": config.keep_finished_days,
            "unused": config.keep_unused_days,
        }
        self._tables_stored = await self.storage.read(lambda: upkeep.count_tables(engine))
        while deleted := await self.storage.read(lambda: upkeep.expire(engine, days, most=200)):
            self._tables_stored -= deleted
            log.info("deleted %d tables that were past their time", deleted)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _once(chore)
        await asyncio.sleep(seconds)


async def _once(chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except Unavailable:
        pass  # logged where it was met, and the chore comes round again
    except Exception:
        log.exception("a chore failed")
