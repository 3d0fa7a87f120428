import os
import random
import signal
import tempfile
from pathlib import Path

import pytest

from tests.support import dice


def pytest_configure(config):
    # A background job ignores Ctrl-C, and under nohup a hang-up. So would every program that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)  # Unlike ignoring, this is not inherited.
    config.addinivalue_line("markers", "real_dice: shuffles come from the operating system")
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    Path(folder.name, "test").touch()
    os.environ[dice.NAME_FILE] = str(Path(folder.name, "test"))
    dice.fix()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    name = "" if item.get_closest_marker("real_dice") else item.nodeid + os.environ.get("DICE", "")
    Path(os.environ[dice.NAME_FILE]).write_text(name, encoding="utf-8")
    random.seed(name)
