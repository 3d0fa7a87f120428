"""Reading and writing players in SQL."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kortbord.app.host import StoredPlayer
from kortbord.store.errors import Overtaken
from kortbord.store.schema import player_index, players
from kortbord.store.transactions import Transactions, among

_ROWS = sa.select(players.c.id, players.c.rev, players.c.changed_at, players.c.body)
_FOUND = _ROWS.add_columns(player_index.c.found_by).join(player_index, player_index.c.id == players.c.id)
_NAMES_A_QUERY = 5000


class Players:
    def __init__(self, sql: Transactions) -> None:
        self._sql = sql

    def all(self) -> list[StoredPlayer]:
        rows = self._sql.rows(_ROWS, players.c.id, sa.select(players.c.id))
        return [StoredPlayer(id, rev, at, (), body) for id, rev, at, body in rows if rev]

    def find(self, questions: Sequence[Sequence[str]]) -> list[list[StoredPlayer]]:
        """For each question, the players that are found by any of its names. One query serves them all."""
        names = list({name for question in questions for name in question})
        found = defaultdict(list)
        for start in range(0, len(names), _NAMES_A_QUERY):
            wanted = among(player_index.c.found_by, names[start : start + _NAMES_A_QUERY])
            rows = self._sql.rows(
                _FOUND.where(wanted), players.c.id, sa.select(player_index.c.id).where(wanted)
            )
            for id, rev, at, body, name in rows:
                if rev:
                    found[name].append(StoredPlayer(id, rev, at, (), body))
        return [
            list({one.id: one for name in question for one in found[name]}.values()) for question in questions
        ]

    def write(self, changed: Sequence[StoredPlayer]) -> bool:
        try:
            with self._sql.writing() as connection:
                write_players(connection, changed)
        except (Overtaken, IntegrityError):
            return False
        return True


def write_players(connection: sa.Connection, changed: Sequence[StoredPlayer]) -> None:
    # Every process locks rows in the same order, so no two wait for each other.
    for one in sorted(changed, key=lambda one: one.id):
        row = {"id": one.id, "rev": one.rev, "changed_at": one.at, "body": one.body, "idle_since": None}
        if one.rev == 1:
            connection.execute(players.insert(), row)
            continue
        follows = players.update().where(players.c.id == one.id, players.c.rev == one.rev - 1)
        if not connection.execute(follows.values(row)).rowcount:
            raise Overtaken
        connection.execute(player_index.delete().where(player_index.c.id == one.id))
    if names := [{"found_by": name, "id": one.id} for one in changed for name in set(one.found_by)]:
        connection.execute(player_index.insert(), names)
