"""Hints, replays and reviews: asked of worker processes, and only once when many ask for the same."""

import asyncio
import hashlib
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from kortbord.core import Json
from kortbord.server import errors, jobs
from kortbord.server.workers import Busy, Failed, Worker
from kortbord.tables import playing
from kortbord.tables.table import Caller, Table

T = TypeVar("T")
_ANSWERS_KEPT = 64
_IDLE_SECONDS = 120


class Advisers:
    def __init__(self, expert: Worker, bot_seconds: float) -> None:
        self._expert, self._bot_seconds = expert, bot_seconds
        self._replays = Worker("replay", 100, low_priority=True)
        self._reviews = Worker("review", 40, low_priority=True)
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}

    async def hint(self, table: Table, caller: Caller) -> Json:
        view, legal = playing.hint_question(table, caller)
        key = (table.code, table.rev)
        hint = await self._once(
            key, self._expert, self._bot_seconds, jobs.hint, view, legal, table.room.seat_names()
        )
        return {"seq": table.seq, **hint}

    async def replay(self, record: bytes) -> bytes:
        """As gzipped JSON, like `review`."""
        return await self._once(
            ("replay", hashlib.sha256(record).digest()), self._replays, 30, jobs.replay, record
        )

    async def review(self, record: bytes) -> bytes:
        return await self._once(
            ("review", hashlib.sha256(record).digest()), self._reviews, 240, jobs.review, record
        )

    async def _once(
        self, key: Hashable, worker: Worker, seconds: float, job: Callable[..., T], *given: object
    ) -> T:
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(
                worker.ask(job, *given, seconds=seconds, start_seconds=120)
            )
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        answer = self._answers[key]
        try:
            return cast(T, await asyncio.shield(answer))
        except (Busy, Failed):
            raise errors.busy() from None
        finally:
            if answer.done() and (answer.cancelled() or answer.exception()):
                self._answers.pop(key, None)

    def forget_idle(self) -> None:
        self._replays.rest_if_idle(_IDLE_SECONDS)
        self._reviews.rest_if_idle(_IDLE_SECONDS)

    async def close(self) -> None:
        await self._replays.close()
        await self._reviews.close()
