"""Whole games in a browser that has visited once, and then been started again with no network."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import play_to_the_end
from tests.support.server import wait_for


@pytest.fixture
def offline(phone, site):
    phone.install().context.close()
    site.is_up = False
    return phone.switch_on().open()


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 2}), ("skittunnan", {})])
def test_a_game_against_the_expert_with_a_hint_a_review_and_a_saved_file(offline, game, rules):
    phone = offline
    phone.context.on("console", lambda line: "bot failed" in line.text and phone.faults.append(line.text))
    phone.deal(game, "expert", rules=rules)
    phone.press("Hint")
    phone.sees(phone.table("GET", "/hint")["text"]["en"])
    play_to_the_end(phone)
    assert phone.table()["result"]

    phone.press("Look back")
    phone.sees("Winning chances")
    with phone.page.expect_download() as download:
        phone.page.get_by_text("Save this game").click()
    phone.open().press("Open a saved game")
    phone.page.get_by_label("Open a saved game").set_input_files(download.value.path())
    phone.sees("Winning chances")


def test_two_people_pass_the_device_through_a_match_and_find_it_in_the_score_book(offline):
    phone = offline
    phone.be("Åse")
    phone.press("With friends", re.compile("Pass this phone round"), "Another player on this device")
    phone.give_name("Ola")
    phone.sees("Ola")
    expect(phone.page.get_by_text(re.compile("Scan|Table code|Add a phone"))).to_have_count(0)
    match = {"match": {"target": 1}}
    phone.table("PATCH", "", {"seats": ["human"] * 2, "rules": {"stock": 1}, "settings": match})
    phone.press("Start")
    phone.sees("Pass the device to")
    for name in ("Åse", "Ola"):
        phone.open(f"/t/{phone.code}").sees(f"Pass the device to {name}")
        phone.lift_cover()
        expect(phone.page.locator(".hand button")).to_have_count(5)
        state = phone.table()
        phone.table("POST", "/moves", {"seq": state["seq"], "move": state["legal"][-1]})
    phone.open(f"/t/{phone.code}")
    play_to_the_end(phone)
    phone.sees("won the match")
    phone.press("Score book")
    phone.sees("Ola")


def test_a_lesson_is_dealt_and_a_move_is_taken_back(offline):
    phone = offline
    phone.press("Learn to play", "Skip")
    phone.page.wait_for_selector("[data-spot=h1]")
    before = phone.table()["view"]
    phone.drag("h1", "b1")
    wait_for(lambda: phone.table()["seq"] == 2, "the move to be stored")
    phone.press("Undo")
    phone.page.wait_for_selector("[data-spot=h1]")
    assert wait_for(lambda: (state := phone.table())["seq"] == 3 and state)["view"] == before


def test_todays_puzzle_is_dealt(offline):
    offline.page.get_by_text("Today’s puzzle").click()
    expect(offline.page.locator(".board .can").first).to_be_visible()
