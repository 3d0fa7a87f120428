"""A player gets to another device, and back after losing one, from the screens. Nobody else does."""

import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.home.running import Home
from tests.support.client import Api, ok

JARGON = re.compile(r"\b(token|key|knock)", re.IGNORECASE)


def new_player(device, name):
    device.visit("/").press("Who is playing?")
    device.give_name(name)
    expect(device.button(f"Me: {name}")).to_be_visible()
    return device


def is_plain(device):
    expect(device.page.locator("body")).not_to_contain_text(JARGON)
    assert device.axe_violations() == []


def test_another_device_is_paired_once_and_can_remove_the_first(device):
    phone = new_player(device(), "Kari")
    phone.press("Me: Kari", "Use another device")
    link = phone.page.get_by_label("Link").input_value()
    assert phone.recall("secret") not in link
    is_plain(phone)
    tablet = device().visit(link)
    tablet.sees("Kari can play on this device now.")
    assert "#" not in tablet.page.url
    phone.sees("The other device is ready.")
    device().visit(link).sees("This link has been used")

    tablet.press("Me: Kari", "My devices")
    is_plain(tablet)
    tablet.page.get_by_role("listitem").filter(has_text="Added today").get_by_role("button").click()
    tablet.sees("It can no longer play as you.")
    tablet.press("Remove")
    expect(tablet.page.locator(".devices li")).to_have_count(1)
    expect(phone.visit("/").button("Who is playing?")).to_be_visible()


def test_a_public_server_offers_paper_once_and_the_paper_brings_the_games_back(device, api):
    player, _ = scenes.finished(api, "skipbo", 2, rules={"stock": 1})
    phone = device().sit(player).visit("/")
    phone.press("Keep your games safe")
    is_plain(phone)
    phone.press("Write a way back on paper")
    written = phone.page.locator(".paper-key").inner_text()
    phone.visit("/").sees("1 other table")
    expect(phone.page.locator(".way-back")).to_have_count(0)

    other = device().visit("/")
    other.press("Play now", "I have played before")
    is_plain(other)
    other.press("I wrote a way back on paper")
    other.page.get_by_role("textbox").fill(f" {written.lower().replace(' ', '-')}")
    other.press("Get my games back")
    assert other.player.id == player.id


def test_at_home_the_owner_says_yes_on_any_page_and_a_no_gives_nothing(device, tmp_path):
    with Home(tmp_path) as home, Api(home) as api:
        lost, _ = api.start_game("skipbo")
        owner = device(api=api).visit(f"/book#owner={home.key}")
        phone = device(api=api).visit("/")
        phone.press("Who is playing?", "Åse")
        owner.sees(f"tells you the number {phone.page.locator('.coming-back > b').inner_text()}.")
        is_plain(phone)
        is_plain(owner)
        owner.press("No")
        phone.sees("Nobody said yes")
        assert phone.recall("me")["players"] == []
        owner.press("Write in a game with real cards")
        owner.sees("Who played?")
        phone.press("Ask again")
        owner.press("Yes")
        phone.press("Go on playing")
        expect(phone.page.locator(".hand")).to_be_visible()
        assert phone.player.id == lost.id
        phone.page.close()
        owner.page.close()


def test_a_player_outlasts_a_browser_that_is_killed_before_local_storage_is_on_disk(device):
    phone = new_player(device(), "Kari")
    phone.page.add_init_script("localStorage.clear()")
    expect(phone.visit("/").button("Me: Kari")).to_be_visible()


def test_a_name_that_is_sent_twice_makes_one_player(device):
    phone = device().visit("/")
    phone.page.route("**/api/players", lambda route: phone.forward(route) and route.abort())
    phone.press("Who is playing?")
    phone.give_name("Kari")
    phone.sees("No contact")
    phone.page.unroute_all()
    phone.press("Done")
    expect(phone.button("Me: Kari")).to_be_visible()
    assert len(phone.recall("me")["players"]) == 1


def test_name_large_and_a_short_stock_follow_the_player_to_another_tab_and_to_tables(device, api):
    phone = new_player(device(), "Kari")
    first_tab = phone.page
    phone.open_tab()
    phone.visit("/").press("Me: Kari")
    phone.page.get_by_label("Your name").fill("Mormor")
    phone.page.get_by_role("switch", name="Large").check()
    phone.page.get_by_text("A shorter stock for me").click()
    phone.page.get_by_text("Another number").click()
    for typed in ("31", "7"):
        phone.page.get_by_label("Number of cards").fill(typed)
        phone.page.keyboard.press("Tab")
    phone.sees("Choose a number from 1 to 30.")
    is_plain(phone)
    expect(first_tab.locator("html")).to_have_attribute("data-large", "")
    phone.press("Done", "With friends")
    table = ok(phone.player.get())["table"]
    assert (table["seats"][0]["name"]["en"], table["pace"]) == ("Mormor", "slow")
    assert table["rules"]["stock"] == [7, 30, 30, 30]
