"""The bare `kortbord` command on loopback, with a data folder and a browser of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.client import Api, ok, play_out
from tests.support.server import KORTBORD, PATIENCE, clean_environment, wait_for

_BROWSER = """
import json, pathlib, sys, urllib.request
page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1]).read().decode()
with open(pathlib.Path(__file__).with_name("opened.jsonl"), "a") as opened:
    opened.write(json.dumps({"url": sys.argv[1], "page": page}) + "\\n")
"""


class Home:
    """`command` is what a user starts. `python` runs the browser's stand-in, on the same system."""

    def __init__(self, folder, *arguments, command=None, python=sys.executable, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = [*(command or KORTBORD), *arguments]
        self.data = self.folder / "data"
        self.process = None
        self._log = self.folder / f"printed-{id(self):x}.log"
        browser = self.folder / "browser.py"
        browser.write_text(_BROWSER, encoding="utf-8")
        self.environment = clean_environment(
            BROWSER=f'"{Path(python).as_posix()}" "{browser.as_posix()}" %s',
            XDG_DATA_HOME=str(self.data),
            WIN_PD_OVERRIDE_LOCAL_APPDATA=str(self.data) if self.data.drive else f"Z:{self.data}",  # Wine's
            KORTBORD_HOST="127.0.0.1",
            KORTBORD_PORT="0",
            KORTBORD_ALLOW_HOST="cabin.test",  # the browser tests' name for it
            KORTBORD_WARM_UP="false",
            PYTHONIOENCODING="utf-8",
        ) | {name: str(value) for name, value in environment.items()}
        for name in ("DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "WAYLAND_DISPLAY"):  # the developer's desktop
            self.environment.pop(name, None)

    @property
    def printed(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def opened(self):
        """What the browser has been shown, by every start in this folder."""
        file = self.folder / "opened.jsonl"
        lines = file.read_text(encoding="utf-8").split("\n")[:-1] if file.exists() else []
        return [json.loads(line) for line in lines]

    def spawn(self):
        with self._log.open("ab") as log:
            if Path(self.command[0]).name == "wine":  # Python under Wine needs pipes for its streams
                self._copying = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log)
                log = self._copying.stdin
            streams = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.command, cwd=self.folder, env=self.environment, **streams)
            log.close()
        return self.process

    def launch(self):
        """Returns the page that it opens."""
        earlier = len(self.opened)
        self.spawn()
        # On macOS the download's first process ends at once.
        wait_for(lambda: self.process.poll() not in (None, 0) or self.opened[earlier:], "the browser")
        assert self.opened[earlier:], self.printed
        return self.opened[earlier]

    def __enter__(self):
        try:
            self.url, self.key = self.launch()["url"].split("/#owner=")
        except BaseException:
            self.__exit__()
            raise
        self.port = int(self.url.rpartition(":")[2])
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def owner(self):
        return Api(self, headers={"kortbord-owner": self.key})

    def stop_from_the_page(self):
        with self.owner() as owner:
            ok(owner.post("/api/owner/stop"))
        assert self.process.wait(PATIENCE) == 0, self.printed


def play_with_advice(server, game):
    """A whole game against the expert, with a hint and a review."""
    with Api(server) as api:
        rules = {"stock": 5} if game == "skipbo" else {}
        (ase,) = api.start_game(game, ["human", "bot:expert"], rules=rules)
        legal = ase.wait(lambda state: state["legal"])["legal"]
        assert ok(ase.get("/hint"))["move"] in legal
        assert play_out([ase])["result"]["winners"]
        review = ok(api.post("/api/replays?review=1", json=ok(ase.get("/record"))))
        assert review["turns"]


def python_command():
    """Windows Python under Wine when scripts/test-windows runs the tests, and otherwise this one."""
    return ["wine", os.environ["WINDOWS_PYTHON"]] if "WINDOWS_PYTHON" in os.environ else [sys.executable]
