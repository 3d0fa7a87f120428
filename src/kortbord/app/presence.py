"""Who is away. It is never stored: applications on the same storage tell each other whom they hear from."""

import math
from collections.abc import Callable

from kortbord.app.host import Clock, Message
from kortbord.tables.table import Table

Place = tuple[str, str]
"""A table's code and a player's id."""


class Presence:
    def __init__(self, clock: Clock, away_seconds: float, tell_others: Callable[[Message], None]) -> None:
        self._now, self._grace, self._tell_others = clock.monotonic, away_seconds, tell_others
        self._seen: dict[Place, float] = {}
        self._told: dict[Place, float] = {}
        self._hearing_since = self._ticked_at = self._now()
        self.tick_seconds = min(away_seconds / 5, 3)
        """How often open subscriptions must be counted as seen."""

    def away(self, table: Table) -> frozenset[str]:
        if table.room.by_message:
            return frozenset()  # nobody is expected to be there
        long_ago = self._now() - self._grace
        # After a start, or a pause of this process, people first get time to be heard again.
        if self._hearing_since > long_ago or self._ticked_at < long_ago:
            return frozenset()
        people = (person.id for _, person in table.room.people())
        return frozenset(one for one in people if self._seen.get((table.code, one), -math.inf) < long_ago)

    def see(self, code: str, player: str) -> bool:
        """Notes a sign of life, and says whether it ends a silence."""
        place, now = (code, player), self._now()
        if now - self._told.get(place, -math.inf) >= self.tick_seconds / 2:
            self._told[place] = now
            self._tell_others(["here", code, player])
        return self._note(place, now)

    def hear_of(self, code: str, player: str) -> bool:
        """The same from another process.

        It tells only twice a tick, so the sign counts for that much longer.
        """
        return self._note((code, player), self._now() + self.tick_seconds / 2)

    def _note(self, place: Place, when: float) -> bool:
        before = self._seen.get(place, -math.inf)
        self._seen[place] = max(before, when)
        return before < self._now() - self._grace

    def set_hearing(self, hearing: bool) -> None:
        """While the other processes cannot be heard, and for the grace time after, nobody counts as away."""
        self._hearing_since = self._now() if hearing else math.inf

    def tick(self) -> None:
        now = self._now()
        if now - self._ticked_at > self._grace:
            self._hearing_since = max(self._hearing_since, now)
        self._ticked_at = now

    def forget_idle(self) -> None:
        long_ago = self._now() - self._grace
        self._seen = {place: when for place, when in self._seen.items() if when > long_ago}
        self._told = {place: when for place, when in self._told.items() if when > long_ago}
