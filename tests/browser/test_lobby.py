"""Arranging a table, and going from one game to the next."""

import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.client import ok


def test_the_host_arranges_the_seats_and_is_told_what_their_number_cannot_have(device, api):
    host, guest = scenes.seated(api, "skipbo", 2, rules={"stock": 30})
    phone = device().sit(host)
    places, notes = phone.page.locator(".place"), phone.page.locator(".advice-box")
    phone.button("Add a seat").evaluate("button => { button.click(); button.click() }")
    expect(places).to_have_count(4)
    phone.page.get_by_text("Game and rules").click()
    phone.page.get_by_label("Play with partners").click()
    phone.press("Add a seat")
    expect(notes).to_have_text([re.compile("With 5, everyone plays alone"), re.compile("stocks of 24")])
    places.last.click()
    phone.press("Remove the seat")
    expect(notes).to_have_count(0)
    assert host.state()["table"]["rules"].items() >= {"stock": 30, "partners": True}.items()

    places.nth(2).click()
    phone.press("Choose an animal")
    phone.page.get_by_role("radio", name="Fox").click()
    phone.press(re.compile("Fox"), "Move one place earlier")
    expect(places.nth(2)).to_contain_text("Bestemor")
    phone.press(re.compile("Bestemor"), "Let this seat start", "Start")
    state = guest.wait(lambda state: state["view"])
    assert (state["you"]["seat"], state["view"]["turn"], state["table"]["seats"][1]["bot"]) == (2, 2, "fox")


def test_free_seats_go_to_the_gentlest_animals_or_are_taken_away(device, api):
    table = api.open_table("skipbo", ["human"] * 4)
    host, _ = table.join("Åse"), table.join("Ola", seat=2)
    phone = device().sit(host)
    phone.press("No bots", "Add a seat", "Start")
    seats = host.wait(lambda state: state["view"])["table"]["seats"]
    assert [seat["bot"] or seat["name"]["en"] for seat in seats] == ["Åse", "Ola", "hare"]


def test_a_child_gets_a_smaller_stock_and_the_rules_say_so(device, api):
    host, _ = scenes.seated(api, "skipbo", 2)
    phone = device().sit(host)
    phone.page.get_by_text("Game and rules").click()
    phone.page.get_by_role("switch", name="A stock size for each player").click()
    phone.page.get_by_role("radiogroup", name="Åse").get_by_role("radio", name="Short").click()
    phone.press("Start")
    state = host.wait(lambda state: state["view"])
    assert [seat["stock"] for seat in state["view"]["seats"]] == [10, 30]
    phone.press("Rules")
    phone.sees("Åse: 10 cards and Bestemor Ingeborg: 30 cards")


def test_the_rules_promise_the_stocks_of_this_table(device, api):
    phone = device().sit(scenes.dealt(api, "skipbo", 6)[0])
    phone.press("Rules")
    phone.sees("Each stock has 20 cards.")
    expect(phone.page.locator("dialog")).not_to_contain_text("30")


def test_a_stopped_game_is_announced_and_the_table_changes_game_with_everyone_seated(device, api):
    host, guest = api.start_game("skipbo")
    theirs, hosts = device().sit(guest), device().sit(host)
    hosts.press("Menu", "Stop the game")
    hosts.sees("Stop this game?")
    hosts.press("Stop the game")
    hosts.page.get_by_text("Game and rules").click()
    hosts.press("Change game", re.compile("Skittunnan"))
    expect(hosts.page.get_by_role("heading", level=1)).to_have_text("Skittunnan")
    hosts.press("Start")
    expect(theirs.page.locator(".ring")).to_be_visible()
    expect(theirs.page.locator(".banner")).to_contain_text("Åse stopped a game")
    assert guest.state()["table"]["rules"]["empty_hand"] == "picks_up"


def test_a_result_stays_until_each_player_has_seen_it(device, api):
    host, guest, absent = scenes.finished(api, "skipbo", 3, rules={"stock": 1})
    phone = device().sit(guest)
    verdict = phone.page.locator(".verdict h2").inner_text()
    ok(host.post("/next", game_number=1, game="skittunnan"))
    expect(phone.button("To the next game")).to_be_visible()
    expect(phone.page.locator(".verdict h2")).to_have_text(verdict)
    for player, screen in ((guest, phone), (absent, device().sit(absent))):
        screen.press("To the next game")
        expect(screen.page.locator(".ring")).to_be_visible()
        player.wait(lambda state: state["you"]["players"][0]["unseen"] is None)


def test_the_lobby_passes_on_the_score_books_suggestion(device, api):
    def let_the_host_win(state):
        builds = [move for move in state["legal"] if "-b" in move]
        if state["you"]["host"] and builds:
            return min(builds, key=lambda move: move[0] != "s")
        return next(move for move in state["legal"] if move[0] != "s")

    players = scenes.seated(api, "skipbo", 2, rules={"stock": [1, 10]})
    for _ in range(3):
        ok(players[0].post("/start"))
        scenes.play_until(players, lambda state: False, let_the_host_win)
        ok(players[0].post("/lobby"))
    phone = device().sit(players[0])
    phone.sees("Åse has won 3 games in a row")
    phone.press("Try that")
    players[0].wait(lambda state: state["table"]["rules"]["stock"] == [6, 10])
