"""Databases as earlier releases wrote them. Every later Kortbord must open them, so they are never changed.

- `schema-N.sql` is a database of that version, and `schema-N.json` what each person saw.
- `schema-1-finished` has tables with finished games, and the score book that each must get.
- `family-7510220.backup` came from that release's `kortbord backup`. Its first three tables were begun with
  6b599e2. `family-7510220.json` says what happened at each table, and what its tokens were shown.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

FIXTURES = Path(__file__).parent / "fixtures"
FAMILY_BACKUP = FIXTURES / "family-7510220.backup"


def expected_of(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


FAMILY = expected_of("family-7510220")


def put(name, where, harm=""):
    """Fills an empty database of either kind, in the fixture's own schema."""
    is_file = "://" not in str(where)
    with closing(sqlite3.connect(where if is_file else ":memory:")) as old:
        if name == "family-7510220":
            with closing(sqlite3.connect(":memory:")) as backup:
                backup.deserialize(FAMILY_BACKUP.read_bytes())
                backup.backup(old)
        else:
            old.executescript((FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
        old.executescript(harm)
        if not is_file:
            _copy_to_postgresql(old, where)
    return expected_of(name)


def _copy_to_postgresql(old, url):
    with psycopg.connect(url) as new:
        for name, create in old.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL").fetchall():
            new.execute(create.replace("WITHOUT ROWID", "").replace("DOUBLE", "DOUBLE PRECISION"))
            for row in old.execute(f"SELECT * FROM {name}") if "CREATE TABLE" in create else ():
                new.execute(f"INSERT INTO {name} VALUES ({', '.join(['%s'] * len(row))})", row)
