"""Running `kortbord arena` as a user does."""

import subprocess
import sys
import time


def start(*arguments, **settings):
    command = [sys.executable, "-m", "kortbord", "arena", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **settings)


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found
