"""From the start page to the winner, by taps or keys alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import LAPTOP, change_player, play_to_the_end
from tests.support.client import ok

MOST_STEPS = 5000


def test_skittunnan_against_an_animal_is_played_to_the_end_and_can_be_played_again(device):
    phone = device(locale="nb-NO").visit("/")
    phone.page.get_by_role("radio", name="Skittunnan").click()
    phone.press("Spill nå", "Hopp over")
    phone.sees("Din tur")
    change_player(phone.player, settings={"pace": "instant"})
    phone.press("Trekk for meg")
    play_to_the_end(phone)

    result = phone.player.state()["result"]
    expect(phone.page.locator(".scores td")).to_have_text([str(metres) for metres in result["scores"]])
    expect(phone.page.get_by_role("img", name="Tønna")).to_be_visible()
    phone.press("Spill igjen")
    expect(phone.page.locator(".board")).to_be_visible()
    table = phone.player.state()["table"]
    assert (table["game_number"], table["first"]) == (2, 1)


def test_three_friends_play_skipbo_while_a_tv_and_a_latecomer_watch(device):
    host = device().visit("/")
    host.press("With friends")
    host.give_name("Åse")
    link = host.page.get_by_label("Link").input_value()
    by_link = device(locale="nb").visit(link)
    by_link.press("Sett deg")
    by_link.give_name("Bestemor")
    host.sees("Bestemor")
    by_code = device().visit(f"/{host.code.lower()}")
    by_code.press("Sit down")
    by_code.give_name("<b>Ola</b>")
    host.sees("<b>Ola</b>")

    host.press(re.compile("Free seat"), "Choose an animal")
    host.page.get_by_role("radio", name="Squirrel").click()
    host.page.get_by_text("Game and rules").click()
    host.page.get_by_text("Another number").click()
    host.page.get_by_label("Number of cards").fill("2")
    host.page.keyboard.press("Tab")
    for phone in (host, by_link, by_code):
        change_player(phone.player, settings={"pace": "instant"})
    tv = device(LAPTOP).visit(f"/t/{host.code}?screen")
    host.press("Start")
    expect(tv.page.locator(".board")).to_be_visible()
    expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    late = device().visit(link)
    late.sees("You are watching")
    assert tv.page.locator(".hand").count() == late.page.locator(".hand").count() == 0

    play_to_the_end(host, by_link, by_code)
    state = host.player.state()
    assert state["table"]["rules"]["stock"] == 2
    assert state["table"]["seats"][3]["bot"] == "squirrel"
    for screen in (host, by_link, by_code, tv, late):
        expect(screen.page.locator(".scores td")).to_have_text(list(map(str, state["result"]["scores"])))


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 2}), ("skittunnan", {})])
def test_a_whole_game_can_be_played_by_keyboard_and_is_announced(device, api, game, rules):
    [player] = api.start_game(game, ["human", "bot:easy"], rules=rules)
    laptop = device(LAPTOP).sit(player)
    keys = laptop.page.keyboard
    laptop.sees("Your turn")
    keys.press("ArrowRight")
    # The focus moves to the next thing to do by itself, so Enter is enough.
    ready = laptop.page.locator(":focus:is(.can, .target, .primary, .hand:has(.can))")
    for _ in range(MOST_STEPS):
        focused = ready.get_attribute("class").split()
        if "again" in focused:
            break
        keys.press("ArrowRight" if "hand" in focused else "Enter")
    assert player.state()["result"]
    expect(laptop.page.get_by_role("log")).to_contain_text(re.compile("Åse|Moose"))
    keys.press("Enter")
    player.wait(lambda state: state["table"]["game_number"] == 2)


# Reads and taps in one step, or an answer that came in between would be tapped past unread.
FOLLOW_THE_LESSON = """() => {
  if (document.querySelector(".result")) return "over";
  const advised = document.querySelector(".advised, .prompt .primary");
  if (!advised) return null;
  const said = document.querySelector(".prompt p").innerText;
  const { x, y, width, height } = advised.getBoundingClientRect();
  document.elementFromPoint(x + width / 2, y + height / 2).closest("button").click();
  return said;
}"""


@pytest.mark.parametrize(
    ("title", "locale", "opening", "taught"),
    [
        (
            "Skip-Bo",
            "en",
            "h1-b1 h2-b1 s-b1 hW-b1 s-b1 h7-d1",
            ["is a wild", "End your turn", "you saved", "you win"],
        ),
        ("Skittunnan", "nb", "r7 r20", ["Vi hopper inn", "Bom!", "Du traff fargen", "Ringen er tom"]),
    ],
)
def test_a_lesson_leads_to_the_end_of_a_real_game(device, title, locale, opening, taught):
    phone = device(locale=locale).visit("/")
    phone.page.get_by_role("radio", name=title).click()
    phone.press(re.compile("Learn to play|Lær å spille"), re.compile("^Skip$|Hopp over"))
    change_player(phone.player, settings={"pace": "instant"})
    said = set()
    for _ in range(MOST_STEPS):
        said.add(phone.page.wait_for_function(FOLLOW_THE_LESSON, polling=30).json_value())
        if "over" in said:
            break
    phone.sees(re.compile("Now you know the game|Nå kan du spillet"))
    assert [point for point in taught if point not in " ".join(said)] == []
    assert " ".join(ok(phone.player.get("/record"))["moves"]).startswith(opening)


def test_a_match_keeps_a_score_sheet_and_names_its_winner(device, api):
    players = scenes.seated(api, "skittunnan", 3)
    host = device().sit(players[0])
    host.page.get_by_text("Game and rules").click()
    host.page.get_by_label("Length").select_option("2")
    host.page.get_by_label("Count metres").click()
    players[0].wait(lambda state: not state["table"]["settings"]["metres"])
    host.press("Start")
    for number in (1, 2):
        players[0].wait(lambda state, number=number: state["table"]["game_number"] == number)
        last = scenes.play_until(players, lambda state: False)
        host.sees(f"Games won · game {number} of 2")
        if number == 1:
            host.press("Next game")
    host.sees(re.compile("won the match|tie"))
    expect(host.page.locator("td.total")).to_have_text(list(map(str, last["table"]["sheet"]["totals"])))
    assert host.page.locator(".barrel").count() == 0
    host.press("Change the table")
    host.sees("Scan to join")
