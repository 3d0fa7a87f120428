"""Hints, replays, reviews and puzzles: each is worked out once, however many ask for it."""

import asyncio
import datetime
import hashlib
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kortbord import bots
from kortbord.app import replays
from kortbord.app.errors import Busy
from kortbord.app.host import Computing, JobFailed, JobKind
from kortbord.core import Json, Text
from kortbord.tables import playing
from kortbord.tables.table import Caller, Table

if TYPE_CHECKING:
    from kortbord.puzzles import Puzzle

T = TypeVar("T")
_ANSWERS_KEPT = 64
_MOST_WAITING = {"expert": 200, "replay": 100, "review": 40}


def hint(view: Json, legal: Sequence[str], names: Sequence[Text]) -> Json:
    found = bots.hint(view, legal, names)
    return {"move": str(found.move), "code": found.code, "text": found.text.to_dict()}


def _digest(record: bytes) -> bytes:
    return hashlib.sha256(record).digest()


class Advice:
    def __init__(self, computing: Computing) -> None:
        self._computing = computing
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}
        self._waiting: dict[str, set[asyncio.Task[Any]]] = {kind: set() for kind in _MOST_WAITING}

    async def hint(self, table: Table, caller: Caller) -> Json:
        view, legal = playing.hint_question(table, caller)
        names = [one.name(seat) for seat, one in enumerate(table.room.occupants())]
        found = await self._once("expert", (table.code, table.rev), hint, view, legal, names)
        return {"seq": table.seq, **found}

    async def replay(self, record: bytes) -> bytes:
        """As gzipped JSON, like `review`."""
        return await self._once("replay", _digest(record), replays.replay, record)

    async def review(self, record: bytes) -> bytes:
        return await self._once("review", _digest(record), replays.review, record)

    async def assessment(self, record: bytes, seat: int) -> Json:
        return await self._once("review", (_digest(record), seat), replays.assessment, record, seat)

    async def retry(self, record: bytes, move: int, moves: tuple[str, ...]) -> Json:
        return await self._once(
            "replay", (_digest(record), move, moves), replays.try_again, record, move, moves
        )

    async def puzzle(self, date: datetime.date, level: str) -> "Puzzle":
        from kortbord import puzzles  # it loads the Skip-Bo bots, which would delay the pocket app's start

        return await self._once("replay", (date, level), puzzles.puzzle_for, date, level)

    async def _once(self, kind: JobKind, question: Hashable, job: Callable[..., T], *arguments: object) -> T:
        key, waiting = (kind, question), self._waiting[kind]
        if (answer := self._answers.get(key)) is None:
            if len(waiting) >= _MOST_WAITING[kind]:
                raise Busy
            answer = self._answers[key] = asyncio.create_task(self._computing.run(kind, job, *arguments))
            waiting.add(answer)
            answer.add_done_callback(waiting.discard)
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        try:
            return cast(T, await asyncio.shield(answer))
        except JobFailed:
            raise Busy from None
        finally:
            if answer.done() and (answer.cancelled() or answer.exception()):
                self._answers.pop(key, None)
