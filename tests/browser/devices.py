"""Phones, laptops and TVs: real Chromium pages that are used the way people use them."""

import json
import os
import random
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.client import Player, ok
from tests.support.server import wait_for

PHONE, SIDEWAYS, LAPTOP, TV = (360, 640), (844, 390), (1280, 720), (1920, 1080)
# Not localhost, so that the page gets only what plain http on a home network gets.
HOME_NETWORK = "cabin.test"
PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 60_000))
expect.set_options(timeout=PATIENCE_MS)


def find_chromium(with_camera=False):
    """None leaves it to Playwright. The shell takes half the time, but lets no page use a camera."""
    shell = "" if with_camera else "chromium-headless-shell"
    names = [os.environ.get("CHROMIUM", ""), shell, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(),
            args=[
                f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--disable-gpu",
            ],
        )


def change_player(player, **changes):
    headers = {"authorization": f"Bearer {player.token}"}
    ok(player.api.patch(f"/api/players/{player.id}", json=changes, headers=headers))


class Device:
    _chance = 0.5

    def __init__(self, browser, api, size=PHONE, locale="en-GB", port=None, **options):
        self.api = api
        self.origin = f"http://{HOME_NETWORK}:{port or api.base_url.port}"
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=locale,
            base_url=self.origin,
            **{"reduced_motion": "reduce", **options},
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def visit(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("main > *")
        return self

    def sit(self, *players, **settings):
        """Gives this device the players of one table, with bots that do not wait unless `pace` says so."""
        for player in players:
            change_player(player, settings={"pace": "instant", **settings})
        self.page.goto("about:blank")
        return self.visit(f"/t/{players[0].code}#" + "&".join(f"seat={one.token}" for one in players))

    def give_name(self, name):
        """Answers the sheet that a new player meets."""
        self.page.locator("dialog .name-field input").fill(name)
        self.page.locator("dialog .player-form .primary").click()

    def keeps(self, **values):
        """What the browser has stored when its first page opens."""
        kept = {"version": 3, "values": {name: [1, value] for name, value in values.items()}}
        self.context.add_init_script(
            f"if (origin !== 'null') localStorage.kortbord ??= {json.dumps(json.dumps(kept))}"
        )
        return self

    def recall(self, name):
        return json.loads(self.page.evaluate("localStorage.kortbord"))["values"].get(name, [0, None])[1]

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).first.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def spot(self, name):
        return self.page.locator(f'[data-spot="{name}"]').first

    def tap(self, *spots):
        for name in spots:
            self.page.mouse.click(*self.centre_of(name))

    def centre_of(self, name):
        """Of the part that shows: in Skittunnan's hand a card lies under the next, but for a strip."""
        box = self.spot(name).locator("xpath=. | parent::*[contains(@class, 'strip')]").first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, source, target):
        self.page.mouse.move(*self.centre_of(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre_of(target), steps=4)
        self.page.mouse.up()

    def end_turn(self):
        """Discards in Skip-Bo, without waiting for second thoughts."""
        self.drag(self.page.locator(".hand button").last.get_attribute("data-spot"), "d1")
        # The warning does not always come, and on a slow machine the wait may be over already.
        for button in ("dialog .plain", ".countdown + .primary"):
            self.page.evaluate("(button) => document.querySelector(button)?.click()", button)

    def lift_cover(self):
        """It ignores taps for a moment after the last turn, so this taps until it is gone."""
        self.page.wait_for_selector(".uncover")
        self.page.wait_for_function(
            "() => { const cover = document.querySelector('.uncover'); cover?.click(); return !cover }"
        )

    def forward(self, route):
        """Lets a request that a test has caught reach the server, and keeps the answer from the page."""
        request = route.request
        names = ("authorization", "content-type", "kortbord-client")
        headers = {name: request.headers[name] for name in names if name in request.headers}
        path = request.url.removeprefix(self.origin)
        return self.api.request(request.method, path, headers=headers, content=request.post_data_buffer)

    @property
    def code(self):
        self.page.wait_for_url("**/t/*")
        return self.page.url.split("/t/")[1][:6]

    @property
    def player(self):
        """This device at its table, for asking the server what is true."""
        device = Player(self.api, self.code, self.recall("secret"))
        first = wait_for(lambda: ok(device.get("?watch=1"))["you"], "a seat")["players"][0]
        return Player(self.api, device.code, device.token, first["seat"], first["id"])

    def next_tap(self):
        """Where a player who follows the marks on the screen taps next: a point, "over", or None to wait."""
        if tap := self.page.evaluate(NEXT_TAP, self._chance):
            self._chance = random.random()  # not while it waits, which takes longer on a slow machine
        return tap

    def axe_violations(self):
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        return [(rule["id"], node["html"][:150]) for rule in found for node in rule["nodes"]]


NEXT_TAP = """(chance) => {
  if (document.querySelector(".result")) return "over";
  // A tap that comes late can open a sheet, which then covers the cards until it is closed.
  const wanted = ["dialog .plain", ".sheet-top button", ".prompt .primary:not(:is(.board:has(.good) *))",
    ".build.target", ".discard.target", ".stock.good", ".good", ".ring .can", ".hand .can"];
  for (const selector of wanted) {
    const found = document.querySelectorAll(selector);
    if (!found.length) continue;
    const box = found[Math.floor(chance * found.length)].getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }
  return null;
}"""


def play_to_the_end(*devices, most_rounds=6000):
    """Everyone taps what the screen offers, until all of them show the result."""
    for _ in range(most_rounds):
        taps = [device.next_tap() for device in devices]
        if all(tap == "over" for tap in taps):
            return
        for device, tap in zip(devices, taps, strict=True):
            if isinstance(tap, list):
                device.page.mouse.click(*tap)
        if not any(isinstance(tap, list) for tap in taps):
            devices[0].page.wait_for_timeout(30)
    raise AssertionError("the game did not end")
