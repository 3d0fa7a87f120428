"""Limits on what a stranger sends, for any host that has strangers."""

import re
import time
from collections.abc import Hashable
from itertools import accumulate

from kortbord.app import errors

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([\[\]{}])', re.DOTALL)


class Rate:
    """A token bucket for each key: `per_second` in the long run, and `burst` at once."""

    def __init__(self, code: str, per_second: float, burst: float) -> None:
        self._code = code
        self._cost = 1 / per_second
        self._credit = (max(burst, 1) - 1) * self._cost
        self._paid_until: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        wait = self._paid_until.get(key, 0) - self._credit - time.monotonic()
        if wait > 0:
            raise errors.too_fast(self._code, wait)

    def spend(self, key: Hashable) -> None:
        self._paid_until[key] = max(self._paid_until.get(key, 0), time.monotonic()) + self._cost

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.spend(key)

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._paid_until = {key: until for key, until in self._paid_until.items() if until > now}


def check_nesting(data: bytes, most: int) -> None:
    """Asked before the JSON is parsed."""
    if data.count(b"[") + data.count(b"{") > most:
        steps = (1 if bracket in b"[{" else -1 for bracket in _STRING_OR_BRACKET.findall(data) if bracket)
        if max(accumulate(steps), default=0) > most:
            raise errors.too_deep(most)
