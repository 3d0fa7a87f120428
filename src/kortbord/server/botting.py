"""Runs the bots' turns. Any process may try one: the database lets only the first move through."""

import asyncio
import logging
import random
import time
from contextlib import suppress

from kortbord import bots
from kortbord.core import Json, Refusal
from kortbord.server import jobs, metrics
from kortbord.server.hall import Hall
from kortbord.server.workers import Busy, Failed, Worker
from kortbord.store.errors import Unavailable
from kortbord.tables import playing
from kortbord.tables.table import Table

log = logging.getLogger(__name__)
PAUSES = {"slow": 1.6, "normal": 0.9, "fast": 0.35, "instant": 0.0}
_SIMPLER = {"expert": "normal", "normal": "easy", "casual": "easy"}
_EXPERT_START_SECONDS = 5  # enough to load compiled code; while it must be compiled, `normal` plays
_REST_SECONDS = 300
_GIVE_WAY_SECONDS = 0.025


class Bots:
    def __init__(self, hall: Hall, seconds: float) -> None:
        self._hall, self._seconds = hall, seconds
        # Apart, so that the simple bots wait neither for a search nor for a compile.
        self.simple = Worker("simple", 100_000, low_priority=False)
        self.expert = Worker("expert", 200, low_priority=True, first_job=bots.warm_up)
        self._turns: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._resting: dict[tuple[str, str], float] = {}
        """Levels that failed at a table, and with level "" tables that cannot go on: when to try again."""
        self._people_played_at = 0.0
        self._queue_behind_people = asyncio.Lock()

    def wake(self, table: Table) -> None:
        if not _only_bots_play(table):
            self._people_played_at = time.monotonic()
        turn = (table.code, table.seq)
        if (level := table.bot_to_move) and turn not in self._turns:
            self._turns[turn] = asyncio.create_task(self._take_turn(table, level))
            self._turns[turn].add_done_callback(lambda _: self._turns.pop(turn))
        elif table.phase == "lobby" and any(seat.bot for seat in table.room.seats):
            self.simple.start()

    async def resume(self, codes: list[str]) -> None:
        """Takes up turns that were left by a process that died, or by a database fault."""
        running = {code for code, _ in self._turns}
        for code in codes:
            if code not in running and not self._rests(code, ""):
                try:
                    self.wake(await self._hall.get(code))
                except Unavailable:
                    return
                except Refusal:
                    self._rest(code, "")

    async def _take_turn(self, table: Table, level: str) -> None:
        due = time.monotonic() + _pause(table)
        try:
            if _only_bots_play(table):
                await self._give_way()
            level, move = await self._choose(table.code, level, *playing.question(table))
            await asyncio.sleep(max(due - time.monotonic(), 0))
            await self._hall.change(table.code, lambda now: playing.bot_move(now, table.seq, move))
            metrics.bot_moves.labels(level).inc()
        except Refusal as error:
            if error.code not in ("stale", "not_started") and not isinstance(error, Unavailable):
                self._rest(table.code, "")
        except Exception:
            log.exception("the bot's turn at table %s failed", table.code)
            self._rest(table.code, "")

    async def _give_way(self) -> None:
        """Bots alone would play as fast as the server can go. While people play, they move one at a time."""
        async with self._queue_behind_people:
            if time.monotonic() - self._people_played_at < 2 * _GIVE_WAY_SECONDS:
                await asyncio.sleep(_GIVE_WAY_SECONDS)

    async def _choose(self, code: str, wanted: str, view: Json, legal: list[str]) -> tuple[str, str]:
        """The move, and the level that chose it: the wanted one, or the best that works."""
        level: str | None = wanted
        while level and len(legal) > 1:
            if not self._rests(code, level):
                with suppress(Busy):
                    if (move := await self._ask(level, view, legal)) in legal:
                        return level, move
                    log.error("the %s bot failed at table %s; a simpler one plays for a while", level, code)
                    metrics.bot_failures.labels(level).inc()
                    self._rest(code, level)
            level = _SIMPLER.get(level)
        return "random" if len(legal) > 1 else "forced", random.choice(legal)

    async def _ask(self, level: str, view: Json, legal: list[str]) -> str:
        """No move at all is the empty string."""
        with suppress(Failed, Refusal):
            if level == "expert":
                return await self.expert.ask(
                    jobs.choose,
                    level,
                    view,
                    legal,
                    seconds=self._seconds,
                    start_seconds=_EXPERT_START_SECONDS,
                )
            # Every table's simple bots wait behind this one, so it gets less time.
            return await self.simple.ask(jobs.choose, level, view, legal, seconds=self._seconds / 3)
        return ""

    def _rest(self, code: str, level: str) -> None:
        self._resting[code, level] = time.monotonic() + _REST_SECONDS

    def _rests(self, code: str, level: str) -> bool:
        return self._resting.get((code, level), 0) > time.monotonic()

    def forget_idle(self) -> None:
        self._resting = {key: until for key, until in self._resting.items() if self._rests(*key)}

    async def close(self) -> None:
        for task in self._turns.values():
            task.cancel()
        await self.simple.close()
        await self.expert.close()


def _only_bots_play(table: Table) -> bool:
    return all(seat.playing_bot for seat in table.room.seats)


def _pause(table: Table) -> float:
    """Shorter after a move that showed the table no card, since there is less to take in."""
    last = table.in_play().log[-1:]
    nothing_shown = any(line.event.card is None and not line.event.ends_turn for line in last)
    return PAUSES[table.room.settings.pace] * (0.6 if nothing_shown else 1)
