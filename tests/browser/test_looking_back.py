"""The replay, the coach, and saved games."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kortbord
from tests.browser import scenes
from tests.browser.devices import LAPTOP, PHONE, SIDEWAYS, TV
from tests.support.client import ok

FAULTS = Path(__file__).parents[1] / "coach" / "faults"


def replay_of(players):
    return f"/replay?game={players[0].state()['table']['result_id']}"


def choose_file(device, file):
    device.page.locator("input[type=file]").set_input_files(file)


def save(device):
    with device.page.expect_download() as download:
        device.page.get_by_role("link", name="Save this game").click()
    return download.value.suggested_filename, json.loads(download.value.path().read_text(encoding="utf-8"))


def calls_of(device):
    """The list grows with each call about records."""
    calls = []
    device.page.on("request", lambda sent: calls.append((sent.method, sent.url.split("/")[-1])))
    return lambda: [call for call in calls if re.fullmatch(r"(record|replays?|review)(\?review=1)?", call[1])]


def test_a_tables_game_is_stepped_through_with_open_cards_and_saved(device, api):
    players = scenes.finished(api, "skipbo", 2, rules={"stock": 3})
    moves = len(ok(players[0].get("/record"))["moves"])
    laptop = device(LAPTOP).sit(players[0])
    calls = calls_of(laptop)
    laptop.press("Look back")
    laptop.sees("Winning chances")
    assert calls() == [("GET", "replay"), ("GET", "review")]
    laptop.sees("A turn that mattered")
    laptop.page.locator("input[type=range]").fill("0")
    laptop.tap("seat1")
    expect(laptop.page.locator("dialog .card")).to_have_count(3)
    laptop.press("Close", "One move on")
    laptop.page.keyboard.press("ArrowRight")
    laptop.sees(f"Move 2 of {moves}")
    assert kortbord.replay(save(laptop)[1]).result.to_dict() == players[0].state()["result"]


def test_each_game_of_the_score_book_opens_and_is_saved_under_its_own_name(device, api):
    players = scenes.finished(api, "skipbo", 2, rules={"stock": 1})
    ok(players[0].post("/next", game_number=1))
    scenes.play_until(players, lambda state: False)
    phone, names = device(), set()
    for game in ok(players[0].get("/games"))["games"]:
        name, saved = save(phone.visit(f"/replay?game={game['id']}"))
        assert saved["moves"] == ok(players[0].get(f"/games/{game['number']}/record"))["moves"]
        assert re.fullmatch(r"kortbord-skipbo-\d{4}-\d\d-\d\d-\w+\.json", name)
        names.add(name)
    assert len(names) == 2


def test_a_replay_or_review_that_fails_can_be_tried_again(device, api):
    address = replay_of(scenes.finished(api, "skipbo", 2, rules={"stock": 1}))
    phone = device()
    for part in ("replay", "review"):
        phone.page.route(f"**/api/**/{part}", lambda route: route.abort(), times=1)
    phone.visit(address).press("Try again")
    phone.sees("A turn that mattered")
    phone.press("Try again")
    phone.sees("Winning chances")


def test_a_file_opens_before_its_review_outlives_a_reload_and_a_wrong_one_gets_plain_words_in_sight(
    device, tmp_path
):
    record = json.loads((FAULTS / "coach-counts-suits.json").read_text())
    (file := tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-16")
    phone = device().visit("/replay")
    calls = calls_of(phone)
    choose_file(phone, file)
    phone.sees("Winning chances")
    assert calls() == [("POST", "replays"), ("POST", "replays?review=1")]
    phone.page.reload()
    phone.sees("A turn that mattered")

    for contents, words in [
        (json.dumps({**record, "moves": ["take"]}), "This saved game is damaged and cannot be opened."),
        ('{"name": "something else"}', "This file is not a saved Kortbord game."),
        ('{"version": 1, "ga', re.compile("or part of it is missing")),
        ('{"format":"kortbord-pocket"}', re.compile("came from “Save everything”")),
        (" " * 6_000_000, "This file is too large to be a saved Kortbord game."),
    ]:
        file.write_text(contents)
        choose_file(phone, file)
        expect(phone.page.get_by_role("alert")).to_have_text(words)
        expect(phone.page.get_by_role("alert")).to_be_in_viewport()
        phone.press("Close")
    phone.sees("A turn that mattered")


@pytest.mark.parametrize(("file", "locale"), [("coach-long-line", "nb"), ("coach-counts-suits", "en")])
def test_show_me_stops_the_autoplay_and_marks_the_better_play_card_by_card(device, api, file, locale):
    path = FAULTS / f"{file}.json"
    review = ok(api.post("/api/replays?review=1", content=path.read_bytes(), timeout=120))
    seat, mistakes = next(
        (seat, told["mistakes"]) for seat, told in enumerate(review["seats"]) if told["mistakes"]
    )
    praised = next(seat for seat, told in enumerate(review["seats"]) if told["best_turn"])
    phone = device(locale=locale)
    phone.page.clock.install()
    choose_file(phone.visit("/replay"), path)
    page = phone.page
    page.locator(".players button").nth(seat).click()
    expect(page.locator(".mistakes li")).to_have_count(len(mistakes))
    page.locator(".transport .primary").click()
    page.locator(".mistakes button").first.click()
    page.clock.run_for(3000)

    phone.sees(mistakes[0]["reason"][locale])
    expect(page.locator(".line.played .card")).to_have_count(len(mistakes[0]["played"]))
    assert phone.axe_violations() == []
    for number, step in enumerate(mistakes[0]["better_steps"], start=1):
        expect(page.locator(".prompt")).to_contain_text(step[locale])
        expect(page.locator(f'.board [data-mark="better"][data-label="{number}"]')).to_have_count(2)
        page.locator(".comparison .primary").click()
    page.locator(".line.played button").last.click()
    expect(page.locator(".prompt")).to_contain_text(mistakes[0]["played_steps"][-1][locale])
    page.locator(".comparison .plain").click()
    expect(page.locator("input[type=range]")).to_have_value(str(mistakes[0]["move"]))

    page.locator(".players button").nth(praised).click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    page.locator(".best-turn button").click()
    expect(page.locator(".prompt")).to_contain_text(review["seats"][praised]["best_turn"]["praise"][locale])


def test_teams_share_a_line_whose_chances_add_up_and_the_controls_cover_nothing(device, api):
    phone = device().visit(replay_of(scenes.finished(api, "skipbo", 4, rules={"stock": 1, "partners": True})))
    legend = phone.page.locator(".chart", has_text="Winning chances").locator(".legend")
    expect(legend.locator(".name")).to_have_text(["Åse and Ola", "Bestemor Ingeborg and Kari"])
    for _ in range(6):
        assert sum(int(text[:-1]) for text in legend.locator(".value").all_inner_texts()) == 100
        phone.press("One move back")
    for size in (PHONE, SIDEWAYS, (568, 280), LAPTOP, TV):
        phone.resize(size)
        phone.page.evaluate("scrollTo(0, 0)")
        expect(phone.page.locator(".transport")).to_be_in_viewport(ratio=1)
        board, controls = (phone.page.locator(part).bounding_box() for part in (".board", ".transport"))
        upper, lower = sorted([board, controls], key=lambda box: box["y"])
        assert upper["y"] + upper["height"] <= lower["y"] + 1, size
