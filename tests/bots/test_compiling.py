import os
import subprocess
import sys

import pytest

CALLER = """
from . import callee

def answer():
    return callee.number()
"""
CALLEE = """
from sums.constants import NUMBER

def number():
    return NUMBER
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "sums"
    folder.mkdir()
    for name, text in {"__init__": "", "caller": CALLER, "callee": CALLEE, "constants": "NUMBER = 1"}.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def run(package, before=""):
    """The answer, and whether it came from the cache."""
    script = f"""{before}
from kortbord.bots.compiling import compiled
from sums.caller import answer
print(compiled(answer)())
"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_CACHE")}
    environment["NUMBA_DEBUG_CACHE"] = "1"
    printed = subprocess.check_output([sys.executable, "-Bc", script], cwd=package.parent, env=environment)
    return int(printed.split()[-1]), b"data loaded" in printed


@pytest.mark.parametrize("answer", ["NUMBER", "[NUMBER for _ in range(2)][0]", "(lambda: NUMBER)()"])
def test_the_cache_is_used_until_a_file_two_imports_away_changes(package, answer):
    (package / "callee.py").write_text(CALLEE.replace("return NUMBER", f"return {answer}"))
    assert run(package) == (1, False)
    assert run(package) == (1, True)
    (package / "constants.py").write_text("NUMBER = 2")
    assert run(package) == (2, False)


def test_every_process_looks_for_the_experts_code_under_the_same_name():
    script = """
from kortbord.bots.compiling import _register
from kortbord.bots.skipbo.compiled.trials import _try_all
from kortbord.envs.skipbo.batch import play_all
from kortbord.training.skipbo.selfplay import play_game
print([_register(function) for function in (_try_all, play_all, play_game)])
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


def test_a_damaged_cache_is_compiled_again(package):
    run(package)
    for file in (package / "__pycache__").iterdir():
        file.write_bytes(file.read_bytes()[:40])
    assert run(package) == (1, False)


def test_code_runs_where_no_folder_is_writable(package):
    # File modes would not stop root, so the call that numba tries each folder with is made to fail.
    read_only = """
import tempfile
def refuse(*args, **kwargs): raise PermissionError
tempfile.TemporaryFile = refuse
import os, numba; os.makedirs = refuse
"""
    assert run(package, read_only) == (1, False)
    assert not list(package.rglob("*.nbi"))
