"""A move that is shown as made is never lost, and never made twice, whatever happens to the network."""

import json
import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.client import Api, ok
from tests.support.server import Server

# In the lesson's deal. None of them turns up a card.
BUILDS = ["h1-b1", "hW-b2"]
DISCARD = "h11-d1"


def make(phone, *moves):
    for move in moves:
        phone.drag(*move.split("-"))


def moves_of(player):
    log = player.state()["log"]
    return [line["kind"] if line["kind"] == "undo" else line["move"] for line in log if line["seat"] == 0]


def cut_off(phone):
    phone.context.set_offline(True)
    phone.sees("Reconnecting")


def all_saved(phone):
    phone.page.wait_for_function(
        """() => Object.entries(JSON.parse(localStorage.kortbord).values)
          .every(([name, [, moves]]) => !name.startsWith("moves.") || !moves)"""
    )
    expect(phone.page.locator(".bar .offline")).to_have_count(0)


def block_sockets(phone):
    phone.context.route_web_socket(re.compile("socket"), lambda socket: socket.close())


def test_unsent_moves_outlive_the_tab_and_two_tabs_send_them_once(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    cut_off(phone)
    make(phone, *BUILDS, DISCARD)
    phone.sees("3 moves not saved yet")
    phone.page.close()
    assert moves_of(player) == []
    # Both tabs send the first move, and neither request leaves until the other is on its way.
    phone.context.add_init_script(
        """const send = fetch, opened = new Promise((open) => (window.letThrough = open));
        window.fetch = async (address, options) => {
          if (address.endsWith("/moves")) {
            window.isHeld = true;
            await opened;
          }
          return send(address, options);
        }"""
    )
    phone.context.set_offline(False)
    for _ in range(2):
        phone.open_tab()
        phone.visit(f"/t/{player.code}").sees("3 moves not saved yet")
        phone.page.wait_for_function("() => window.isHeld")
    for tab in phone.context.pages:
        tab.evaluate("letThrough()")
    all_saved(phone)
    assert moves_of(player) == [*BUILDS, DISCARD]
    assert [tab.locator("dialog").count() for tab in phone.context.pages] == [0, 0]


def test_unsent_moves_can_be_undone_and_the_rest_go_out_from_another_page(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    cut_off(phone)
    make(phone, *BUILDS)
    phone.press("Undo")
    phone.sees("1 move not saved yet")
    phone.press("To the start page")
    phone.context.set_offline(False)
    all_saved(phone)
    assert moves_of(player) == BUILDS[:1]


def test_a_move_whose_answer_was_lost_is_made_once_and_can_be_undone(device, api):
    player = scenes.lesson_table(api)
    phone = device()
    block_sockets(phone)
    phone.sit(player)

    def lose_the_answer(route):
        if moves_of(player):
            route.abort()
        elif route.request.url.endswith("/moves"):
            phone.forward(route)
            route.abort()
        else:
            route.continue_()

    phone.page.route("**/api/**", lose_the_answer)
    make(phone, "h1-b1")
    phone.sees("1 move not saved yet")
    assert moves_of(player) == ["h1-b1"]
    phone.press("Undo")
    expect(phone.spot("h1")).to_be_visible()
    phone.page.unroute("**/api/**")
    all_saved(phone)
    assert moves_of(player) == ["h1-b1", "undo"]


def test_moves_that_the_game_has_passed_by_are_reported(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    cut_off(phone)
    make(phone, *BUILDS)
    ok(player.move(player.state(), "h1-b3"))
    phone.context.set_offline(False)
    phone.sees("Your last 2 moves did not count")
    assert moves_of(player) == ["h1-b3"]


def test_a_game_that_cannot_be_fetched_comes_later_without_a_reload(device, api):
    host, guest = scenes.seated(api, "skipbo", 2)
    phone = device().sit(guest)
    phone.page.route("**/skittunnan/index.js", lambda route: route.abort())
    with phone.page.expect_event("requestfailed"):
        ok(host.patch(game="skittunnan"))
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Skittunnan")


def test_the_word_of_no_contact_goes_when_the_table_opens(device):
    phone = device().visit("/")
    phone.page.route("**/api/tables", lambda route: route.abort(), times=1)
    phone.press("Play now", "Skip")
    phone.sees("No contact")
    phone.press("Play now")
    phone.page.wait_for_selector(".board")
    assert phone.page.locator(".toast").count() == 0


def test_play_goes_on_where_sockets_are_blocked(device, api):
    first, second = api.start_game("skipbo")
    phone = device()
    block_sockets(phone)
    phone.sit(second).sees("Åse is playing")
    state = scenes.play_until([first, second], lambda state: state["view"]["turn"] == 1)
    phone.sees("Your turn")
    phone.end_turn()
    first.wait(lambda now: now["seq"] == state["seq"] + 1)
    expect(phone.page.locator(".bar .offline")).to_have_count(0)


def test_a_move_made_while_the_server_is_down_arrives_when_it_is_back(device, tmp_path):
    with Server(tmp_path) as server, Api(server) as api:
        player = scenes.lesson_table(api)
        phone = device(api=api).sit(player)
        server.kill()
        phone.sees("Reconnecting")
        make(phone, "h1-b1")
        server.start()
        all_saved(phone)
        ok(player.move(player.state(), "h2-b1"))
        expect(phone.spot("b1")).to_have_accessible_name("Build pile 1: needs 3")


def test_a_socket_that_goes_silent_is_replaced(device, api):
    player = scenes.lesson_table(api)
    phone = device()
    # As on a locked phone: the first socket stays open, but nothing passes.
    phone.page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
          if (this !== (window.first ??= this)) send.call(window.second = this, text);
        }"""
    )
    phone.sit(player).page.wait_for_function("() => window.second")
    ok(player.move(player.state(), "h1-b1"))
    expect(phone.spot("b1")).to_have_accessible_name("Build pile 1: needs 2")


def test_a_mover_is_sent_each_state_once(device, api):
    player = scenes.lesson_table(api)
    phone = device()
    pushed = []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: pushed.append(json.loads(text)))
    )
    with phone.page.expect_websocket():
        phone.sit(player)
    while not pushed:
        phone.page.wait_for_timeout(20)
    first = player.state()["seq"]
    make(phone, "h1-b1")
    all_saved(phone)
    ok(player.move(player.state(), "h2-b1"))
    expect(phone.spot("b1")).to_have_accessible_name("Build pile 1: needs 3")
    assert {message["seq"] for message in pushed if message["type"] == "state"} == {first, first + 2}


def test_a_pick_with_no_contact_says_so_and_is_made_once_when_contact_is_back(device, api):
    player, _ = api.start_game("skittunnan")
    phone = device().sit(player)
    cut_off(phone)
    phone.tap("r1", "r14", "r27")
    phone.sees("Your move is kept")
    phone.context.set_offline(False)
    all_saved(phone)
    assert moves_of(player) == ["r1"]


def test_sitting_down_again_after_a_lost_answer_takes_one_seat(device, api):
    table = api.open_table("skipbo", ["human"] * 3)
    phone = device()
    block_sockets(phone)
    phone.visit(f"/t/{table.code}").page.route("**/api/tables/*?watch*", lambda route: route.abort())
    phone.page.route("**/join", lambda route: phone.forward(route) and route.abort(), times=1)
    phone.press("Sit down")
    phone.give_name("Ola")
    phone.sees("No contact")
    with phone.page.expect_response("**/join"):
        phone.press("Sit down")
    phone.page.unroute_all()
    expect(phone.button("Start")).to_be_visible()
    assert [len(seat["people"]) for seat in table.state()["table"]["seats"]] == [1, 0, 0]
