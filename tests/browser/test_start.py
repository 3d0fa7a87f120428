"""The start page."""

import re

from playwright.sync_api import expect

from tests.browser.devices import change_player
from tests.home.running import Home
from tests.support.client import Api, Player, ok


def rows(device):
    return device.page.locator(".known-table .row").locator("visible=true")


def dealt(device):
    """The bots and the stock of the game that the device has come to."""
    expect(device.page.locator(".board")).to_be_visible()
    table = device.player.state()["table"]
    return [seat["bot"] for seat in table["seats"][1:]], table["rules"].get("stock")


def test_a_new_player_skips_the_name_and_gets_a_short_game_against_the_first_animal(device):
    phone = device().visit("/")
    expect(phone.page.locator(".primary")).to_have_text(["Play now"])
    expect(phone.button("Play now")).to_be_in_viewport(ratio=1)
    assert phone.axe_violations() == []
    phone.press("Play now")
    phone.sees("What is your name?")
    assert phone.axe_violations() == []
    phone.press("Skip")
    assert dealt(phone) == (["hare"], 10)
    assert phone.player.state()["table"]["pace"] == "normal"


def test_a_win_leads_on_to_the_next_animal_and_any_can_be_chosen(device, api):
    usual = {"skipbo": {"bots": 1, "animal": "hare", "rules": {"stock": 1}}}
    [player] = api.start_game("skipbo", ["human", "bot:hare"], rules={"stock": 1})
    change_player(player, settings={"usual": usual})
    for number in range(1, 200):
        while not (state := player.wait(lambda state: state["legal"] or state["result"]))["result"]:
            ok(player.move(state))
        if state["result"]["winners"] == [0]:
            break
        ok(player.post("/next", game_number=number))
    phone = device().keeps(secret=player.token)
    phone.visit("/").press("Opponent: Squirrel. Choose another")
    phone.sees("Loves to stand in your way.")
    assert phone.axe_violations() == []
    phone.page.get_by_role("radio", name="Fox").click()
    phone.press("Play now")
    assert dealt(phone) == (["fox"], 1)


def test_each_player_has_a_usual_game_that_a_family_game_never_changes(device, api):
    tablet = device().visit("/")
    tablet.press(re.compile("1 opponent"))
    tablet.give_name("Kari")
    tablet.page.get_by_label("Opponents").select_option("2")
    tablet.page.get_by_role("radio", name="Middle").check()
    tablet.sees("2 opponents · 20 cards")
    tablet.press("Close", "With friends")
    family = tablet.player
    ok(family.patch(seats=["human", "bot:owl"], rules={"stock": [5, 30]}))
    ok(family.post("/start"))

    tablet.visit("/").press("Me: Kari", "Someone else is playing", "Someone new")
    tablet.give_name("Ola")
    tablet.sees("1 opponent · 10 cards")
    expect(tablet.button("Go on playing")).to_have_count(0)
    tablet.visit("/").press("Kari")
    expect(tablet.button("Go on playing")).to_be_visible()
    tablet.press("Play now")
    assert dealt(tablet) == (["hare", "squirrel"], 20)
    assert tablet.player.state()["table"]["seats"][0]["name"]["en"] == "Kari"


def test_an_unfinished_game_is_listed_behind_any_number_of_newer_tables(device, api):
    old, _ = api.start_game("skittunnan")
    for _ in range(35):
        ok(Player(api, api.open_table().code, old.token).post("/join"))
    phone = device().keeps(secret=old.token).visit("/")
    expect(rows(phone).last).to_have_text(re.compile("Skittunnan · Your turn.*Åse and Ola.*today"))
    phone.page.get_by_text("34 other tables").click()
    expect(rows(phone)).to_have_count(36)
    assert phone.page.get_by_text("Åse and Ola").evaluate("(text) => text.translate") is False


def test_with_the_host_out_of_reach_the_page_says_so_keeps_the_games_and_mends_itself(device, api):
    first, second = api.start_game("skipbo")
    phone = device().keeps(secret=second.token).visit("/")
    phone.sees("Åse to play")
    phone.page.route("**/api/**", lambda route: route.abort())
    phone.visit("/").sees("Your games are safe")
    phone.sees("Åse to play")
    state = first.state()
    ok(first.move(state, state["legal"][-1]))
    phone.page.unroute("**/api/**")
    phone.sees("Your turn")
    expect(phone.page.locator(".trouble")).to_have_count(0)


def test_on_a_shared_device_only_the_player_in_use_leaves(device, api):
    ase, ola, kari = api.start_game("skittunnan", ["human"] * 3)
    phone = device().sit(ase, kari).visit("/")
    phone.press("Kari", re.compile("Leave the table: Skittunnan"))
    phone.sees("Kari gives up the seat.")
    phone.press("Leave")
    state = ola.wait(lambda state: state["table"]["seats"][2]["bot"])
    assert [len(seat["people"]) for seat in state["table"]["seats"]] == [1, 1, 0]


def test_at_home_a_phone_is_offered_the_waiting_table(device, tmp_path):
    with Home(tmp_path) as home, Api(home) as api:
        phone = device(api=api).visit("/")
        host = api.open_table("skittunnan").join("Åse")
        phone.sees("Åse is waiting")
        expect(phone.page.locator(".primary")).to_have_text(["Join them"])
        phone.press("Join them")
        assert phone.code == host.code
        phone.page.close()
