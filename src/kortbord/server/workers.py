"""Slow or risky work runs in other processes, where it can be timed and ended without harm to the tables."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import time
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from kortbord.core import Refusal
from kortbord.server import jobs, metrics

log = logging.getLogger(__name__)
T = TypeVar("T")
_LONGEST_START = 900
_SECONDS_OF_COMPILING = 15
_SECONDS_AFTER_A_BAD_START = 30
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


class Busy(Exception):
    """The worker is still starting, or has too much to do. Nothing is wrong with the job."""


class Failed(Exception):
    """The job crashed or stalled."""


class Worker:
    """One process that does one job at a time. It starts when first needed, and again after a fault."""

    def __init__(
        self, name: str, most_waiting: int, *, low_priority: bool, first_job: Callable[[], None] = jobs.greet
    ) -> None:
        self._name, self._most_waiting = name, most_waiting
        self._low_priority, self._first_job = low_priority, first_job
        self._process: Process | None = None
        self._starting: asyncio.Task[None] | None = None
        self._started_at = self._used_at = self._no_start_before = 0.0
        self._turn = asyncio.Lock()
        self._waiting = 0
        metrics.workers_ready.labels(name).set_function(self._is_ready)

    def _is_ready(self) -> bool:
        alive = self._process is not None and self._process.returncode is None
        return alive and self._starting is not None and self._starting.done()

    def start(self) -> asyncio.Task[None]:
        ended = self._starting is not None and self._starting.done() and not self._is_ready()
        if self._starting is None or (ended and time.monotonic() > self._no_start_before):
            self._started_at = time.monotonic()
            self._starting = asyncio.create_task(self._start())
        return self._starting

    async def _start(self) -> None:
        try:
            await self._launch()
            if time.monotonic() - self._started_at > _SECONDS_OF_COMPILING:
                self._kill()  # the compiler never gives its memory back, and its work is on disk now
                await self._launch()
        except (OSError, Failed, Refusal):
            log.error("the %s worker did not start as it should", self._name)
            self._no_start_before = time.monotonic() + _SECONDS_AFTER_A_BAD_START

    async def _launch(self) -> None:
        self._process = process = await self._spawn()
        await self._exchange(process, self._first_job, (), _LONGEST_START)

    async def _spawn(self) -> Process:
        # The server's own import path, so that it finds the same Kortbord.
        program = f"import sys; sys.path[:] = {sys.path!a}\n"
        program += f"from {jobs.__name__} import work; work({self._low_priority})"
        below_normal = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if self._low_priority else 0
        return await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            program,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD},
            **cast(Any, {"creationflags": below_normal} if below_normal else {}),
        )

    async def ask(
        self, job: Callable[..., T], *arguments: object, seconds: float, start_seconds: float = 60
    ) -> T:
        """The job gets `seconds` once it is its turn. A worker is waited for until `start_seconds` old."""
        if self._waiting >= self._most_waiting:
            raise Busy
        self._waiting += 1
        try:
            while True:
                if not self._is_ready():
                    starting = self.start()
                    await asyncio.wait(
                        [starting], timeout=self._started_at + start_seconds - time.monotonic()
                    )
                    if not self._is_ready():
                        raise Busy
                async with self._turn:
                    if self._process and self._is_ready():  # unless the job before this one ended it
                        return cast(T, await self._exchange(self._process, job, arguments, seconds))
        finally:
            self._waiting -= 1
            self._used_at = time.monotonic()

    async def _exchange(
        self, process: Process, job: Callable[..., Any], arguments: object, seconds: float
    ) -> Any:
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            async with asyncio.timeout(seconds):
                process.stdin.write(jobs.frame((job, arguments)))
                (length,) = jobs.LENGTH.unpack(await process.stdout.readexactly(jobs.LENGTH.size))
                outcome, answer = pickle.loads(await process.stdout.readexactly(length))
        except (OSError, EOFError, RuntimeError) as error:
            fault = "stalled" if isinstance(error, TimeoutError) else "died"
            log.error("the %s worker %s in %s", self._name, fault, job.__name__)
            self._kill()
            raise Failed from None
        except asyncio.CancelledError:
            self._kill()  # or the next job would get this one's answer
            raise
        if outcome == "refused":
            raise Refusal(*answer)
        if outcome == "failed":
            log.error("the %s worker failed in %s\n%s", self._name, job.__name__, answer)
            raise Failed
        return answer

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()

    def rest_if_idle(self, seconds: float) -> None:
        """Gives its memory back."""
        if not self._waiting and self._is_ready() and time.monotonic() - self._used_at > seconds:
            self._kill()

    async def close(self) -> None:
        process = self._process
        if self._starting:
            self._starting.cancel()
        self._kill()
        if process:
            await process.wait()
