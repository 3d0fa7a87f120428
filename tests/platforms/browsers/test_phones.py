"""Firefox as the guest of a Chromium, each in its own network namespace."""

import base64
import json
import random
import shutil
import subprocess
import sys

import pytest

from tests.browser.devices import NEXT_TAP
from tests.platforms.browsers.windows import Firefox
from tests.pocket.conftest import built, cabin, cabin_phone, playwright  # noqa: F401
from tests.pocket.hosting import ROOT
from tests.support.server import PATIENCE, wait_for

# As a phone's own camera app does. Firefox's fake camera shows only colours.
READ_CODE = """async (png) => {
  const client = document.querySelector("[type=module]").src;
  const { default: decode } = await import(new URL("qr/decode.js", client));
  const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const drawing = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  drawing.drawImage(picture, 0, 0);
  return decode(drawing.getImageData(0, 0, picture.width, picture.height), { timeLimit: Infinity });
}"""


@pytest.fixture(autouse=True)
def qr_reader(built):  # noqa: F811
    """The app's own is joined with its other modules, so READ_CODE is given one beside them."""
    [client] = built.glob("static/*")
    shutil.copytree(ROOT / "node_modules/qr", client / "qr", dirs_exist_ok=True)


class GuestFirefox(Firefox):
    def __init__(self):
        super().__init__({"media.navigator.streams.fake": True, "permissions.default.camera": 1})

    def shown_code(self):
        return self.find("dialog .qr").screenshot_as_base64


@pytest.fixture
def firefox(cabin):  # noqa: F811
    """Calls a method of a Firefox in the cabin. Selenium runs in there too, since it speaks TCP."""
    command = [*cabin.antenna().enter, sys.executable, "-m", "tests.platforms.browsers.test_phones"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def call(*method_and_arguments):
            print(json.dumps(method_and_arguments), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


def test_firefox_joins_by_the_codes_address_and_plays_a_whole_game(firefox, cabin_phone):  # noqa: F811
    host = cabin_phone()
    host.be("Kari")
    host.start_table()
    firefox("visit", host.page.evaluate(READ_CODE, list(host.shown_code())))
    host.look_at(base64.b64decode(firefox("shown_code")))
    firefox("press", "Sit down", "Skip")
    wait_for(lambda: host.table()["table"]["seats"][1]["people"], "the guest to sit down")
    host.table("PATCH", "", {"rules": {"stock": 1}})
    host.press("Done", "Start")

    def both_tap():
        here, there = host.next_tap(), firefox("run", NEXT_TAP, random.random())
        if isinstance(here, list):
            host.page.mouse.click(*here)
        if isinstance(there, list):
            firefox("tap", *there)
        return here == there == "over"

    wait_for(both_tap, "the game to end", 2 * PATIENCE)
    firefox("press", "Score book")
    wait_for(lambda: not firefox("texts", ".result"), "the result to be left")
    firefox("sees", "Kari")
    assert firefox("faults") == []


if __name__ == "__main__":
    window = GuestFirefox()
    try:
        for method, *arguments in map(json.loads, sys.stdin):
            print(json.dumps(getattr(window, method)(*arguments), default=repr), flush=True)
    finally:
        print("The screen says:", window.texts("body"), file=sys.stderr)
        window.driver.quit()
