"""Counting what each client does."""

import ipaddress
from collections import Counter
from functools import lru_cache

from kortbord.app.limits import Rate
from kortbord.server import errors
from kortbord.server.config import Config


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
