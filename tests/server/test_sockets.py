import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Api, Player, ok, refusal
from tests.support.server import Server


def dismissed(socket):
    """The code of the error with which the socket is closed."""
    error = socket.until("error")
    with pytest.raises(ConnectionClosed):
        socket.next()
    return error["code"]


def away(state):
    return [seat["away"] for seat in state["table"]["seats"]]


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), away_seconds=0.5) as server, Api(server) as api:
        yield api


def test_a_socket_gets_the_whole_state_and_then_only_new_lines_of_the_log(api):
    ase, ola = api.start_game("skittunnan")
    state = ok(ase.move(ase.state()))
    with ola.socket() as socket:
        assert socket.next() == {"type": "state", **ola.state()}
        ok(ase.move(state))
        assert [line["seq"] for line in socket.until("state", lambda state: state["seq"] == 3)["log"]] == [3]
        socket.send(type="ping")
        socket.until("pong")


def test_a_device_that_is_passed_round_changes_seat_with_a_new_hello(api):
    ase, ola = api.start_game()
    with ase.socket() as socket:
        assert len(socket.next()["view"]["hand"]) == 5
        for token, seat in [(ola.token, 1), (None, None)]:
            socket.send(type="hello", token=token)
            socket.until("state", lambda state, seat=seat: state["view"]["seat"] == seat)


def test_reactions_reach_everyone_and_are_no_free_chat(api):
    ase, ola = api.start_game()
    with ase.spectator().socket() as socket:
        socket.next()
        assert refusal(ola.post("/reactions", reaction="I hold a 7")) == (422, "bad_request")
        assert refusal(ola.spectator().post("/reactions", reaction="wow")) == (401, "no_token")
        assert ola.post("/reactions", reaction="clap").status_code == 204
        assert socket.until("reaction") == {"type": "reaction", "seat": 1, "reaction": "clap"}


def test_a_socket_with_a_wrong_code_or_token_is_told_so(api):
    ase, _ = api.start_game()
    for player, code in [(Player(api, "BBBBBB"), "no_table"), (Player(api, ase.code, "guess"), "bad_token")]:
        with player.socket() as socket:
            assert socket.next()["code"] == code


def test_a_removed_players_token_stops_working_on_an_open_socket_too(api):
    ase, ola = api.start_game()
    with ola.socket() as socket:
        socket.next()
        ok(ase.request("DELETE", f"/players/{ola.id}"))
        assert dismissed(socket) == "bad_token"
    assert refusal(ola.get()) == (401, "bad_token")


def test_everyone_sees_who_is_away_and_who_comes_back(impatient):
    ase, ola, kari = impatient.start_game(seats=("human",) * 3)
    with ase.socket(hello=False) as socket:
        ok(ase.call("POST", "/me/adopt", {"tokens": [kari.token]}))
        socket.send(type="hello", token=ase.token)
        socket.until("state", lambda state: away(state) == [False, True, False])
        with ola.socket():
            socket.until("state", lambda state: away(state) == [False, False, False])
            assert refusal(ase.post("/seats/1/stand-in", bot="easy")) == (409, "not_away")
            assert refusal(ola.post("/host")) == (409, "not_away")
        socket.until("state", lambda state: away(state) == [False, True, False])
        assert away(ola.state())[1] is False


def test_a_player_takes_over_from_a_host_who_is_gone_and_a_bot_stands_in(impatient):
    ase, ola = impatient.start_game()
    ola.wait(lambda state: away(state)[0])
    assert ok(ola.post("/host"))["you"]["host"]
    ok(ola.post("/seats/0/stand-in", bot="easy"))
    assert [notice["kind"] for notice in ase.state()["table"]["notices"]] == ["host", "stand_in"]
