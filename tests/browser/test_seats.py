"""Every way of sitting down, sharing a device, and leaving."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.client import ok


def hand_on(phone):
    spots = phone.page.locator(".hand button").evaluate_all("cards => cards.map(card => card.dataset.spot)")
    return [0 if spot == "hW" else int(spot[1:]) for spot in spots]


def people_at(table):
    return [[person["name"] for person in seat["people"]] for seat in table.state()["table"]["seats"]]


def test_a_phone_that_is_passed_round_gives_each_their_hand_whatever_happens_between(device, api):
    first = api.open_table("skipbo", ["human", "human"]).join("Åse")
    phone = device().sit(first)
    phone.press("Another player on this device")
    phone.give_name("Ola")
    phone.sees("Everyone is seated")
    phone.press("Start")

    def by_the_start_page():
        phone.press("To the start page")
        phone.page.locator(".known-table button").first.click()

    for name in ("Åse", "Ola"):
        for interrupt in (lambda: None, phone.page.reload, by_the_start_page):
            interrupt()
            phone.sees(f"Pass the device to {name}")
            assert phone.page.locator(".hand .numbered").count() == 0
            phone.lift_cover()
            assert hand_on(phone) == phone.player.state()["view"]["hand"]
        phone.end_turn()

    ok(first.post("/lobby", abandon=True))
    ok(first.patch(game="skittunnan", first=1))
    ok(first.post("/start"))
    phone.page.wait_for_selector(".ring")
    phone.lift_cover()
    phone.sees("Your turn, Ola")


def test_with_open_hands_nothing_is_covered_and_large_follows_whose_turn_it_is(device, api):
    child, grandmother = scenes.seated(api, "skipbo", 2)
    phone = device().sit(grandmother, large=True).sit(child)
    phone.page.get_by_label("Open hands").click()
    phone.press("Start")
    phone.sees("Your turn, Åse")
    expect(phone.page.locator("html[data-large]")).to_have_count(0)
    phone.end_turn()
    phone.sees("Your turn, Bestemor")
    expect(phone.page.locator("html[data-large]")).to_have_count(1)
    assert hand_on(phone) == grandmother.state()["view"]["hand"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_shared_phones_result_is_large_whoever_of_them_needs_that(device, api, seat):
    players = scenes.finished(api, "skipbo", 2, rules={"stock": 1})
    phone = device().sit(players[seat], large=True).sit(players[1 - seat])
    expect(phone.page.locator("html[data-large] .result")).to_be_visible()


def test_a_tablet_shows_no_hand_of_a_player_who_sat_down_elsewhere_until_it_is_asked_to(device, api):
    mother, child = api.start_game("skipbo")
    tablet = device().keeps(here=[[child.code, [child.id]]]).sit(mother, child)
    tablet.sees("Åse is playing")
    assert hand_on(tablet) == child.state()["view"]["hand"]
    tablet.press("Play here")
    tablet.page.locator("dialog .plain").click()
    tablet.lift_cover()
    assert hand_on(tablet) == mother.state()["view"]["hand"]


def test_a_missed_card_flies_face_down_under_the_cover(device, api):
    players = scenes.dealt(api, "skittunnan", 2)
    phone = device(reduced_motion="no-preference").sit(*players)
    phone.page.evaluate(
        """() => {
          const note = (changes) => (window.flown = changes.at(-1).addedNodes[0] ?? window.flown);
          new MutationObserver(note).observe(document.querySelector(".flying"), { childList: true });
        }"""
    )
    state = scenes.play_until(players, lambda state: state["view"]["step"] == "missed")
    expect(phone.page.locator(".ring .card")).to_have_count(len(state["view"]["ring"]))
    expect(phone.page.get_by_role("log").locator("p").last).to_contain_text("missed")
    assert phone.page.evaluate("flown.firstChild.className") == "card back"


def test_a_shared_seat_shows_one_hand_and_either_person_moves(device, api):
    holder, other = api.start_game("skipbo")
    phone = device().sit(holder)
    phone.press("Menu", "Players", re.compile("Åse"), "Share my seat with someone")
    link = phone.page.get_by_label("Link", exact=True).input_value()
    opponent = device().sit(other).visit(link)
    opponent.press("Back to my seat")
    guest = device().visit(link)
    guest.page.reload()
    guest.press("Sit down")
    guest.give_name("Emil")
    guest.sees("Your turn")
    assert guest.page.url == opponent.page.url == f"{guest.origin}/t/{holder.code}"
    assert hand_on(guest) == holder.state()["view"]["hand"]
    guest.end_turn()
    phone.press("Close")
    phone.sees("Åse & Emil discarded")


def test_the_host_hands_an_away_seat_to_a_bot_and_its_owner_takes_it_back(device, api):
    host, other = api.start_game("skipbo")
    scenes.play_until([host, other], lambda state: state["view"]["turn"] == 1)
    phone = device().sit(host)
    phone.sees("Away just now")
    phone.press("Let a bot play")
    phone.sees("Your turn")
    back = device().sit(other)
    back.press("I’m back")
    phone.sees("Ola is playing again.")
    assert other.state()["table"]["seats"][1]["stand_in"] is None


def test_a_late_friend_is_turned_away_and_then_gets_the_seat_that_a_bot_had(device, api):
    host = api.open_table("skittunnan").join("Åse")
    ok(host.post("/start"))
    hosts = device().sit(host)
    phone = device().visit(f"/t/{host.code}")
    phone.press("Take a seat", "Ask for a bot’s seat")
    phone.give_name("Ola")
    phone.sees("Waiting to be let in")
    hosts.press("No")
    phone.sees("The host did not let you in.")
    phone.press("Take a seat", "Ask for a bot’s seat")
    phone.sees("Waiting to be let in")
    phone.page.reload()
    hosts.press("Let in")
    expect(phone.page.locator("dialog, .banner")).to_have_count(0)
    assert people_at(host) == [["Åse"], ["Ola"]]


def test_a_removed_guest_is_told_and_must_ask_to_come_back(device, api):
    host, stranger = scenes.seated(api, "skipbo", 2)
    theirs = device().sit(stranger)
    device().sit(host).press(re.compile("Bestemor"), "Remove Bestemor Ingeborg", "Remove")
    expect(theirs.page.locator(".banner")).to_contain_text("Åse removed Bestemor Ingeborg")
    theirs.press("Sit down")
    theirs.sees("Waiting to be let in")
    assert people_at(host) == [["Åse"], []]
    theirs.press("Cancel")
    host.wait(lambda state: not state["table"]["asking"])


def test_another_player_takes_over_from_a_host_who_is_gone_and_then_leaves(device, api):
    host, guest = scenes.seated(api, "skittunnan", 2)
    phone = device().sit(guest)
    phone.press("Take over as host", "Start")
    phone.page.wait_for_selector(".board")
    phone.press("Menu", "Players", re.compile("Bestemor.*host"), "Leave the table", "Leave")
    phone.sees("Play now")
    assert people_at(host) == [["Åse"], []]


def test_a_big_screen_shows_a_table_whose_first_guest_sits_down_with_one_tap_and_is_host(device, api):
    table = api.open_table("skittunnan", ["human"] * 4)
    tv = device().visit(f"/t/{table.code}?screen")
    tv.sees("The first to join becomes the host.")
    phone = device().sit(scenes.lesson_table(api)).visit(f"/t/{table.code}")
    phone.button("Sit down").evaluate("button => { button.click(); button.click() }")
    phone.press("Start")
    expect(tv.page.locator(".board.watching")).to_be_visible()
    assert people_at(table) == [["Åse"], [], [], []]


def test_a_reaction_reaches_the_others(device, api):
    first, second = api.start_game("skittunnan")
    phone = device().sit(second)
    # A reaction is not stored, so it reaches only a page that has heard from its host.
    ok(first.move(first.state()))
    expect(phone.page.get_by_role("log")).to_contain_text("Åse")
    device().sit(first).press("React", "Well played!")
    expect(phone.page.get_by_role("log")).to_contain_text("Åse: Well played!")


def test_an_unknown_table_says_so(device):
    phone = device(locale="nb").visit("/t/BBBBBB")
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("bord")
    phone.press("Til forsiden")
    phone.sees("Spill nå")
