"""The owner's page, and someone far away. The tunnel is a stand-in behind real nginx."""

import re
import sys

import pytest
from playwright.sync_api import expect

from kortbord.server import network
from tests.browser.devices import LAPTOP, Device, find_chromium
from tests.home.edge import edge
from tests.home.running import Home
from tests.support.client import Api, ok
from tests.support.server import PATIENCE, free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a real cloudflared could be found")


@pytest.fixture
def cloud():
    with edge() as running:
        yield running


@pytest.fixture
def far_away(browser, cloud):
    """A browser to which every tunnel's name is the local proxy, and no other name is anything."""
    rules = f"MAP *.trycloudflare.com 127.0.0.1:{cloud.proxy.port}, MAP * ~NOTFOUND"
    options = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    with browser.browser_type.launch(executable_path=find_chromium(), args=options) as far:
        yield far


def comes_back(phone, laptop, link):
    """At an address where her browser knows nothing."""
    phone.visit(link).button(re.compile("I am Mormor")).click()
    number = phone.page.locator(".coming-back > b").inner_text()
    laptop.sees(re.compile(f"Mormor tells you the number {number}"))
    laptop.press("Yes")
    expect(phone.page.locator(".hand")).to_be_visible()
    return phone.player.id


def test_a_far_away_guest_keeps_her_seat_when_the_address_changes_and_after_a_restart(
    device, far_away, cloud, tmp_path
):
    settings = {"PATH": cloud.path, "KORTBORD_AWAY_SECONDS": 1, "KORTBORD_PORT": free_port()}
    with Home(tmp_path, **settings) as home, Api(home) as api:
        laptop = device(LAPTOP, api=api).visit(f"/#owner={home.key}")
        laptop.press("Play with someone far away")
        laptop.sees("What becomes public")
        assert laptop.axe_violations() == []
        laptop.press("Start sharing")
        expect(laptop.page.get_by_role("link", name="Download cloudflared")).to_be_visible()
        cloud.install()
        laptop.press("I have installed it")
        laptop.sees("Shared at https://")
        laptop.press("Done", "With friends")
        laptop.give_name("Åse")
        code, link = laptop.code, laptop.page.get_by_role("textbox", name="Link")
        expect(link).to_have_value(f"{cloud.runs[0]['url']}/t/{code}")

        phone = Device(far_away, api, ignore_https_errors=True).visit(link.input_value())
        phone.press("Sit down", "Someone new")
        phone.give_name("Mormor")
        laptop.sees("Mormor")
        laptop.press("Start")
        expect(phone.page.locator(".hand")).to_be_visible()
        mormor = phone.player.id

        (cloud.folder / "offline").touch()
        cloud.signal(cloud.runs[0]["url"])
        laptop.sees("The link to those far away is down")
        (cloud.folder / "offline").unlink()
        laptop.sees("Send them this link")
        new = link.input_value()
        assert new == f"{cloud.runs[1]['url']}/t/{code}"
        laptop.press("Done")
        assert comes_back(phone, laptop, new) == mormor

    with Home(tmp_path, **settings) as home, Api(home) as phone.api:
        laptop.visit(f"/t/{code}").sees("Play on with Mormor")  # her table says so by itself
        laptop.visit("/").sees("Play on with Mormor")
        laptop.press("Send the link", "Start sharing")
        expect(link).to_be_visible()
        new = link.input_value()
        assert new == f"{cloud.runs[2]['url']}/t/{code}"
        laptop.page.get_by_role("dialog").get_by_role("button", name="Go to the table").click()
        assert comes_back(phone, laptop, new) == mormor
        assert phone.faults == []


def test_only_the_owner_sees_the_qr_code_and_can_stop_the_table(device, tmp_path):
    with Home(tmp_path, PATH="") as home, Api(home) as api:
        stranger = device(api=api)
        with stranger.page.expect_response("**/api/owner"):
            stranger.visit("/#owner=guess").page.wait_for_load_state("networkidle")
        expect(stranger.button("Stop Kortbord")).to_have_count(0)

        # The test's table listens on loopback alone, so it is given an address that phones could use.
        with home.owner() as owner:
            status = ok(owner.get("/api/owner")) | {"links": [network.link("http://192.168.1.7:8000")]}
        laptop = device(LAPTOP, "nb-NO", api=api).visit(f"/#owner={home.key}")
        laptop.sees("Mobilene når ikke denne maskinen")
        laptop.page.route("**/api/owner", lambda route: route.fulfill(json=status))
        laptop.sees("192.168.1.7:8000")
        expect(laptop.page.get_by_role("img", name="QR-kode")).to_be_in_viewport()
        assert (home.key in laptop.page.url, laptop.axe_violations()) == (False, [])
        laptop.press("Stopp Kortbord")
        laptop.page.get_by_role("dialog").get_by_role("button", name="Stopp Kortbord").click()
        laptop.sees("Kortbord er stoppet")
        assert home.process.wait(PATIENCE) == 0
