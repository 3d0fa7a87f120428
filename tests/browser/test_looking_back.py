"""The replay, the coach, and saved records."""

import json

import pytest
from playwright.sync_api import expect

import kortbord
from tests.browser import scenes
from tests.browser.devices import LAPTOP
from tests.support.client import ok
from tests.support.server import wait_for


def test_a_game_is_stepped_through_with_open_cards_saved_and_opened_again(device, api, tmp_path):
    players = scenes.finished(api, "skipbo", 2, rules={"stock": 3})
    record = ok(players[0].get("/record"))
    laptop = device(LAPTOP).sit(players[0])
    laptop.press("Look back")
    laptop.sees("Cards left in the stock")
    expect(laptop.page.locator(".open-hand .card")).to_have_count(5)
    laptop.tap("seat1")
    expect(laptop.page.locator("dialog .card")).to_have_count(3)
    laptop.press("Close", "One move on")
    laptop.page.keyboard.press("ArrowRight")
    laptop.sees(f"Move 2 of {len(record['moves'])}")

    with laptop.page.expect_download() as download:
        laptop.page.get_by_role("link", name="Save this game").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert kortbord.replay(json.loads(saved)).result.to_dict() == players[0].state()["result"]

    (file := tmp_path / "game.json").write_text(saved, encoding="utf-16")
    laptop.visit("/").press("Open a saved game")
    laptop.page.locator("input[type=file]").set_input_files(file)
    laptop.sees(f"Move 0 of {len(record['moves'])}")
    file.write_text(json.dumps({**record, "moves": ["pass"]}))
    laptop.page.locator("input[type=file]").set_input_files(file)
    expect(laptop.page.get_by_role("alert")).to_contain_text("moves[0]")


@pytest.mark.parametrize(("game", "locale"), [("skipbo", "nb"), ("skittunnan", "en")])
def test_the_coach_shows_chances_and_the_dearest_turns(device, api, game, locale):
    def with_mistakes():
        players = scenes.dealt(api, game, 2, rules={"stock": 5} if game == "skipbo" else {})
        scenes.play_until(players, lambda state: False)
        record = players[0].get("/record").content
        review = wait_for(lambda: api.post("/api/reviews", content=record).json().get("seats"), "the coach")
        return players[0], review[0]["mistakes"]

    player, mistakes = next(found for found in (with_mistakes() for _ in range(20)) if found[1])
    phone = device(locale=locale).visit(f"/replay?table={player.code}&seat=0")
    phone.sees("Vinnersjanser" if locale == "nb" else "Winning chances")
    expect(phone.page.locator(".mistakes li")).to_have_count(len(mistakes))
    phone.sees(mistakes[0]["reason"][locale])
    phone.page.locator(".mistakes button").first.click()
    expect(phone.page.locator("input[type=range]")).to_have_value(str(mistakes[0]["move"]))
    expect(phone.page.locator(".prompt")).to_contain_text(mistakes[0]["better_text"][locale])
    assert phone.axe_violations() == []
