"""Fills a database before the server starts, so that it is measured with games under way."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice, pairwise, takewhile, zip_longest
from typing import NamedTuple

import sqlalchemy as sa

from kortbord.app import stored
from kortbord.app.host import Fact, Write
from kortbord.people.player import Device, Player
from kortbord.store.database import open_database
from kortbord.store.tables import Store
from kortbord.tables import keys, lobby, playing, seating
from kortbord.tables.room import Person
from kortbord.tables.table import Table

_DIFFERENT_GAMES = 50
_LONG_MATCH = {"match": {"target": 10_000}}
_TABLES_A_COMMIT = 1000
_FIRST_PLAYERS = [keys.id_for(name, "benchmark") for name in ("Åse", "Ola")]
_COPY_ENTRIES = sa.text("INSERT INTO entries SELECT :new, seq, data FROM entries WHERE code = :old")


class Booking(NamedTuple):
    code: str
    tokens: list[str]


def choose(legal: Sequence[str]) -> str:
    """Mostly the first move, which builds if it can, so that games end."""
    return str(legal[0] if random.random() < 0.8 else random.choice(legal))


class Stock:
    """Two-seat Skip-Bo tables. They are copies of a few that are played out, with players of their own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._codes: set[str] = set()

    def under_way(self, tables: int) -> list[Booking]:
        """Each at a random point of its game."""

        def play() -> list[Table]:
            game = list(takewhile(lambda table: table.phase != "over", self._history()))
            return game[: random.randint(4, len(game))]

        return self._fill(tables, play)

    def at_deal(self, tables: int, game_number: int) -> list[Booking]:
        """In a match, with that game just dealt."""

        def play() -> list[Table]:
            history = self._history(_LONG_MATCH)
            return _through(history, lambda table: table.room.game_number == game_number)

        return self._fill(tables, play, different=10)

    def finished(self, tables: int) -> None:
        self._fill(tables, lambda: _through(self._history(), lambda table: table.phase == "over"))

    def _history(self, settings: dict | None = None) -> Iterator[Table]:
        """Every revision of a table where they play for ever."""
        table = Table(self._new_code(), lobby.open_room("skipbo", [None, None], {}, settings or {}))
        yield table
        for player, name in zip(_FIRST_PLAYERS, ["Åse", "Ola"], strict=True):
            yield (table := seating.join(table, Person(player, name)))
        yield (table := playing.start(table, table.caller(_FIRST_PLAYERS)))
        while True:
            if table.phase == "over":
                table = playing.next_game(table, table.room.game_number)
            else:
                move = choose(table.in_play().game.legal_moves())
                table = playing.move(table, table.caller(_FIRST_PLAYERS), table.seq, move)
            yield table

    def _fill(self, tables: int, play, different: int = _DIFFERENT_GAMES) -> list[Booking]:
        histories = [play() for _ in range(min(tables, different))]
        changes = [
            [stored.change(*pair, time.time()) for pair in pairwise([None, *one])] for one in histories
        ]
        for step in zip_longest(*changes):
            self._store.write([change for change in step if change])
        originals = [
            (stored.change(None, history[-1], time.time()), [one.fact for one in steps if one.fact])
            for history, steps in zip(histories, changes, strict=True)
        ]
        wanted, bookings = islice(cycle(originals), tables), []
        while some := list(islice(wanted, _TABLES_A_COMMIT)):
            bookings += self._copy(some)
        return bookings

    def _copy(self, originals: list[tuple[Write, list[Fact]]]) -> list[Booking]:
        bookings, writes, players, facts = [], [], [], []
        for write, games in originals:
            bookings.append(booking := Booking(self._new_code(), [keys.new_token(), keys.new_token()]))
            ids = [keys.id_for(token, "benchmark") for token in booking.tokens]
            names = {write.code: booking.code, **dict(zip(_FIRST_PLAYERS, ids, strict=True))}
            names |= {game.id: keys.id_for(booking.code, game.id) for game in games}
            room = _renamed(write.room, names)
            writes.append(write._replace(code=booking.code, room=room, players=ids, entry=None))
            facts += [
                game._replace(id=names[game.id], about=[booking.code, *ids], body=_renamed(game.body, names))
                for game in games
            ]
            for id, token in zip(ids, booking.tokens, strict=True):
                player = Player(id, write.at, devices=[Device(keys.digest(token))])
                players.append(stored.player_row(player, 1, write.at))
        assert all(self._store.write(writes))
        assert self._store.players.write(players)
        self._store.facts.add(facts)
        with self._store.sql.writing() as connection:
            codes = [
                {"new": new.code, "old": old.code} for new, (old, _) in zip(writes, originals, strict=True)
            ]
            connection.execute(_COPY_ENTRIES, codes)
        return bookings

    def _new_code(self) -> str:
        while (code := keys.code_for(keys.new_token())) in self._codes:
            pass
        self._codes.add(code)
        return code


def _renamed(text: str, names: dict[str, str]) -> str:
    for old, new in names.items():
        text = text.replace(old, new)
    return text


def _through(history: Iterator[Table], is_last) -> list[Table]:
    tables = [next(history)]
    while not is_last(tables[-1]):
        tables.append(next(history))
    return tables


@contextmanager
def stocking(database: str) -> Iterator[Stock]:
    engine = open_database(database)
    try:
        yield Stock(Store(engine))
    finally:
        engine.dispose()
