"""The application's storage on a SQL database, in threads.

Calls that wait together share a query or a commit.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Generic, TypeVar

from kortbord.app.errors import Unavailable
from kortbord.app.host import Fact, Listed, Stored, StoredPlayer, Write
from kortbord.server import metrics
from kortbord.store.tables import Store

log = logging.getLogger(__name__)
T = TypeVar("T")
Question = TypeVar("Question")
_PATIENCE_SECONDS = 8
_LARGEST_BATCH = 200
_GATHERING_SECONDS = 0.02
_HEALTH_SECONDS = 1


class Batches(Generic[Question, T]):
    """Whatever is asked while one batch is being answered goes into the next."""

    def __init__(
        self, answer: Callable[[list[Question]], Awaitable[Sequence[T | Exception]]], pause: float = 0
    ) -> None:
        self._answer, self._pause = answer, pause
        self._waiting: list[tuple[Question, asyncio.Future[T]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            batch = [(question, answer) for question, answer in batch if not answer.cancelled()]
            outcomes = await self._outcomes([question for question, _ in batch]) if batch else []
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
            if len(batch) > 1:
                await asyncio.sleep(self._pause)

    async def _outcomes(self, questions: list[Question]) -> Sequence[T | Exception]:
        try:
            return await self._answer(questions)
        except Exception as error:
            if isinstance(error, Unavailable) or len(questions) == 1:
                return [error] * len(questions)
            # One table's fault must not fail the others that shared its batch.
            return [outcome for one in questions for outcome in await self._outcomes([one])]


class SqlStorage:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(3, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._reads: Batches[tuple[str, int], Stored | None] = Batches(partial(self.query, store.read))
        self._players: Batches[Sequence[str], list[StoredPlayer]] = Batches(
            partial(self.query, store.players.find)
        )
        # A commit costs as much CPU as a move, so a busy server pauses to make fewer of them.
        self._writes: Batches[Write, bool] = Batches(self._commit, _GATHERING_SECONDS)
        self._faults: dict[str, str] = {}
        self._checked_at = -_HEALTH_SECONDS * 2.0

    async def read(self, code: str, after_seq: int) -> Stored | None:
        return await self._reads.ask((code, after_seq))

    async def write(self, write: Write) -> bool:
        return await self._writes.ask(write)

    async def latest(self, players: Sequence[str] | None, limit: int) -> list[Listed]:
        return await self.query(self.store.latest, players, limit)

    async def players(self, found_by: Sequence[str] | None) -> list[StoredPlayer]:
        return await (self.query(self.store.players.all) if found_by is None else self._players.ask(found_by))

    async def write_players(self, players: Sequence[StoredPlayer]) -> bool:
        return await self._in_thread("writing", self._writer, partial(self.store.players.write, players))

    async def add_facts(self, facts: Sequence[Fact]) -> None:
        await self._in_thread("writing", self._writer, partial(self.store.facts.add, facts))

    async def facts(self, about: Sequence[str] | None, after: int, limit: int) -> list[tuple[int, Fact]]:
        return await self.query(self.store.facts.after, about, after, limit)

    async def fact(self, id: str) -> Fact | None:
        return await self.query(self.store.facts.get, id)

    async def query(self, call: Callable[..., T], *arguments: Any) -> T:
        """Any other use of the database."""
        return await self._in_thread("reading", self._readers, partial(call, *arguments))

    async def check(self) -> None:
        """Raises `Unavailable` unless tables can be stored.

        While all is well, it tries once a second at most.
        """
        if self._faults or time.monotonic() - self._checked_at > _HEALTH_SECONDS:
            await self.query(self.store.revisions, [""])
            await self._in_thread("writing", self._writer, self.store.try_writing)
            self._checked_at = time.monotonic()

    async def _commit(self, writes: list[Write]) -> Sequence[bool | Exception]:
        with metrics.commits.time():
            return await self._in_thread("writing", self._writer, partial(self.store.write, writes))

    async def _in_thread(self, work: str, threads: ThreadPoolExecutor, call: Callable[[], T]) -> T:
        """Logs a fault when it begins and when it ends."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                answer = await asyncio.get_running_loop().run_in_executor(threads, call)
        except (TimeoutError, Unavailable) as error:
            fault = error if isinstance(error, Unavailable) else Unavailable("no answer")
            if self._faults.get(work) != fault.cause:
                log.error("%s the database fails: %s", work, fault.cause)
            self._faults[work] = fault.cause
            raise fault from None
        if self._faults.pop(work, None):
            log.warning("%s the database works again", work)
        return answer

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writer.shutdown()
        self.store.engine.dispose()
