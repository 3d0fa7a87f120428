"""Screen readers, both languages, and a light first load."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import LAPTOP, PHONE
from tests.support.server import wait_for


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "nb")])
def test_no_screen_has_an_axe_violation(device, api, scheme, locale):
    phone = device(color_scheme=scheme, locale=locale)
    found = {}

    def check(name):
        found[name] = phone.axe_violations()

    def open_sheet(name, selector):
        phone.page.locator(selector).first.click()
        phone.page.wait_for_selector("dialog[open]")
        check(name)

    lobby = scenes.seated(api, "skittunnan", 6)
    phone.visit(f"/t/{lobby[0].code}")
    check("invitation")
    phone.sit(lobby[0]).page.locator("summary").first.click()
    check("lobby")
    phone.resize(LAPTOP)
    check("wide lobby")
    phone.resize(PHONE)
    phone.sit(scenes.crowded_skipbo(api, 4, partners=True)[0]).page.locator(".hand button").first.click()
    check("skipbo")
    open_sheet("piles", "[data-spot=seat1]")
    phone.page.keyboard.press("Escape")
    open_sheet("menu", ".bar button:last-child")
    open_sheet("players", ".entries button:nth-child(2)")
    player = scenes.big_hand(api, 4, 7)
    phone.sit(player)
    check("skittunnan")
    open_sheet("rules", ".bar button:nth-last-child(2)")
    phone.visit(f"/t/{player.code}?screen")
    check("big screen")
    phone.sit(scenes.finished(api, "skittunnan", 3, settings={"match": {}})[0]).page.wait_for_selector(
        ".result"
    )
    check("result")
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("locale", "word"), [("nb-NO", "Spill nå"), ("nn", "Spill nå"), ("en-US", "Play now"), ("de", "Play now")]
)
def test_the_language_comes_from_the_browser(device, locale, word):
    device(locale=locale).visit("/").sees(word)


def test_a_chosen_language_is_kept_and_the_rules_are_one_tap_from_the_table(device, api):
    phone = device().visit("/")
    phone.press("Norsk")
    phone.sit(api.start_game("skipbo")[0]).press("Regler")
    for heading in ("Turen din", "Kortbords tolkninger", "Valg ved bordet", "Mattels varemerke"):
        phone.sees(heading)
    expect(phone.page.locator("html")).to_have_attribute("lang", "nb")


@pytest.mark.parametrize("table", ["skipbo", "skittunnan", "lobby"])
def test_the_first_load_of_a_table_is_at_most_150_kb_from_one_host(device, api, table):
    player = {
        "skipbo": lambda: scenes.crowded_skipbo(api, 4)[0],
        "skittunnan": lambda: scenes.big_hand(api, 2, 18),
        "lobby": lambda: scenes.seated(api, "skipbo", 4)[0],
    }[table]()
    phone = device()
    network = phone.context.new_cdp_session(phone.page)
    addresses, sizes, frames = [], [], []
    network.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived", lambda event: frames.append(event["response"]["payloadData"])
    )
    network.send("Network.enable")
    phone.sit(player).page.wait_for_load_state("networkidle")
    wait_for(lambda: phone.page.wait_for_timeout(20) or frames, "the socket's first message")
    assert not phone.page.evaluate("isSecureContext")
    assert all(address.startswith(phone.origin) for address in addresses)
    print(f"{table}: {sum(sizes)} bytes over HTTP, {len(frames[0].encode())} on the socket")
    assert sum(sizes) + len(frames[0].encode()) <= 150_000


def test_it_can_be_put_on_the_home_screen(device, api):
    phone = device().visit("/")
    manifest = api.get(phone.page.locator("link[rel=manifest]").get_attribute("href")).json()
    icons = [icon["src"] for icon in manifest["icons"]]
    icons.append(phone.page.locator("link[rel=apple-touch-icon]").get_attribute("href"))
    assert manifest["display"] == "standalone"
    assert [api.get(icon).headers["content-type"] for icon in icons] == [
        "image/svg+xml",
        "image/png",
        "image/png",
    ]


def test_a_browsers_forced_dark_mode_leaves_the_light_look_alone(device, api):
    phone = device(color_scheme="dark")
    page = phone.sit(scenes.lesson_table(api)).page
    phone.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    shown = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert shown.getpixel((2, 2)) == (0xF3, 0xEA, 0xD8)


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
def test_a_browsers_translator_is_kept_off_the_names_on_a_board(device, api, game):
    names = device().sit(scenes.dealt(api, game, 3)[0]).page.locator(".board").get_by_text("Ola")
    assert names.evaluate_all("names => names.map((name) => name.translate)") == [False]


VOICES = """
  window.spoken = [];
  window.voices = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.lang]);
"""
READ_ALOUD = """async (offers) => {
  const speech = await import(new URL("lib/speech.js", document.querySelector("script[type=module]").src));
  return offers.map((offer) => {
    voices = offer.map(([lang, localService]) => ({ lang, localService }));
    speech.say("Din tur");
    return speech.canSpeak();
  });
}"""


def test_only_a_local_voice_in_the_pages_language_reads_aloud(device):
    phone = device(locale="nb")
    phone.page.add_init_script(VOICES)
    offers = [[], [["en-GB", True], ["nb-NO", False]], [["nb-NO", False], ["no_NO", True]], [["nb-NO", True]]]
    assert phone.visit("/").page.evaluate(READ_ALOUD, offers) == [False, False, True, True]
    assert phone.page.evaluate("spoken") == [["Din tur", "no_NO"], ["Din tur", "nb-NO"]]
