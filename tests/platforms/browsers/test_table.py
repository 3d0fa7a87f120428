"""The server's table in Firefox and WebKit, at an address that is not localhost."""

import pytest
from selenium.webdriver import Keys

from tests.browser import scenes
from tests.support.client import Api, Player, ok
from tests.support.server import Server, wait_for


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as server, Api(server) as client:
        yield client


@pytest.fixture
def visit(window, api):
    def visit(path):
        window.visit(f"http://{window.home_network}:{api.base_url.port}{path}")
        assert not window.script("return isSecureContext")

    return visit


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 3}), ("skittunnan", {})])
def test_a_whole_game_is_played_by_taps(window, visit, api, game, rules):
    [player] = api.start_game(game, ["human", "bot:normal"], rules=rules)
    visit(f"/t/{player.code}#seat={player.token}")
    window.sees("Your turn")
    window.photograph(game)
    window.play_to_the_end()
    window.photograph(f"{game}-result")

    state = player.state()
    assert state["result"]
    assert window.texts(".scores td") == [str(score) for score in state["result"]["scores"]]
    window.press("Play again")
    player.wait(lambda state: state["table"]["game_number"] == 2)


def test_a_table_is_opened_joined_and_started_from_the_lobby(window, visit, api):
    visit("/")
    window.photograph("start")
    window.press("With friends", "Skip")
    link = window.named("input", "Link").get_property("value")
    guest = Player(api, link.rpartition("/")[2]).join("Bestemor")
    window.sees("Bestemor")
    assert window.script("return arguments[0].clientWidth", window.find("[aria-label='QR code']")) > 100
    window.photograph("lobby")
    window.press("Start")
    assert len(guest.wait(lambda state: state["view"])["view"]["hand"]) in (0, 5)
    window.reload().find(".hand [data-spot]")


def test_a_guest_sits_down_by_the_link(window, visit, api):
    host = api.open_table().join("Åse")
    visit(f"/t/{host.code}")
    window.press("Sit down")
    window.named("input", "Your name").send_keys("Ola", Keys.ENTER)
    host.wait(lambda state: state["table"]["seats"][1]["name"]["en"] == "Ola")
    ok(host.post("/start"))
    window.find(".board")


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 3}), ("skittunnan", {})])
def test_a_finished_game_is_stepped_through_with_the_coach(window, visit, api, game, rules):
    players = scenes.finished(api, game, 2, rules=rules)
    moves = len(ok(players[0].get("/record"))["moves"])
    visit(f"/t/{players[0].code}#seat={players[0].token}")
    window.press("Look back")
    window.sees("Winning chances")
    window.find("input[type=range]").send_keys(Keys.HOME)
    window.press("One move on", "One move on")
    window.sees(f"Move 2 of {moves}")
    window.find("input[type=range]").send_keys(Keys.END)
    wait_for(lambda: window.find("input[type=range]").get_property("value") == str(moves), "the last move")
    window.photograph(f"{game}-replay")
