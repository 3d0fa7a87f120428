"""Addresses as people paste them, the Back button, and phones that are set up differently."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser import scenes

BEYOND_THE_EDGE = """() => [...document.querySelectorAll("button, select, input, h1, h2, p")]
  .filter((one) => !one.closest(".unseen") && one.getBoundingClientRect().right > innerWidth + 1)
  .map((one) => one.outerHTML.slice(0, 90))"""


def test_a_link_works_as_messaging_apps_and_typists_leave_it(device, api):
    player = scenes.lesson_table(api)
    code, phone = player.code, device()
    addresses = [
        f"/t/{code}/#seat={player.token}).",
        f"/T/{code.lower()}/",
        f"/{code}",
        f"/t/{code}.?fbclid=1",
    ]
    for address in addresses:
        phone.visit(address)
        expect(phone.page.locator(".hand button")).to_have_count(5)
        assert phone.page.url == f"{phone.origin}/t/{code}"
    phone.visit("/regler").sees("Play now")


def test_back_closes_a_sheet_and_only_then_leaves_the_table(device, api):
    player = scenes.lesson_table(api)
    phone = device().visit("/").visit(f"/t/{player.code}#seat={player.token}")
    phone.press("Menu", "Players")
    phone.page.go_back()
    expect(phone.page.locator("dialog")).to_have_count(0)
    expect(phone.page.locator(".board")).to_be_visible()
    phone.press("Rules", "Close")
    phone.page.evaluate("history.back()")
    phone.sees("Play now")


@pytest.mark.parametrize(("width", "text_size"), [(390, 24), (320, 16), (390, 32)])
def test_the_lobby_and_its_sheets_fit_with_large_text(device, api, width, text_size):
    host = api.open_table("skipbo", ["human", "human", "bot:expert"], rules={"stock": [10, 30, 30]}).join(
        "Åse"
    )
    phone = device((width, 700), locale="nb")
    settings = phone.context.new_cdp_session(phone.page)
    settings.send("Page.enable")
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
    phone.sit(host).page.get_by_text("Spill og regler").click()
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_size}px"
    assert phone.page.evaluate(BEYOND_THE_EDGE) == []
    for buttons in (["Meny"], ["Meny", "Flere innstillinger"], ["Bytt spill"], [re.compile("Ledig plass")]):
        phone.press(*buttons)
        phone.page.wait_for_selector("dialog[open]")
        assert phone.page.evaluate(BEYOND_THE_EDGE) == []
        phone.press("Lukk")


def test_a_sheet_that_is_too_tall_scrolls_and_its_rows_stay_apart(device):
    phone = device((320, 400), locale="nb").visit("/")
    phone.page.locator(".usual").first.click()
    phone.page.wait_for_selector("dialog .field")
    squeezed = (
        "(rows) => rows.filter((row) => row.scrollHeight > row.clientHeight + 1).map((row) => row.innerText)"
    )
    assert phone.page.locator(".sheet-body > *").evaluate_all(squeezed) == []


def test_on_plain_http_a_video_keeps_the_screen_lit_until_the_table_is_left(device, api):
    tv = device().visit(f"/t/{scenes.lesson_table(api).code}?screen")
    assert tv.page.evaluate("navigator.wakeLock") is None
    tv.press("Menu", "Close")
    video = tv.page.wait_for_selector("video", state="attached")
    tv.page.wait_for_function("(video) => video.videoWidth > 0 && !video.paused", arg=video)
    tv.press("To the start page")
    tv.page.wait_for_function("(video) => video.paused", arg=video)


def test_vibration_is_offered_only_where_it_exists(device, api):
    player = scenes.lesson_table(api)
    android, iphone = device(has_touch=True, is_mobile=True), device(has_touch=True, is_mobile=True)
    iphone.page.add_init_script("delete Navigator.prototype.vibrate")
    for phone, label in ((android, "Sound and vibration"), (iphone, "Sound")):
        phone.sit(player).press("Menu")
        expect(phone.page.get_by_role("switch", name=label, exact=True)).to_be_visible()


@pytest.mark.parametrize(("seconds_apart", "sheets"), [(0.3, 1), (1, 0)])
def test_the_second_half_of_a_double_tap_does_not_press_what_the_first_opened(
    device, api, seconds_apart, sheets
):
    phone = device(has_touch=True, is_mobile=True).sit(scenes.lesson_table(api))
    box, screen, start = (
        phone.button("Menu").bounding_box(),
        phone.context.new_cdp_session(phone.page),
        time.time(),
    )
    phone.page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")

    def tap(at):
        for kind, points in (("touchStart", [{"x": box["x"] + 20, "y": box["y"] + 25}]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    tap(start)
    phone.page.wait_for_selector("dialog[open]")
    tap(start + seconds_apart)
    phone.page.wait_for_function("() => taps === 2")
    expect(phone.page.locator("dialog")).to_have_count(sheets)


def test_an_old_browser_is_told_so_without_any_script(device):
    phone = device()

    def without_the_unit(route):
        route.fulfill(content_type="text/css", body=phone.forward(route).text.replace("1dvh", "1unknown"))

    expect(phone.visit("/").page.locator(".too-old")).to_be_hidden()
    phone.page.route("**/base.css", without_the_unit)
    phone.page.route(re.compile(r"\.js$"), lambda route: route.abort())
    phone.page.reload()
    phone.sees("This browser is too old")
    phone.sees("Nettleseren er for gammel")
