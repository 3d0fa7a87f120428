"""Each on their own phone: browsers in network namespaces, which scan each other's screens."""

import io
import re
import time

import segno
from playwright.sync_api import expect

from tests.browser.devices import play_to_the_end
from tests.pocket.cabin import URL
from tests.support.server import wait_for

# Chromium has by then given up the other phone's addresses.
LONG_CUT_SECONDS = 32
AWAY = "No contact with the hosting phone"
FLOOD = """async (code) => {
  const { transportOf } = await import(new URL("lib/host.js", document.querySelector("[type=module]").src));
  for (let sent = 0; sent < 2000; sent++) transportOf(code).call("GET", "/me", {}).catch(() => {});
}"""


def qr_code(text):
    segno.make_qr(text).save(png := io.BytesIO(), "png", scale=8)
    return png.getvalue()


def sit_down(host, guest, name):
    guest.be(name)
    guest.open_camera()
    host.let_in(guest)
    guest.press("Sit down")
    wait_for(lambda: guest.table(path="?watch=1")["you"], "a seat")


def scan_on_a_new_network(host, guest):
    """For a moment after a change of network the browser may know of none, and the guest tries again."""
    guest.look_at(host.shown_code())

    def has_replied():
        if guest.page.get_by_text("This phone is on no network").is_visible():
            guest.press("Try again")
            guest.page.locator("dialog .viewfinder, dialog .qr").first.wait_for()
        return guest.page.locator("dialog .qr").is_visible()

    wait_for(has_replied, "the guest's code")
    host.exchange_codes(guest)


def position(phone):
    state = phone.table()
    return state["seq"], state["you"], state["view"]


def games_in_book(phone):
    """Those that count for this phone's own player."""
    player = phone.call("GET", "/me")["players"][0]["id"]
    return [game["id"] for game in phone.call("GET", f"/book/games?people={player}")["games"]]


def test_three_phones_play_both_games_through_a_long_cut_and_kills(cabin_phone):
    kari, ola, per = phones = [cabin_phone() for _ in range(3)]
    kari.be("Kari")
    kari.start_table()
    sit_down(kari, ola, "Ola")
    sit_down(kari, per, "Per")
    kari.sees("2 phones have joined")
    assert kari.axe_violations() == []
    kari.press("Done")
    kari.table("PATCH", "", {"rules": {"stock": 1}, "first": 1})
    kari.press("Start")
    ola.sees("Your turn")
    state = ola.table()
    ola.table("POST", "/moves", {"seq": state["seq"], "move": state["legal"][-1]})
    per.sees("Your turn")
    before = [position(phone) for phone in phones]
    assert [view["seat"] for *_, view in before] == [0, 1, 2]

    per.antenna.cut()
    cut_at = time.monotonic()
    per.sees(AWAY)
    ola.kill()
    kari.sees("No contact with Ola and Per")
    ola.switch_on().open(f"/t/{kari.code}")
    kari.press("Show the code")
    kari.let_in(ola)
    time.sleep(max(0, cut_at + LONG_CUT_SECONDS - time.monotonic()))
    per.antenna.mend()
    expect(per.page.get_by_text(AWAY)).to_have_count(0)
    assert [position(phone) for phone in phones] == before

    kari.kill()
    kari.switch_on().open(f"/t/{ola.code}").press("Show the code")
    for guest in ola, per:
        guest.sees(AWAY)
        guest.press("Scan again")
        kari.let_in(guest)
    kari.press("Done")
    assert [position(phone) for phone in phones] == before

    play_to_the_end(*phones)
    kari.press("Play Skittunnan")
    for guest in ola, per:
        guest.press("To the next game")
    for phone in phones:
        phone.page.wait_for_selector(".ring")
    play_to_the_end(*phones)
    played = games_in_book(kari)
    assert len(played) == 2
    for guest in ola, per:
        wait_for(lambda guest=guest: games_in_book(guest) == played, "both games in the guest's book")
    ola.press("Look back")
    ola.sees("Winning chances")


def test_each_failure_is_named_with_its_cure_and_then_it_works(cabin_phone):
    host, guest = cabin_phone(), cabin_phone()
    host.be("Kari")
    host.antenna.switch_off()
    host.start_table()
    host.sees("This phone is on no network")
    host.antenna.move_to("192.168.7")

    guest.context.clear_permissions()
    guest.open_camera()
    guest.sees("Kortbord may not use the camera")
    guest.context.grant_permissions(["camera"])
    guest.press("Try again")
    guest.look_at(qr_code("WIFI:S:Hytta;;"))
    guest.sees("That is not a table’s code")
    guest.look_at(qr_code(f"{URL}#/phones/join/older,BCDFGH,user,{'p' * 22},{'f' * 43}"))
    guest.sees("different editions")

    guest.antenna.move_to("10.0.0")
    scan_on_a_new_network(host, guest)
    for phone in guest, host:
        phone.sees("The phones are on different networks")

    guest.antenna.move_to("192.168.7")
    guest.antenna.cut()
    guest.press("Scan again")
    scan_on_a_new_network(host, guest)
    for phone in host, guest:
        phone.sees("Some networks keep devices apart")
    assert guest.axe_violations() == []

    guest.antenna.mend()
    guest.press("Scan again")
    host.let_in(guest)
    for phone in host, guest:
        phone.page.keyboard.press("Escape")
        wait_for(lambda phone=phone: not phone.camera_is_on(), "the camera to be switched off")


def test_two_share_a_phone_at_a_tablet_and_a_flood_ends_only_that_link(cabin_phone):
    tablet, phone = cabin_phone(), cabin_phone()
    tablet.go("/phones").page.get_by_role("switch").check()
    tablet.press(re.compile("Start a table"))
    sit_down(tablet, phone, "Ola")
    tablet.press("Done")
    phone.press("Another player on this device")
    phone.give_name("Per")
    tablet.sees("Per")
    phone.press("Start")
    phone.sees("Pass the device to")
    tablet.page.wait_for_selector(".table.big .board")
    expect(tablet.page.locator(".hand button")).to_have_count(0)

    phone.page.evaluate(FLOOD, phone.code)
    phone.sees(AWAY)
    tablet.sees("No contact with Ola and Per")


def test_two_phones_share_a_seat_in_a_match_with_a_bot_hints_undo_and_reactions(cabin_phone):
    kari, ola = cabin_phone(), cabin_phone()
    kari.be("Kari")
    kari.start_table()
    ola.be("Ola")
    ola.open_camera()
    kari.let_in(ola)
    kari.press("Done")
    ola.press("Be on a team with Kari")
    kari.sees("Ola wants to be on your team")
    kari.press("Let in")
    ola.sees("Kari & Ola")
    match = {"match": {"target": 500}}
    kari.table("PATCH", "", {"seats": ["human", "bot:hare"], "rules": {"stock": [20, 30]}, "settings": match})
    kari.press("Start")
    ola.press("Hint")
    ola.page.wait_for_selector(".advice")
    ola.table("POST", "/reactions", {"reaction": "clap"})
    kari.sees("Well played!")

    def built():
        state = kari.table()
        if state["legal"] and state["you"]["undo"] is None:
            builds = [move for move in state["legal"] if re.match("h.*-b", move)]
            kari.table("POST", "/moves", {"seq": state["seq"], "move": (builds or state["legal"])[-1]})
        return state["you"]["undo"] is not None

    wait_for(built, "a move that can be taken back")
    ola.press("Undo")
    wait_for(lambda: kari.table()["log"][-1]["kind"] == "undo", "the undo")
    assert ola.table()["view"] == kari.table()["view"]
