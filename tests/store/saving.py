import time
from dataclasses import replace
from itertools import count

import sqlalchemy as sa

from kortbord.app import stored
from kortbord.people import results
from kortbord.tables import keys
from tests.tables.sitting import step

_numbers = count()


def opened(store, table):
    """Stores it under a code of its own."""
    return saved(store, None, replace(table, code=keys.code_for(str(next(_numbers)))))


def save(store, before, after):
    return store.write([stored.change(before, after, time.time())]) == [True]


def saved(store, before, after):
    assert save(store, before, after)
    return after


def record_of(store, table):
    """Of the last game that was finished there."""
    fact = store.facts.get(table.room.finished.id)
    return results.record(stored.read_fact(fact), stored.read_ending(fact))


def games_of(store, *about):
    return [stored.read_fact(fact) for _, fact in store.facts.after(about or None, 0, 999)]


def played_out(store, table):
    for _ in range(5000):
        if table.phase != "playing":
            return table
        table = saved(store, table, step(table))
    raise AssertionError("the game does not end")


def same(one, other):
    """Also in what can be undone, and in the log."""

    def facts(table):
        play = table.play and (table.play.game.record(), table.play.log, len(table.play.undoable))
        return table.code, table.rev, table.seq, table.room, play

    return facts(one) == facts(other)


def run_sql(engine, statement, **values):
    with engine.begin() as connection:
        result = connection.execute(sa.text(statement), values)
        return result.all() if result.returns_rows else None
