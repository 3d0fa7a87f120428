import sqlalchemy as sa

from kortbord.store.tables import Change
from tests.tables.sitting import step


def saved(store, before, after):
    assert store.save([Change(before, after)]) == [True]
    return after


def played_out(store, table):
    while table.phase == "playing":
        table = saved(store, table, step(table))
    return table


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
