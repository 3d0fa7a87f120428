import psycopg
import pytest

from kortbord.store.database import open_database
from kortbord.store.tables import Store
from tests.support.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def where(request, tmp_path):
    """The address of an empty database, of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "tables.db")
    url = request.getfixturevalue("postgres").url("postgres")
    with psycopg.connect(url, autocommit=True) as connection:  # far quicker than a new database each time
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def open_store():
    opened = []

    def open_one(where):
        opened.append(Store(open_database(where)))
        return opened[-1]

    yield open_one
    for store in opened:
        store.engine.dispose()


@pytest.fixture
def store(open_store, where):
    return open_store(where)
