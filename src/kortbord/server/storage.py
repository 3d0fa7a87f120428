"""The store, for the event loop: reads in a few threads, and one writer that commits changes in groups."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from kortbord.server import metrics
from kortbord.store.channel import Message
from kortbord.store.errors import Unavailable
from kortbord.store.tables import Change, Store

log = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE_SECONDS = 8
_CHANGES_A_COMMIT = 200
_GATHERING_SECONDS = 0.012
_TELLING_SECONDS = 0.1


class Storage:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(3, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._queue: asyncio.Queue[tuple[Change, asyncio.Future[bool]]] = asyncio.Queue()
        self._outbox: asyncio.Queue[Message] = asyncio.Queue()
        self._faults: dict[str, str] = {}

    async def read(self, query: Callable[[], T]) -> T:
        return await self._patiently("reading", self._readers, query)

    async def check(self) -> None:
        """Raises `Unavailable` unless the database works. It writes only to see if a fault is gone."""
        await self.read(self.store.ping)
        if "writing" in self._faults:
            await self._patiently("writing", self._writer, self.store.try_writing)

    async def _patiently(self, work: str, threads: ThreadPoolExecutor, call: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                answer = await asyncio.get_running_loop().run_in_executor(threads, call)
        except TimeoutError:
            raise self._note_fault(work, Unavailable("no answer")) from None
        except Unavailable as error:
            raise self._note_fault(work, error) from None
        self._note_success(work)
        return answer

    async def save(self, change: Change) -> bool:
        """Returns once it is on disk. `False`: another process changed the table first."""
        done = asyncio.get_running_loop().create_future()
        self._queue.put_nowait((change, done))
        return bool(await done)

    async def write_for_ever(self) -> None:
        """Whatever comes in during one commit goes into the next, so one fsync serves many moves."""
        while True:
            batch = [await self._queue.get()]
            while len(batch) < _CHANGES_A_COMMIT and not self._queue.empty():
                batch.append(self._queue.get_nowait())
            batch = [(change, done) for change, done in batch if not done.cancelled()]
            outcomes = await self._commit([change for change, _ in batch]) if batch else []
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
            if len(batch) > 1:  # a commit costs as much as a move, so a busy server makes fewer of them
                await asyncio.sleep(_GATHERING_SECONDS)

    async def _commit(self, changes: list[Change]) -> list[bool | Exception]:
        try:
            with metrics.commits.time():
                return [*await self._patiently("writing", self._writer, partial(self.store.save, changes))]
        except Unavailable as error:
            return [error] * len(changes)
        except Exception as error:
            if len(changes) == 1:
                return [error]
            # One table's fault must not fail the others that shared its commit.
            return [outcome for change in changes for outcome in await self._commit([change])]

    def tell_others(self, message: Message) -> None:
        """A passing message to the other processes, if there can be any. It may be lost."""
        if self.store.channel:
            self._outbox.put_nowait(message)

    async def tell_for_ever(self) -> None:
        while channel := self.store.channel:
            messages = [await self._outbox.get()]
            messages += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
            try:
                await self.read(partial(channel.send, messages))
                await asyncio.sleep(_TELLING_SECONDS)  # so that a busy server sends them in bunches
            except Unavailable:
                await asyncio.sleep(0.5)

    def _note_fault(self, work: str, error: Unavailable) -> Unavailable:
        if self._faults.get(work) != error.cause:
            log.error("%s the database fails: %s", work, error.cause)
        self._faults[work] = error.cause
        return error

    def _note_success(self, work: str) -> None:
        if self._faults.pop(work, None):
            log.warning("%s the database works again", work)

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writer.shutdown()
        self.store.engine.dispose()
