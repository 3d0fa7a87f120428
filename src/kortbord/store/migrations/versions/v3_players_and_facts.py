"""Players, and facts in place of each table's own score book.

It makes and fills them with today's code, so the migration that changes them must first copy that in here.
"""

import sqlalchemy as sa
from alembic import op

from kortbord.app import upgrading
from kortbord.store import schema
from kortbord.store.facts import add_facts
from kortbord.store.players import write_players
from kortbord.store.schema import Count, Seconds, Text, tables

revision = "3"
down_revision = "2"

_FACTS_A_STATEMENT = 500
_GAMES = sa.text(
    "SELECT number, finished_at, summary, ending FROM games WHERE code = :code ORDER BY number"
).columns(number=Count, finished_at=Seconds, summary=Text, ending=Text)


def upgrade() -> None:
    connection = op.get_bind()
    schema.metadata.create_all(connection)
    connection.execute(schema.last_fact.insert(), {"number": 0})
    for code in connection.scalars(sa.text("SELECT code FROM tables UNION SELECT code FROM games")).all():
        its_row = tables.c.code == code
        at, room = connection.execute(
            sa.select(tables.c.changed_at, tables.c.room).where(its_row)
        ).first() or (0, "")
        games = [upgrading.OldGame(*row) for row in connection.execute(_GAMES, {"code": code}) if row.number]
        new = upgrading.upgrade(str(code), at, room, games)
        connection.execute(tables.update().where(its_row).values(room=new.room))
        write_players(connection, new.players)
        if new.seated:
            connection.execute(schema.seats.insert(), [{"code": code, "player": one} for one in new.seated])
        for start in range(0, len(new.facts), _FACTS_A_STATEMENT):
            add_facts(connection, new.facts[start : start + _FACTS_A_STATEMENT])
    op.drop_table("games")
