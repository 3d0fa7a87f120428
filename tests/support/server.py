"""A real `kortbord serve` process on loopback, which a test can kill and start again."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

PATIENCE = 90
KORTBORD = [sys.executable, str(Path(__file__).with_name("dice.py"))]


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment(**more):
    """Without the developer's own Kortbord settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("KORTBORD_")} | more


class Server:
    """Use it as `with Server(tmp_path, away_seconds=1) as server`. Keywords are `kortbord settings`.

    It keeps its port and database over `kill()` and `start()`. `warm_up` is off unless asked for, which
    spares most tests a worker process.
    """

    def __init__(self, folder, *arguments, db=None, env=None, metrics=False, prefix=(), **settings):
        self.folder = Path(folder)
        self.db = str(db or self.folder / "kortbord.db")
        self.port = 0
        self.metrics_port = free_port() if metrics else None
        self.process = None
        self._prefix = prefix
        self._log = self.folder / f"server-{id(self):x}.log"
        self._env = clean_environment(PYTHONIOENCODING="utf-8", **(env or {}))
        self._arguments = [*map(str, arguments)]
        self._arguments += [f"--set={name}={value}" for name, value in {"warm_up": False, **settings}.items()]
        if metrics:
            self._arguments.append(f"--metrics-port={self.metrics_port}")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log.exists() else ""

    def start(self, **popen):
        command = [*KORTBORD, "serve", f"--port={self.port}", f"--db={self.db}"]
        earlier = len(self.log)
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._prefix, *command, *self._arguments], stdout=log, stderr=log, env=self._env, **popen
            )

        def announced():
            assert self.process.poll() is None, f"the server ended:\n{self.log}"
            return re.search(r"serving http://127\.0\.0\.1:(\d+) ", self.log[earlier:])

        try:
            self.port = int(wait_for(announced, "the server to start")[1])
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """With no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def restart(self):
        self.kill()
        return self.start()

    def metric(self, name, **labels):
        """The sum of the samples with this name and these labels. Needs `metrics=True`."""
        url = f"http://127.0.0.1:{self.metrics_port}/metrics"
        text = httpx.get(url, trust_env=False, verify=False, timeout=PATIENCE).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return sum(one.value for one in samples if one.name == name and labels.items() <= one.labels.items())

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
