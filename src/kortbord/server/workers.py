"""The application's computing: a process for each kind of job, so that a fault harms no table."""

import asyncio
import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from kortbord.app.host import JobFailed, JobKind
from kortbord.server import metrics, worker_process

log = logging.getLogger(__name__)
T = TypeVar("T")
_START_SECONDS = 120
_IDLE_SECONDS = 60
_TICKS = 10


class Worker:
    """One process that does one job at a time. It starts when it is needed, and again after a fault."""

    def __init__(self, kind: JobKind, seconds: float) -> None:
        self._kind, self._seconds = kind, seconds
        self._pool: ProcessPoolExecutor | None = None
        self._process_id: int | None = None
        self._turn = asyncio.Lock()
        self._used_at = 0.0
        metrics.workers_ready.labels(kind).set_function(lambda: self._process_id is not None)

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        async with self._turn:
            if self._process_id is None:
                self._process_id = await self._call(_START_SECONDS, os.getpid)
            return await self._call(self._seconds, job, *arguments)

    async def _call(self, seconds: float, job: Callable[..., T], *arguments: Any) -> T:
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), worker_process.prepare, (self._kind != "simple",)
        )
        try:
            answer = asyncio.wrap_future(self._pool.submit(worker_process.do, job, *arguments))
            # Counted in ticks, so that a pause of the whole computer uses up only one of them.
            for _ in range(_TICKS):
                if (await asyncio.wait([answer], timeout=seconds / _TICKS))[0]:
                    return answer.result()
            answer.cancel()
            fault = "stalled"
        except (BrokenExecutor, OSError):
            fault, self._process_id = "died", None
        except JobFailed as error:
            log.error("the %s worker failed in %s\n%s", self._kind, job.__name__, error)
            raise
        finally:
            self._used_at = time.monotonic()
        log.error("the %s worker %s in %s", self._kind, fault, job.__name__)
        self.stop()
        raise JobFailed

    def stop_if_idle(self) -> None:
        if not self._turn.locked() and time.monotonic() - self._used_at > _IDLE_SECONDS:
            self.stop()

    def stop(self) -> None:
        for process in multiprocessing.active_children():
            if process.pid == self._process_id:
                process.kill()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._process_id = None


class Workers:
    def __init__(self, bot_seconds: float, *, shared: bool) -> None:
        # Every table's simple bots wait behind one that stalls, so those get less time.
        seconds: dict[JobKind, float] = {
            "simple": bot_seconds / 3,
            "expert": bot_seconds,
            "replay": 30,
            "review": 240,
        }
        self._workers = {kind: Worker(kind, limit) for kind, limit in seconds.items()}
        if shared:
            # Nothing quick may wait behind a review, which takes seconds.
            self._workers |= {"simple": self._workers["expert"], "replay": self._workers["expert"]}

    async def run(self, kind: JobKind, job: Callable[..., T], *arguments: Any) -> T:
        return await self._workers[kind].run(job, *arguments)

    def stop_idle(self) -> None:
        """Gives back the memory of those that nobody waits for in the middle of a game."""
        for worker in {self._workers["replay"], self._workers["review"]} - {self._workers["expert"]}:
            worker.stop_if_idle()

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.stop()
