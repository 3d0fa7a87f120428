"""Getting the app onto a device, and what is said where it cannot run."""

import lzma
import re
import shutil
import subprocess

from playwright.sync_api import expect

from tests.browser.devices import HOME_NETWORK
from tests.pocket.hosting import ROOT
from tests.pocket.phones import HAS_UNPACKED
from tests.support.server import wait_for

DAMAGE_UNPACKED = """async (name) => {
  const cache = await caches.open((await caches.keys()).find((name) => !name.endsWith("download")));
  const url = `python/unpacked/${name}`;
  await cache.put(url, new Response("damaged", await cache.match(url)));
}"""

HOLD_PYTHON_BACK = "if (!name) Worker.prototype.postMessage = () => {}"


def test_the_start_page_works_during_a_first_download_that_is_cut_and_goes_on(phone, site):
    site.second_half.clear()
    phone.open().press("Rules")
    phone.sees("stock")
    phone.press("Close", "Play now", "Skip")
    phone.sees("Downloading the games")
    wait_for(lambda: 50 < int(phone.page.locator("progress").get_attribute("value")) < 100, "progress")

    site.is_up = False
    site.second_half.set()
    phone.sees("The download has stopped")
    site.is_up = True
    phone.sees("Your turn")


def test_one_visit_of_at_most_7_mb_makes_an_app_for_the_home_screen(phone, site):
    phone.install()
    assert 5e6 < sum(size for _, size in site.sent) <= 7e6
    tools = phone.context.new_cdp_session(phone.page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    expect(phone.page.get_by_text(re.compile("Table code|big screen"))).to_have_count(0)
    assert phone.axe_violations() == []

    site.is_up = False
    phone.press("Give it to another phone")
    expect(phone.page.get_by_label("Link")).to_have_value(site.url())
    phone.press("Close")
    phone.page.get_by_role("link", name="Licences").click()
    phone.sees(re.compile(r"Pyodide \d+\.\d+"))


def test_the_last_game_is_played_before_python_has_started_and_no_move_is_lost(phone):
    code = phone.open().deal(lesson=True)
    wait_for(lambda: phone.recall("lastTable"), "the game to be kept")
    phone.context.add_init_script(HOLD_PYTHON_BACK)
    phone.open(f"/t/{code}").drag("h1", "b1")
    wait_for(lambda: phone.recall(f"moves.{code}"), "the move to be queued")
    phone.page.evaluate("name = 'Python may start'")
    phone.open(f"/t/{code}")
    wait_for(lambda: phone.table()["seq"] == 2, "the move to be stored")


def test_before_python_has_started_the_game_is_offered_and_a_passed_phone_shows_no_hand(phone):
    players = [phone.open().be("Åse"), phone.be("Ola")]
    code = phone.call("POST", "/tables", {"game": "skipbo", "seats": ["human"] * 2})["code"]
    for player in players:
        phone.call("POST", f"/tables/{code}/join", {"player": player})
    phone.call("POST", f"/tables/{code}/start")
    wait_for(lambda: phone.recall("lastTable"), "the game to be kept")
    phone.context.add_init_script(HOLD_PYTHON_BACK)
    phone.open().press("Go on playing")
    phone.sees("Pass the device to Åse")
    expect(phone.page.locator(".hand button")).to_have_count(0)
    phone.lift_cover()
    expect(phone.page.locator(".hand button")).to_have_count(5)


def test_a_return_visit_starts_from_unpacked_files_unless_they_are_damaged(phone):
    phone.install()
    for damaged in (None, "wasm", "library"):
        wait_for(lambda: phone.page.evaluate(HAS_UNPACKED), "the unpacked files")
        if damaged:
            phone.page.evaluate(DAMAGE_UNPACKED, damaged)
        phone.requests.clear()
        phone.open().deal()
        assert any(url.startswith("blob:") for url in phone.requests) == bool(damaged)


def test_opened_as_a_file_it_says_what_to_do(phone, built):
    phone.url = built.as_uri()
    phone.page.goto(f"{phone.url}/index.html")
    phone.sees("Kortbord cannot run from a file")
    phone.sees("Kortbord kan ikke kjøre fra en fil")


def test_caches_that_another_site_has_emptied_are_filled_again(phone, site):
    phone.install().page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    phone.install()
    site.is_up = False
    phone.open().deal()


def test_on_plain_http_it_plays_and_says_that_it_needs_the_network(new_phone, site):
    phone = new_phone(site.url(HOME_NETWORK)).open()
    phone.sees("Here the app needs a network")
    phone.deal()


def test_a_browser_that_cannot_run_it_is_told_so(new_phone, site):
    phone = new_phone(locale="nb")
    phone.context.add_init_script("delete globalThis.WebAssembly")
    phone.open().sees("Denne nettleseren kan ikke kjøre Kortbord")
    assert not any("/python/" in path for path, _ in site.sent)


def test_a_start_that_fails_is_told_and_games_can_still_be_saved(phone, site, tmp_path):
    site.folder = shutil.copytree(site.folder, tmp_path / "broken")
    [wasm] = site.folder.glob("python/wasm-*")
    wasm.write_bytes(
        lzma.compress(b"no WebAssembly", check=lzma.CHECK_CRC32).ljust(wasm.stat().st_size, b"\0")
    )
    phone.open().sees("Kortbord could not start in this browser")
    with phone.page.expect_download():
        phone.press("Save everything")


def test_a_page_that_is_killed_at_every_start_stops_trying(phone):
    # As two such deaths leave it.
    phone.page.clock.set_fixed_time(1_000_000)
    phone.keeps(starts=[1_000_000_000] * 2)
    phone.open().sees("Kortbord could not start in this browser")
    assert phone.page.workers == []
    phone.press("Try again")
    phone.page.wait_for_selector("[data-offline=ready]")


def test_the_build_leaves_another_site_alone(tmp_path):
    (tmp_path / "index.html").write_text("Ours")
    built = subprocess.run(
        [ROOT / "scripts/build-pocket", tmp_path], capture_output=True, text=True, check=False
    )
    assert built.returncode
    assert "holds another site" in built.stderr
    assert (tmp_path / "index.html").read_text() == "Ours"
