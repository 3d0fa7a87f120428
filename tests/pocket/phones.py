"""Chromium with a profile on disk, so that it can be killed and started again as a phone's browser is."""

import secrets
from contextlib import suppress

import psutil
from playwright.sync_api import Error

from tests.browser.devices import HOME_NETWORK, PATIENCE_MS, Device, find_chromium
from tests.support.server import wait_for

# Asks the table's host, or with no code the app's own Python, through the client's seam.
CALL = """async ([method, path, body, code]) => {
  const client = document.querySelector("script[type=module]").src;
  const { call, transportOf } = await import(new URL("lib/host.js", client));
  return call(method, path, { body: body ?? undefined, transport: transportOf(code) });
}"""
GAIN_PLAYER = """async (body) => {
  const { gainPlayer } = await import(new URL("people/me.js", document.querySelector("[type=module]").src));
  return (await gainPlayer("/players", body)).id;
}"""
HAS_UNPACKED = "async () => Boolean(await caches.match('python/unpacked/all'))"


class Phone(Device):
    flags = ()
    has_camera = False

    def __init__(self, playwright, profile, url, locale="en-GB"):
        self._playwright, self._profile, self._locale, self.url = playwright, profile, locale, url
        self.faults, self.requests = [], []
        self.switch_on()

    def switch_on(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self._profile,
            executable_path=self.program(),
            args=[
                f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
                "--disable-gpu",
                *self.flags,
            ],
            viewport={"width": 390, "height": 760},
            locale=self._locale,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.open_tab()
        return self

    def program(self):
        return find_chromium(self.has_camera) or self._playwright.chromium.executable_path

    def processes(self):
        """This phone's browser, and all that it has started."""
        flag = f"--user-data-dir={self._profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if flag in process.cmdline():
                    return [process, *process.children(recursive=True)]
        raise AssertionError("the browser is not running")

    def kill(self):
        """With no chance to tidy up."""
        processes = self.processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with suppress(Error):
            self.context.close()

    def open(self, path=""):
        """Loads the app afresh, at the page for that path."""
        self.page.goto("about:blank")
        return self.visit(f"{self.url}#{path}" if path else self.url)

    def go(self, path):
        """To another page of the app, without loading it again."""
        self.page.evaluate("(path) => (location.hash = path)", path)
        return self

    def install(self):
        """A first visit, until the app says that it needs the network no more."""
        self.open().page.wait_for_selector("[data-offline=ready]")
        return self

    def call(self, method, path, body=None, code=None):
        return self.page.evaluate(CALL, [method, path, body, code])

    def table(self, method="GET", path="", body=None):
        """Asks the table on the screen, as this device."""
        code = self.code
        return self.call(method, f"/tables/{code}{path}", body, code)

    def be(self, name):
        """Makes a player whom bots do not keep waiting, and returns the id."""
        body = {"key": secrets.token_hex(16), "name": name, "settings": {"pace": "instant"}}
        return self.page.evaluate(GAIN_PLAYER, body)

    def deal(self, game="skipbo", bot="easy", **table):
        """Sits down with a bot, and returns the table's code."""
        players = self.call("GET", "/me")["players"]
        player = players[0]["id"] if players else self.be("Åse")
        code = self.call("POST", "/tables", {"game": game, "seats": ["human", f"bot:{bot}"], **table})["code"]
        self.call("POST", f"/tables/{code}/join", {"player": player})
        self.call("POST", f"/tables/{code}/start")
        self.go(f"/t/{code}")
        self.page.wait_for_selector(".board")
        return code

    def play_until(self, stop):
        """Taps what the screen offers until `stop(state)`, and returns that stored state."""

        def step():
            if stop(state := self.table()):
                return state
            if isinstance(tap := self.next_tap(), list):
                self.page.mouse.click(*tap)
            return None

        return wait_for(step, "the game to get there")
