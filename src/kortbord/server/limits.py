"""Counting what each client does."""

import ipaddress
import re
import time
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import accumulate

from kortbord.server import errors
from kortbord.server.config import Config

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


class Places:
    """Open connections: at most `most`, and `most_each` for one address."""

    def __init__(self, most: int, most_each: int) -> None:
        self._most, self._most_each = most, most_each
        self._taken: Counter[str] = Counter()
        self.total = 0

    def enter(self, address: str) -> None:
        if self._taken[address] >= self._most_each:
            raise errors.too_many_connections(429)
        if self.total >= self._most:
            raise errors.too_many_connections(503)
        self._taken[address] += 1
        self.total += 1

    def leave(self, address: str) -> None:
        self.total -= 1
        self._taken[address] -= 1
        if not self._taken[address]:
            del self._taken[address]


class Limits:
    def __init__(self, config: Config) -> None:
        self.requests = Rate("too_many_requests", config.requests_per_second, config.requests_per_second * 10)
        self.messages = Rate("too_many_messages", config.messages_per_second, config.messages_per_second * 10)
        self.tables = Rate("too_many_tables", config.tables_per_day / 86_400, config.tables_per_day)
        self.players = Rate("too_many_players", config.players_per_day / 86_400, config.players_per_day)
        self.guesses = Rate("too_many_guesses", config.guesses_per_minute / 60, config.guesses_per_minute * 5)
        self.records = Rate("too_many_records", config.records_per_minute / 60, config.records_per_minute)
        self.sockets = Places(config.sockets, config.sockets_per_address)

    def forget_idle(self) -> None:
        for rate in (self.requests, self.messages, self.tables, self.players, self.guesses, self.records):
            rate.forget_idle()


def address_of(client: tuple[str, int] | None) -> str:
    return _household(client[0]) if client else ""


@lru_cache(maxsize=4096)
def _household(host: str) -> str:
    """One IPv6 customer has a whole /64 to send from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


def check_nesting(data: bytes, most: int) -> None:
    """Asked before the JSON is parsed."""
    if data.count(b"[") + data.count(b"{") > most:
        steps = (1 if bracket in b"[{" else -1 for bracket in _STRING_OR_BRACKET.findall(data) if bracket)
        if max(accumulate(steps), default=0) > most:
            raise errors.too_deep(most)
