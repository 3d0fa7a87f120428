"""The family's score book."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.home.running import Home
from tests.support.client import Api, ok, play_out


@pytest.fixture
def owner(device, tmp_path):
    with Home(tmp_path) as home, Api(home) as api:
        laptop = device(api=api).visit(f"/#owner={home.key}")
        yield laptop
        laptop.page.close()


def games(device):
    return device.page.locator(".book-game")


def standing(device, name):
    return device.page.locator(".book-standing", has_text=name)


def test_it_pages_back_filters_and_leads_to_each_replay(device, api):
    players = api.start_game("skipbo", ["human"] * 3, rules={"stock": 1})
    winners = []
    for number in range(1, 4):
        winners.append(["Åse", "Ola", "Kari"][play_out(players)["result"]["winners"][0]])
        ok(players[0].post("/next", game_number=number))
    phone = device().keeps(secret=players[0].token).visit("/")
    phone.page.route(
        "**/book/games?*", lambda route: route.continue_(url=route.request.url.replace("limit=20", "limit=2"))
    )
    phone.page.get_by_role("link", name="Score book").click()
    phone.sees("3 games played")
    phone.press("Older games")
    expect(games(phone)).to_have_text([re.compile(f"{name} won") for name in reversed(winners)])
    assert phone.axe_violations() == []
    assert games(phone).first.locator("b").evaluate("(text) => text.translate") is False

    phone.page.get_by_role("radio", name="Skittunnan").check()
    phone.page.reload()
    phone.sees("No game yet.")
    phone.page.get_by_role("radio", name="All").check()
    games(phone).first.click()
    expect(phone.page.locator(".board")).to_be_visible()


def test_a_game_with_real_cards_is_written_in_given_to_a_player_parted_and_struck_out(owner):
    scenes.finished(owner.api, "skipbo", 2, rules={"stock": 1})
    owner.visit("/book").press("Write in a game with real cards")
    sheet = owner.page.locator("dialog")
    sheet.get_by_role("radio", name="Skittunnan").check()
    sheet.get_by_role("button", name="Åse").click()
    sheet.get_by_label("Someone else").fill(" Mormor")
    owner.press("Add")
    expect(owner.button("Write it in")).to_be_disabled()
    sheet.get_by_role("group", name="Who won?").get_by_role("button", name="Mormor").click()
    sheet.get_by_text("Scores and day").click()
    sheet.get_by_label("Metres for Åse").fill("12")
    assert owner.axe_violations() == []
    owner.press("Write it in")
    expect(games(owner).first).to_have_text(re.compile(r"Mormor won.*Åse \(12\sm\).*real cards"))

    standing(owner, "Mormor").click()
    expect(games(owner)).to_have_count(1)
    owner.press("Say who Mormor was", "Bestemor Ingeborg", "Join them together")
    expect(standing(owner, "Bestemor Ingeborg")).to_contain_text("of 2 games")
    expect(games(owner)).to_have_count(2)
    owner.press("Part them")
    expect(standing(owner, "Mormor")).to_contain_text("1 of 1 game")

    owner.press("Show every game", "Strike out")
    sheet.get_by_role("button", name="Strike out").click()
    expect(standing(owner, "Mormor")).to_have_count(0)
    expect(games(owner)).to_have_count(1)


def test_a_game_that_a_stand_in_played_is_marked_and_counts_for_nobody(device, api):
    [player] = api.start_game("skittunnan", ["human", "bot:hare"])
    ok(player.post("/seats/0/stand-in", bot="normal"))
    player.wait(lambda state: state["result"])
    phone = device().keeps(secret=player.token).visit("/book")
    phone.sees("A bot stood in, so it does not count.")
    expect(phone.page.get_by_text("of 1 game")).to_have_count(0)
