"""Who is away. It is never stored: processes tell each other whom they hear from."""

import math
import time

from kortbord.server.storage import Storage
from kortbord.tables.table import Table

Key = tuple[str, int]
"""A table's code and a person's id."""


class Presence:
    def __init__(self, storage: Storage, grace: float) -> None:
        self._storage = storage
        self._grace = grace
        self._seen: dict[Key, float] = {}
        self._told: dict[Key, float] = {}
        self._hearing_since = time.monotonic()

    @property
    def tick_seconds(self) -> float:
        """How often open sockets must be counted as seen."""
        return min(self._grace / 5, 3)

    def away(self, table: Table) -> frozenset[int]:
        long_ago = time.monotonic() - self._grace
        if self._hearing_since > long_ago:
            return frozenset()
        people = (person.id for _, person in table.room.people())
        return frozenset(one for one in people if self._seen.get((table.code, one), -math.inf) < long_ago)

    def see(self, code: str, person_id: int) -> bool:
        """Notes a sign of life, and says whether it ends a silence."""
        key, now = (code, person_id), time.monotonic()
        if now - self._told.get(key, -math.inf) >= self.tick_seconds / 2:
            self._told[key] = now
            self._storage.tell_others(["here", code, person_id])
        return self._note(key, now)

    def hear_of(self, code: str, person_id: int) -> bool:
        """The same from another process, which then says nothing for a while: the doubt is the player's."""
        return self._note((code, person_id), time.monotonic() + self.tick_seconds / 2)

    def _note(self, key: Key, when: float) -> bool:
        before = self._seen.get(key, -math.inf)
        self._seen[key] = max(before, when)
        return before < time.monotonic() - self._grace

    def set_hearing(self, hearing: bool) -> None:
        """While the other processes cannot be heard, and for the grace time after, nobody counts as away."""
        self._hearing_since = time.monotonic() if hearing else math.inf

    def forget_idle(self) -> None:
        long_ago = time.monotonic() - self._grace
        self._seen = {key: when for key, when in self._seen.items() if when > long_ago}
        self._told = {key: when for key, when in self._told.items() if when > long_ago}
