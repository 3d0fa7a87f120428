"""Score books in memory. Facts never change, so a book is kept up to date by reading only the new ones."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from kortbord.app import decoding, stored
from kortbord.app.errors import Damaged
from kortbord.app.host import Clock, Fact, Storage
from kortbord.people.book import Book
from kortbord.people.facts import Body, Ending, Retraction, about
from kortbord.people.lines import Line, read_line
from kortbord.tables import keys, refusals
from kortbord.tables.finished import Finished

_BOOKS_KEPT = 200
_FACTS_AT_A_TIME = 500
_GAMES_AT_A_TIME = 25


@dataclass(slots=True)
class _OpenBook:
    book: Book = field(default_factory=Book)
    read_to: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Books:
    def __init__(self, storage: Storage, clock: Clock) -> None:
        self._storage, self._clock = storage, clock
        self._open: OrderedDict[frozenset[str] | None, _OpenBook] = OrderedDict()

    async def about(self, subjects: Collection[str] | None) -> Book:
        """The book of those players or that table, or with `None` the whole family's."""
        scope = None if subjects is None else frozenset(subjects)
        opened = self._open.setdefault(scope, _OpenBook())
        self._open.move_to_end(scope)
        if len(self._open) > _BOOKS_KEPT:
            self._open.popitem(last=False)
        wanted = None if scope is None else list(scope)
        async with opened.lock:
            while wanted != []:
                found = await self._storage.facts(wanted, opened.read_to, _FACTS_AT_A_TIME)
                for number, fact in found:
                    opened.read_to = number
                    with suppress(Damaged):  # it is left out, and harms nothing else
                        _add(opened.book, fact)
                if len(found) < _FACTS_AT_A_TIME:
                    break
                await asyncio.sleep(0)  # so that no move waits for a thick book
        return opened.book

    async def entries(self, player: str) -> set[str]:
        """All that are the same person, found without reading everybody's book."""
        known: set[str] = set()
        found = {player}
        while found != known:
            known, found = found, (await self.about(found)).entries(player)
        return found

    def forget(self) -> None:
        """For a host that has deleted facts."""
        self._open.clear()

    async def add(self, *facts: Body, key: str = "") -> None:
        """A fact is named by what it says, so it counts once. With a new `key` it is said anew."""
        now = self._clock.now()
        ids = (keys.id_for(decoding.encode(body), key) for body in facts)
        await self._storage.add_facts([stored.fact(next(ids), now, body) for body in facts])

    async def retract(self, fact: str, body: Body) -> None:
        id_, retraction = keys.id_for(fact, "retraction"), Retraction(fact)
        await self._storage.add_facts([stored.fact(id_, self._clock.now(), retraction, about=about(body))])

    async def fact(self, result: str) -> tuple[Fact, Finished]:
        found = await self._storage.fact(result) if keys.is_id(result) else None
        if found is None or not isinstance(game := stored.read_fact(found), Finished):
            raise refusals.no_game()
        return found, game

    async def game(self, result: str) -> tuple[Finished, Ending, float]:
        """A game whose moves are known, and when it ended."""
        found, game = await self.fact(result)
        if found.detail is None:
            raise refusals.no_game()
        return game, stored.read_ending(found), found.at


def _add(book: Book, fact: Fact) -> None:
    if fact.kind == "game":
        with stored.damage_of(fact.id):
            line = read_line(fact.at, fact.body)
        book.add_game(line)
    else:
        book.add(fact.id, fact.at, stored.read_fact(fact))


def read_game(line: Line) -> Finished | None:
    """`None` if it is damaged."""
    with suppress(Damaged):
        if isinstance(game := stored.read_fact(Fact(line.id, "game", line.at, (), line.body)), Finished):
            return game
    return None


async def read_games(lines: Iterable[Line]) -> AsyncIterator[tuple[Line, Finished]]:
    for count, line in enumerate(lines, 1):
        if game := read_game(line):
            yield line, game
        if count % _GAMES_AT_A_TIME == 0:
            await asyncio.sleep(0)
