"""Takes the README's pictures from real games: `python -m scripts.screenshots`."""

import base64
import tempfile
from pathlib import Path

from kortbord import bots
from tests.browser import scenes
from tests.browser.devices import LAPTOP, Device, chromium
from tests.support.client import Api
from tests.support.server import Server

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def skipbo_midway(api, seats):
    bot = bots.create("normal")

    def lively(state):
        view = state["view"]
        builds = [move for move in state["legal"] if move[0] == "h" and "-b" in move]
        discards = view["seats"][0]["discards"]
        full = len(view["hand"]) == 5 and all(discards) and sum(map(bool, view["build"])) >= 3
        return view["turn"] == 0 and builds and full

    return scenes.reach(
        api, "skipbo", seats, lively, lambda state: bot.choose(state["view"], state["legal"])
    )[0]


def side_by_side(browser, shots, name, height):
    page = browser.new_page(viewport={"width": 4000, "height": height + 100})
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    page.set_content(
        f"<style>img {{ height: {height}px; margin: 10px; border: 5px solid #2a2420; border-radius: 22px }}"
        "</style>"
        f'<div style="display: inline-flex">{images}</div>'
    )
    page.locator("div").screenshot(path=PICTURES / name, omit_background=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, away_seconds=600) as server,
        chromium() as browser,
    ):
        api = Api(server)

        def shot(device, ready):
            device.page.wait_for_selector(ready)
            device.page.wait_for_load_state("networkidle")
            return device.page.screenshot()

        start = Device(browser, api).visit("/")
        skipbo = Device(browser, api).sit(skipbo_midway(api, 3)[0])
        skipbo.page.locator(".hand .good").first.click()
        ring = Device(browser, api, locale="nb", color_scheme="dark").sit(scenes.big_hand(api, 3, 9))
        barrel = Device(browser, api, locale="nb").sit(scenes.finished(api, "skittunnan", 4)[0])
        phones = [
            shot(start, ".games"),
            shot(skipbo, ".board"),
            shot(ring, ".board"),
            shot(barrel, ".result"),
        ]
        side_by_side(browser, phones, "phones.png", 640)

        screen = Device(browser, api, LAPTOP).visit(f"/t/{skipbo_midway(api, 4)[0].code}?screen")
        code = scenes.finished(api, "skipbo", 2, rules={"stock": 10})[0].code
        replay = Device(browser, api, LAPTOP, color_scheme="dark").visit(f"/replay?table={code}")
        replay.page.locator(".mistakes button").first.click()
        side_by_side(browser, [shot(screen, ".qr"), shot(replay, ".coach")], "screens.png", 480)


if __name__ == "__main__":
    main()
