"""What the application asks of the program that carries it: the server, or the pocket app."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from kortbord.core import Json

T = TypeVar("T")
JobKind = Literal["simple", "expert", "replay", "review"]
"""From quickest to slowest, so that a host can keep each from waiting behind a slower one."""
Allowance = Literal["tables", "players", "records", "reactions"]
Message = list[Any]
"""News for other applications on the same storage: a kind, a table's code, and a number or word or two."""


class Stored(NamedTuple):
    """A table as it is kept. `entries` are its game's deal, moves and undos, each with its `seq`."""

    rev: int
    seq: int
    room: str
    entries: list[tuple[int, str]]


class Fact(NamedTuple):
    """Something that has happened. It never changes, so two stores merge by the union of their facts."""

    id: str
    kind: str
    at: float
    about: Sequence[str]
    """What it is found by: players' ids, and a table's code. Reading may leave it empty."""
    body: str
    detail: str | None = None
    """A game's record. Only `Storage.fact` reads it."""


class StoredPlayer(NamedTuple):
    id: str
    rev: int
    """1 for a new one. A write must follow the stored `rev` by one."""
    at: float
    found_by: Sequence[str]
    """Its id and its devices' digests, among others. A write replaces them. Reading may leave them empty."""
    body: str


class Listed(NamedTuple):
    """A table without its game, with the time of its last change."""

    code: str
    at: float
    room: str


class Write(NamedTuple):
    """One change to a table. A field that is `None` stays as it is."""

    code: str
    follows: int | None
    """The `rev` that must be the stored one; `None` for a new table."""
    rev: int
    seq: int
    at: float
    bot_to_move: bool
    room: str | None
    status: str | None
    players: Sequence[str] | None
    """All who sit there now."""
    entry: str | None
    """To be added under `seq`."""
    forget_before: int | None
    """Entries with a lower `seq` are not needed any more."""
    fact: Fact | None
    """To be added as by `Storage.add_facts`."""


class Storage(Protocol):
    """All raise `Unavailable` while storage does not work."""

    async def read(self, code: str, after_seq: int) -> Stored | None:
        """The table with its entries after `after_seq`, in order."""

    async def write(self, write: Write) -> bool:
        """Returns once all of it would outlive a crash. `False`: the table had changed; nothing is stored."""

    async def latest(self, players: Sequence[str] | None, limit: int) -> list[Listed]:
        """The tables where any of those players sits, or any tables, the last changed first."""

    async def players(self, found_by: Sequence[str] | None) -> list[StoredPlayer]:
        """Those that are found by any of these, each once; or all."""

    async def write_players(self, players: Sequence[StoredPlayer]) -> bool:
        """All or none. `False`: one of them had changed."""

    async def add_facts(self, facts: Sequence[Fact]) -> None:
        """One whose id is stored already is passed over."""

    async def facts(self, about: Sequence[str] | None, after: int, limit: int) -> list[tuple[int, Fact]]:
        """The first `limit` facts about any of these, or about anything, with a number above `after`.

        Storage numbers them from 1, rising in the order in which they become readable.
        """

    async def fact(self, id: str) -> Fact | None:
        """With its detail."""


class JobFailed(Exception):
    """The job crashed or stalled."""


class Computing(Protocol):
    async def run(self, kind: JobKind, job: Callable[..., T], *arguments: Any) -> T:
        """Calls a module-level function with values that can be pickled.

        Raises its refusal, or `JobFailed`.
        """


class Clock(NamedTuple):
    now: Callable[[], float] = time.time
    monotonic: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


class Visitor(NamedTuple):
    """What the host knows of whoever asks."""

    token: str | None = None
    client: str | None = None
    """Names one open page, so that its subscription does not repeat what its calls were answered."""
    is_owner: bool = False
    """The owner's key of a home table came with the request."""
    at_home: bool = False
    """One of the family, who may see its score book, its players and its waiting tables."""
    has_owner: bool = False
    """There is an owner, whom somebody who has lost their device can ask."""
    link: Callable[[str], Awaitable[Json]] | None = None
    """Makes an address and a QR code of a path, where other devices can reach the host."""
    charge: Callable[[Allowance], None] = lambda allowance: None
    """Raises a refusal when that allowance is used up."""
