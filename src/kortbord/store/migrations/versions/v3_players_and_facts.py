"""Players, and facts in place of each table's own score book."""

import sqlalchemy as sa
from alembic import op

from kortbord.app import upgrading
from kortbord.store.facts import add_facts
from kortbord.store.players import write_players
from kortbord.store.schema import Count, Seconds, Text

revision = "3"
down_revision = "2"

_FACTS_A_STATEMENT = 500
_TABLE = sa.text("SELECT changed_at, room FROM tables WHERE code = :code").columns(
    changed_at=Seconds, room=Text
)
_GAMES = sa.text(
    "SELECT number, finished_at, summary, ending FROM games WHERE code = :code ORDER BY number"
).columns(number=Count, finished_at=Seconds, summary=Text, ending=Text)


def upgrade() -> None:
    seats = _create_index_table("seats", "player", sa.Column("code", sa.Text, primary_key=True, index=True))
    _create_index_table("player_index", "found_by", sa.Column("id", sa.Text, primary_key=True, index=True))
    _create_index_table("fact_index", "about", sa.Column("number", sa.Integer, primary_key=True, index=True))
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("rev", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("idle_since", sa.Double),
    )
    op.create_table(
        "facts",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True, index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("detail", sa.Text),
    )
    op.bulk_insert(
        op.create_table("last_fact", sa.Column("number", sa.Integer, nullable=False)), [{"number": 0}]
    )

    connection = op.get_bind()
    for code in connection.scalars(sa.text("SELECT code FROM tables UNION SELECT code FROM games")).all():
        at, room = connection.execute(_TABLE, {"code": code}).first() or (0.0, "")
        games = [upgrading.OldGame(*row) for row in connection.execute(_GAMES, {"code": code}) if row.number]
        new = upgrading.upgrade(str(code), at, room, games)
        if new.room != room:
            update = sa.text("UPDATE tables SET room = :room WHERE code = :code")
            connection.execute(update, {"code": code, "room": new.room})
        write_players(connection, new.players)
        if new.seated:
            connection.execute(seats.insert(), [{"code": code, "player": one} for one in new.seated])
        for start in range(0, len(new.facts), _FACTS_A_STATEMENT):
            add_facts(connection, new.facts[start : start + _FACTS_A_STATEMENT])
    op.drop_table("games")


def _create_index_table(name: str, found_by: str, found: sa.Column[str] | sa.Column[int]) -> sa.Table:
    return op.create_table(
        name, sa.Column(found_by, sa.Text, primary_key=True), found, sqlite_with_rowid=False
    )
