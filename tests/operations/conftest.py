import pytest

from tests.support.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it starts it again."""
    with Postgres() as cluster:
        yield cluster
