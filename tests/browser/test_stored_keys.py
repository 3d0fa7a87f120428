"""`fixtures/storage-N.json` is browsers' storage as a release left it, beside that release's database.

Every later Kortbord must open them, so they are never changed.
"""

import datetime
import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect

from kortbord.tables.keys import digest
from tests.support.client import Api
from tests.support.server import Server

TESTS = Path(__file__).parent.parent


def read(name):
    return (TESTS / name).read_text(encoding="utf-8")


@contextmanager
def serving(sql, folder):
    with closing(sqlite3.connect(folder / "kortbord.db")) as database:
        database.executescript(sql)
    with Server(folder) as server, Api(server) as api:
        yield api


def with_keys(device, keys):
    device.page.clock.set_system_time(datetime.datetime(2026, 12, 25, 12))
    device.page.goto("/healthz")
    device.page.evaluate("(keys) => Object.assign(localStorage, keys)", keys)
    return device


def test_a_browser_of_the_first_release_keeps_its_seats_and_settings(device, tmp_path):
    # These fixtures have a name in the token's place. A real one had 22 letters.
    sql = read("store/fixtures/schema-1.sql").replace(digest("Åse"), digest("t" * 22))
    keys = json.loads(read("browser/fixtures/storage-1.json"))
    keys["kortbord.tables"] = keys["kortbord.tables"].replace("Åse", "t" * 22)
    with serving(sql, tmp_path) as api:
        phone = with_keys(device(api=api), keys)
        phone.visit("/t/CLTZMR").sees("Opplæring")
        expect(phone.page.locator(".hand button")).to_have_count(4)
        expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
        assert phone.recall("sound") is False
        phone.visit("/t/SHDLPV")
        expect(phone.button("Start")).to_be_visible()
        expect(phone.visit("/").button("Meg: Åse")).to_be_visible()
        phone.sees("Ugla")


def test_browsers_of_the_second_release_keep_games_streaks_and_tallies(device, tmp_path):
    browsers = json.loads(read("browser/fixtures/storage-2.json"))
    with serving(read("browser/fixtures/storage-2.sql"), tmp_path) as api:
        # Kari won one of two games at a table that she left, and one at a table where she still sits.
        phone = with_keys(device(api=api), browsers["alone"]).visit("/")
        phone.sees("3 days in a row")
        phone.sees("1 opponent · 5 cards")
        phone.press("Go on playing")
        phone.sees("Your turn")
        assert phone.page.evaluate("Object.keys(localStorage)") == ["kortbord"]
        phone.visit("/book").page.locator(".book-standing", has_text="Kari").click()
        phone.sees("Skip-Bo · 2 of 3 games")

        tablet = with_keys(device(api=api), browsers["shared"]).visit("/t/FTMKXL")
        expect(tablet.page.locator(".board")).to_be_visible()
        expect(tablet.page.locator("dialog")).to_have_count(0)
        tablet.visit("/").sees("Whose are they?")
        tablet.press("Ola")
        tablet.sees("Who is playing?")
        expect(tablet.page.get_by_text("in a row")).to_have_count(0)
        tablet.visit("/").press("Ola")
        tablet.sees("2 days in a row")
