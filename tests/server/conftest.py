import pytest

from tests.support.client import Api, ok, play_out
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with the default limits, for the tests that need no other. It must never crash."""
    with Server(tmp_path_factory.mktemp("server"), metrics=True, bot_seconds=120) as running:
        yield running
        assert running.metric("kortbord_request_seconds_count", status="500") == 0, running.log
        assert "ERROR" not in running.log, running.log


@pytest.fixture(scope="session")
def api(server):
    with Api(server) as client:
        yield client


@pytest.fixture(scope="session")
def record(api):
    """Of a short game of Skip-Bo between Åse and a bot."""
    players = api.start_game(seats=("human", "bot:easy"), rules={"stock": 2})
    play_out(players)
    return ok(players[0].get("/record"))
