"""Whoever sits in a seat: one of our bots, or somebody's Python class under a time limit."""

import contextlib
import ctypes
import inspect
import queue
import threading
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from kortbord import bots
from kortbord.arena.watch import Watch
from kortbord.core import Json

START_UP = 5.0
"""Seconds that a bot gets to start in, on top of the limit for a move."""
_POLL = 0.1


class Forfeit(Exception):
    """An outside bot crashed, stalled or played illegally. The message goes on from the bot's name."""


class Player(ABC):
    """Plays games one after another, and never the same deal twice."""

    starting = False
    """The next answer includes a program's start, so its time says nothing."""

    @abstractmethod
    def sit_down(self, game_id: str, seed: int) -> None: ...

    @abstractmethod
    def choose(self, view: Json, legal: Sequence[str]) -> str: ...

    def close(self) -> None:  # noqa: B027
        """Lets go of threads and processes. The next game starts them afresh."""


class BuiltIn(Player):
    def __init__(self, level: str) -> None:
        self._bot = bots.create(level)

    def sit_down(self, game_id: str, seed: int) -> None:
        self._bot = bots.create(self._bot.level, seed)

    def choose(self, view: Json, legal: Sequence[str]) -> str:
        return self._bot.choose(view, legal)


class Stopwatch:
    """Makes calls in a thread of its own, so that the caller can give up on one that never returns."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._calls: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[Any, BaseException | None]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        self.busy = False

    def _serve(self) -> None:
        with contextlib.suppress(SystemExit):  # from `close`
            while call := self._calls.get():
                try:
                    self._answers.put((call(), None))
                except BaseException as error:
                    self._answers.put((None, error))

    def call(self, function: Callable[[], Any], limit: float) -> Any:
        deadline = time.monotonic() + limit
        self.busy = True
        self._calls.put(function)
        while (left := deadline - time.monotonic()) > 0:
            try:
                answer, error = self._answers.get(timeout=min(left, _POLL))
            except queue.Empty:
                self._watch.check()
                continue
            self.busy = False
            if error is not None:
                raise error if isinstance(error, Forfeit) else Forfeit(f"crashed: {describe(error)}")
            return answer
        raise Forfeit(f"stalled: no answer in {limit:g} s")

    def close(self) -> None:
        if self.busy:  # An endless loop would otherwise hold the GIL for the rest of the run.
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        self._calls.put(None)


class FromClass(Player):
    """A new object for each game, with a `seed` if the class takes one."""

    def __init__(self, kind: Callable[..., Any], timeout: float, watch: Watch) -> None:
        self._kind, self._timeout, self._watch = kind, timeout, watch
        self._takes_seed = "seed" in inspect.signature(kind).parameters
        self._stopwatch: Stopwatch | None = None

    def _call(self, function: Callable[[], Any], limit: float) -> Any:
        self._stopwatch = self._stopwatch or Stopwatch(self._watch)
        return self._stopwatch.call(function, limit)

    def sit_down(self, game_id: str, seed: int) -> None:
        arguments = {"seed": seed} if self._takes_seed else {}
        self._bot = self._call(lambda: self._kind(**arguments), self._timeout + START_UP)

    def choose(self, view: Json, legal: Sequence[str]) -> str:
        move: str = self._call(lambda: self._bot.choose(view, legal), self._timeout)
        return move

    def close(self) -> None:
        if self._stopwatch:
            self._stopwatch.close()
            self._stopwatch = None


def describe(error: BaseException) -> str:
    """An exception and where it was raised, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return one_line(f"{type(error).__name__}: {error}") + ("" if isinstance(error, SyntaxError) else where)


def one_line(text: str, longest: int = 200) -> str:
    """Somebody's text, made safe for a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(text.split())[:longest])
