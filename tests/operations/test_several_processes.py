"""Two server processes on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.operations.logs import assert_discreet
from tests.operations.processes import family, frozen
from tests.operations.regulars import TABLES, Club
from tests.support.client import Api, ok, refusal
from tests.support.server import Server, wait_for


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgres):
    settings = {"db": postgres.new_database(), "metrics": True, "away_seconds": 2}
    folder = tmp_path_factory.mktemp("several")
    with Server(folder, **settings) as one, Server(folder, **settings) as other:
        yield one, other


@pytest.fixture
def apis(servers):
    for server in servers:
        if server.process.poll() is not None:
            server.start()
    with Api(servers[0]) as one, Api(servers[1]) as other:
        yield one, other


def is_away(state, seat):
    return state["table"]["seats"][seat]["away"]


def test_moves_reactions_presence_and_removal_cross_between_processes(apis):
    ase, _, kari = apis[0].start_game(seats=["human"] * 3)
    kari = kari.through(apis[1])
    with ase.socket() as ases:
        ases.until("state", lambda state: is_away(state, kari.seat))
        with kari.socket() as karis:
            ases.until("state", lambda state: not is_away(state, kari.seat))
            moved = ok(ase.move(ase.state()))
            karis.until("state", lambda state: state["seq"] == moved["seq"])
            ok(kari.post("/reactions", reaction="clap"))
            assert ases.until("reaction")["seat"] == kari.seat
            ok(ase.request("DELETE", f"/players/{kari.id}"))
            assert karis.until("error")["code"] == "bad_token"


def test_the_database_picks_one_of_two_moves_or_two_joins_sent_to_both_processes_at_once(apis):
    def statuses(send, player):
        replies = pool.map(send, [player.through(api) for api in apis])
        return sorted(reply.status_code for reply in replies)

    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            table = apis[0].open_table()
            ase = table.join("Åse")
            assert statuses(lambda guest: guest.post("/join"), table) == [200, 409]
            state = ok(ase.through(apis[1]).post("/start"))
            assert statuses(lambda device, state=state: device.move(state), ase) == [200, 409]
            assert [ase.through(api).state()["seq"] for api in apis] == [state["seq"] + 1] * 2


def test_a_bot_moves_once_when_a_process_freezes_in_its_turn_and_wakes_after_the_other_took_over(
    servers, apis
):
    def bot_moves():
        return [server.metric("kortbord_bot_moves_total") for server in servers]

    for _ in range(20):  # on a busy machine its turn may be over before the process is frozen
        before = bot_moves()
        (ase,) = apis[0].start_game("skittunnan", ["bot:easy", "human"], pace="slow")
        with frozen(family(servers[0])):
            if ase.through(apis[1]).state()["seq"] == 1:
                ase.through(apis[1]).wait(lambda state: state["seq"] > 1)
                ase.through(apis[1]).describe(settings={"pace": "instant"})
                break
        ase.wait(lambda state: state["legal"])
    else:
        raise AssertionError("the process was never frozen in the bot's turn")
    state = ase.wait(lambda state: state["legal"])
    assert [line["seq"] for line in state["log"]] == list(range(2, state["seq"] + 1))
    wait_for(lambda: sum(bot_moves()) - sum(before) >= len(state["log"]), "the moves to be counted")
    assert sum(bot_moves()) - sum(before) == len(state["log"])


def test_a_game_goes_on_across_two_processes_when_the_database_crashes_and_one_is_killed(
    servers, apis, postgres
):
    one, other = servers
    ase, ola = apis[0].start_game()
    state = ase.state()
    with Club(one, other, tables=TABLES[:2]) as club, ola.through(apis[1]).socket() as his:
        his.until("state")
        club.play_on()
        postgres.stop("immediate")
        try:
            assert refusal(ase.move(state)) == (503, "storage_unavailable")
            assert [api.get("/healthz").status_code for api in apis] == [503, 503]
        finally:
            postgres.start()
        wait_for(lambda: ase.move(state).is_success, "the move to be taken")
        his.until("state", lambda news: news["seq"] == state["seq"] + 1)
        club.play_on()
        one.kill()
        club.play_on()
    assert club.counts["games"] >= 2
    assert_discreet(one.log + other.log, [ase, ola, *club.players])
