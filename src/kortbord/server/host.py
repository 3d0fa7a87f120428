"""The server as the application's host: SQL for storage, processes for computing, and their chores."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from starlette.requests import HTTPConnection

from kortbord import bots
from kortbord.app import Application
from kortbord.app.bot_turns import PAUSES
from kortbord.app.errors import Unavailable
from kortbord.app.host import JobFailed
from kortbord.server import metrics
from kortbord.server.config import Config
from kortbord.server.deployment import Deployment
from kortbord.server.garbage import Garbage
from kortbord.server.limits import Limits
from kortbord.server.peers import Peers
from kortbord.server.storage import SqlStorage
from kortbord.server.workers import Workers
from kortbord.store import upkeep
from kortbord.store.tables import Store
from kortbord.tables.table import Status

log = logging.getLogger(__name__)
_ABANDONED_SECONDS = PAUSES["slow"] + 1


class Host:
    def __init__(self, store: Store, config: Config, deployment: Deployment) -> None:
        self.config, self.deployment = config, deployment
        self.limits, self._garbage = Limits(config), Garbage()
        self.storage = SqlStorage(store)
        self.tables_stored = self.players_stored = 0
        self._workers = Workers(config.bot_seconds, shared=deployment.saves_memory)
        self._peers = store.channel and Peers(self.storage, store.channel)
        self._retention = upkeep.Retention(store.sql)
        self.app = Application(
            self.storage,
            self._workers,
            away_seconds=config.away_seconds,
            cached_tables=config.cached_tables,
            tell_others=self._peers.tell if self._peers else None,
            count=metrics.count,
        )
        metrics.sockets.set_function(lambda: self.limits.sockets.total)
        metrics.stored_tables.set_function(lambda: self.tables_stored)
        metrics.live_tables.set_function(self.app.tables.__len__)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        work = [self.app.run(), _every(2, self._catch_up), _every(20, self._tidy), _every(600, self._expire)]
        if self._peers:
            work += [self._peers.run(self.app), _every(0.5, self._resume_bots)]
        else:
            work.append(_until_done(self._resume_bots))
            work.append(_every(2, lambda: self.storage.query(self.storage.store.sql.checkpoint_if_resting)))
        if self.config.warm_up:
            work.append(_until_done(lambda: self._workers.run("expert", bots.warm_up)))
        if self.deployment.has_owner:
            work.append(_until_done(self._read_familys_book))
        tasks = [asyncio.create_task(one) for one in work]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._workers.stop()
            self.storage.close()

    async def _catch_up(self) -> None:
        """Finds what no notification told of: one was lost, or an operator's command made the change."""
        if before := self.app.tables.watched():
            stored = await self.storage.query(self.storage.store.revisions, list(before))
            for code, rev in self.app.tables.watched().items():
                # One that has changed meanwhile is newer than the answer, and is looked at next time.
                if before.get(code) == rev != stored.get(code):
                    await self.app.reread(code)

    async def _resume_bots(self) -> None:
        """With several processes, the one that made the last move is first given time to make the next."""
        waited = _ABANDONED_SECONDS if self._peers else -1
        await self.app.bots.resume(await self.storage.query(self.storage.store.waiting_bots, waited))

    async def _read_familys_book(self) -> None:
        """So that the first start page does not wait for a thick one."""
        (await self.app.books.about(None)).totals()

    async def _tidy(self) -> None:
        self.limits.forget_idle()
        self._workers.stop_idle()
        self._garbage.collect_if_piled_up(len(self.app.tables) + self.limits.sockets.total)

    async def _expire(self) -> None:
        days: dict[Status, float] = {
            "unfinished": self.config.keep_unfinished_days,
            "finished": self.config.keep_finished_days,
            "unused": self.config.keep_unused_days,
        }
        while self.deployment.deletes_old_tables and (
            deleted := await self.storage.query(self._retention.sweep, days)
        ):
            self.app.books.forget()
            log.info("deleted %d tables and players that were past their time", deleted)
        self.tables_stored, self.players_stored = await self.storage.query(
            upkeep.count, self.storage.store.sql
        )


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _succeeds(chore)
        await asyncio.sleep(seconds)


async def _until_done(chore: Callable[[], Awaitable[None]]) -> None:
    while not await _succeeds(chore):
        await asyncio.sleep(10)


async def _succeeds(chore: Callable[[], Awaitable[None]]) -> bool:
    try:
        await chore()
        return True
    except (Unavailable, JobFailed):
        pass  # logged where it was met
    except Exception:
        log.exception("a chore failed")
    return False
