"""Runs the bots' turns. Any process may try one: storage lets only the first move through."""

import asyncio
import logging
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from kortbord import bots
from kortbord.app.errors import Unavailable
from kortbord.app.host import Clock, Computing, JobFailed, JobKind
from kortbord.app.live import LiveTables
from kortbord.core import Json, Refusal
from kortbord.tables import playing
from kortbord.tables.table import Table

log = logging.getLogger(__name__)
PAUSES = {"slow": 1.6, "normal": 0.9, "fast": 0.35, "instant": 0.0}
_SIMPLER = {"master": "expert", "expert": "normal", "easy": None, "random": None}
"""What plays for a level that fails. For any other it is `easy`."""
_SLOW = {"expert", "master", "wolf", "owl"}
_REST_SECONDS = 300
_RETRY_SECONDS = 1
_GIVE_WAY_SECONDS = 0.025


def choose(level: str, view: Json, legal: Sequence[str]) -> str:
    return str(bots.create(level, compiled=False).choose(view, legal))


class BotTurns:
    def __init__(
        self, tables: LiveTables, computing: Computing, clock: Clock, count: Callable[[str, str], None]
    ) -> None:
        self._tables, self._computing, self._clock, self._count = tables, computing, clock, count
        self._turns: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._resting: dict[tuple[str, str], float] = {}
        """Levels that failed at a table, and with level "" tables that cannot go on: when to try again."""
        self._people_played_at = 0.0
        self._queue_behind_people = asyncio.Lock()

    def wake(self, table: Table) -> None:
        if not _only_bots_play(table):
            self._people_played_at = self._clock.monotonic()
        turn = (table.code, table.seq)
        if (level := table.bot_to_move) and turn not in self._turns:
            self._turns[turn] = asyncio.create_task(self._take_turn(table, level))
            self._turns[turn].add_done_callback(lambda _: self._turns.pop(turn))

    async def resume(self, codes: Iterable[str]) -> None:
        """Takes up the turns that a process left when it ended."""
        running = {code for code, _ in self._turns}
        for code in codes:
            if code not in running and not self._rests(code, ""):
                try:
                    self.wake(await self._tables.get(code))
                except Unavailable:
                    raise
                except Refusal:
                    self._rest(code, "")

    async def _take_turn(self, table: Table, level: str) -> None:
        due = self._clock.monotonic() + _pause(table)
        try:
            if _only_bots_play(table):
                await self._give_way()
            level, move = await self._choose(table.code, level, *playing.question(table))
            await self._clock.sleep(max(due - self._clock.monotonic(), 0))
            await self._store(table, move)
            self._count("bot_moves", level)
        except Refusal as error:
            if error.code not in ("stale", "not_started"):
                self._rest(table.code, "")
        except Exception:
            log.exception("the bot's turn at table %s failed", table.code)
            self._rest(table.code, "")

    async def _store(self, table: Table, move: str) -> None:
        """Outlasts a storage fault, since nothing else would wake the bot after it."""
        while True:
            with suppress(Unavailable):
                await self._tables.change(table.code, lambda now: playing.bot_move(now, table.seq, move))
                return
            await self._clock.sleep(_RETRY_SECONDS)

    async def _give_way(self) -> None:
        """Bots alone would play as fast as the host can go. While people play, they move one at a time."""
        async with self._queue_behind_people:
            if self._clock.monotonic() - self._people_played_at < 2 * _GIVE_WAY_SECONDS:
                await self._clock.sleep(_GIVE_WAY_SECONDS)

    async def _choose(self, code: str, wanted: str, view: Json, legal: list[str]) -> tuple[str, str]:
        """The move, and the level that chose it: the wanted one, unless it fails twice running."""
        level: str | None = wanted
        while level and len(legal) > 1:
            if not self._rests(code, level):
                kind: JobKind = "expert" if level in _SLOW else "simple"
                for _ in range(2):
                    with suppress(JobFailed, Refusal):
                        if (move := await self._computing.run(kind, choose, level, view, legal)) in legal:
                            return level, move
                log.error("the %s bot failed at table %s; a simpler one plays for a while", level, code)
                self._count("bot_failures", level)
                self._rest(code, level)
            level = _SIMPLER.get(level, "easy")
        return "random" if len(legal) > 1 else "forced", random.choice(legal)

    def _rest(self, code: str, level: str) -> None:
        self._resting[code, level] = self._clock.monotonic() + _REST_SECONDS

    def _rests(self, code: str, level: str) -> bool:
        return self._resting.get((code, level), 0) > self._clock.monotonic()

    def forget_idle(self) -> None:
        self._resting = {key: until for key, until in self._resting.items() if self._rests(*key)}

    def stop(self) -> None:
        for task in self._turns.values():
            task.cancel()


def _only_bots_play(table: Table) -> bool:
    return all(seat.playing_bot for seat in table.room.seats)


def _pause(table: Table) -> float:
    """Shorter after a move that showed the table no card, since there is less to take in."""
    last = table.in_play().log[-1:]
    nothing_shown = any(line.event.card is None and not line.event.ends_turn for line in last)
    return PAUSES[table.room.pace] * (0.6 if nothing_shown else 1)
