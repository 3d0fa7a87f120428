"""Reading and adding facts in SQL."""

from collections.abc import Sequence

import sqlalchemy as sa

from kortbord.app.errors import Damaged
from kortbord.app.host import Fact
from kortbord.store.errors import Corrupt
from kortbord.store.schema import fact_index, facts, last_fact
from kortbord.store.transactions import Transactions, among

_ROWS = sa.select(facts.c.number, facts.c.id, facts.c.kind, facts.c.at, facts.c.body).order_by(facts.c.number)


class Facts:
    def __init__(self, sql: Transactions) -> None:
        self._sql = sql

    def after(self, about: Sequence[str] | None, after: int, limit: int) -> list[tuple[int, Fact]]:
        numbers = sa.select(fact_index.c.number).where(fact_index.c.number > after).distinct()
        query = _ROWS.where(facts.c.number > after)
        if about is not None:
            numbers = numbers.where(among(fact_index.c.about, about))
            query = _ROWS.where(facts.c.number.in_(numbers))
        rows = sorted(self._sql.rows(query.limit(limit), facts.c.number, numbers))[:limit]
        return [(number, Fact(id, kind, at, (), body)) for number, id, kind, at, body in rows]

    def get(self, id: str) -> Fact | None:
        try:
            with self._sql.reading() as connection:
                row = connection.execute(sa.select(facts).where(among(facts.c.id, [id]))).first()
        except Corrupt:
            raise Damaged(id) from None
        return None if row is None else Fact(row.id, row.kind, row.at, (), row.body, row.detail)

    def add(self, new: Sequence[Fact]) -> None:
        with self._sql.writing() as connection:
            add_facts(connection, new)


def _take_numbers(connection: sa.Connection, count: int) -> int:
    """The first of them. The count outlives deleted facts, and the facts mend a damaged count."""
    # That row stays locked until the commit, so facts become readable in the order of their numbers.
    lock = last_fact.update().values(number=last_fact.c.number).returning(last_fact.c.number)
    counted = connection.scalar(lock)
    highest = connection.scalar(sa.select(sa.func.max(facts.c.number)))
    last = max(number for number in (0, counted, highest) if isinstance(number, int))
    connection.execute(
        last_fact.insert() if counted is None else last_fact.update(), {"number": last + count}
    )
    return last + 1


def add_facts(connection: sa.Connection, new: Sequence[Fact]) -> None:
    if not new:
        return
    first = _take_numbers(connection, len(new))
    known = set(connection.scalars(sa.select(facts.c.id).where(facts.c.id.in_([one.id for one in new]))))
    rows, index = [], []
    for number, (id, kind, at, about, body, detail) in enumerate(new, first):
        if id not in known:
            known.add(id)
            rows.append({"number": number, "id": id, "kind": kind, "at": at, "body": body, "detail": detail})
            index += [{"about": name, "number": number} for name in set(about)]
    for table, added in ((facts, rows), (fact_index, index)):
        if added:
            connection.execute(table.insert(), added)
