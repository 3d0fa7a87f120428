"""The download, started as by a double click, outside the checkout. $DOWNLOAD_FOLDER may hold a built one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.home.running import Home, play_with_advice, python_command
from tests.support.client import Api, ok
from tests.support.server import PATIENCE, wait_for

ROOT = Path(__file__).parents[3]
PYTHON = python_command()
UNDER_WINE = PYTHON[0] == "wine"
PROGRAM = {"win32": "Kortbord.exe", "darwin": "Kortbord.app/Contents/MacOS/Kortbord", "linux": "Kortbord"}[
    "win32" if UNDER_WINE else sys.platform
]

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    folder = tmp_path_factory.mktemp("download") / "Mine nedlastinger på hytta"
    if built := os.environ.get("DOWNLOAD_FOLDER"):
        return shutil.copytree(built, folder, symlinks=True)
    command = [*PYTHON, ROOT / "scripts/build-desktop", folder, *(["--no-install"] if UNDER_WINE else [])]
    built = subprocess.run(command, input="", capture_output=True, encoding="utf-8", errors="replace")
    assert built.returncode == 0, built.stdout + built.stderr
    return folder


def double_click(download, folder, **environment):
    """Without the test's Python or its libraries on any path, and under Wine with no standard streams."""
    wine = [shutil.which("wine"), "start", "/wait", "/unix"] if UNDER_WINE else []
    command = [*wine, download / PROGRAM]
    return Home(folder, command=command, python=PYTHON[-1], PATH=os.defpath, WINEPATH="", **environment)


@pytest.fixture(scope="module")
def home(download, tmp_path_factory):
    with double_click(download, tmp_path_factory.mktemp("home")) as running:
        yield running
        running.stop_from_the_page()
    assert "Traceback" not in running.printed


def test_it_is_at_most_60_megabytes(download):
    assert sum(file.lstat().st_size for file in download.rglob("*")) <= 60e6


def test_it_carries_the_licences_of_what_it_holds_and_holds_no_compiler(download):
    text = (download / "Licences.txt").read_text(encoding="utf-8")
    titles = {title.split()[0].lower() for title in text.split(f"\n{'=' * 79}\n")[1::2]}
    assert titles >= {"python", "pyinstaller", "starlette", "uvicorn", "sqlalchemy", "segno", "pydantic_core"}
    assert not titles & {"numba", "numpy", "llvmlite"}


def test_it_opens_the_start_page_for_the_owner_and_keeps_games_in_the_usual_folder(home):
    assert "<title>Kortbord</title>" in home.opened[0]["page"]
    with home.owner() as owner:
        assert ok(owner.get("/api/owner"))["share"]["state"] == "off"
    assert (home.data / "kortbord" / "kortbord.db").exists()


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
def test_the_expert_plays_a_whole_game_with_a_hint_and_a_review(home, game):
    play_with_advice(home, game)


def test_starting_twice_opens_the_running_table(download, home):
    again = double_click(download, home.folder)
    assert again.launch()["url"] == home.opened[0]["url"]
    assert again.process.wait(PATIENCE) == 0


def test_it_opens_a_game_that_the_kortbord_command_began(download, tmp_path):
    with Home(tmp_path) as command, Api(command) as api:
        ase, _ = api.start_game()
        hand = ase.state()["view"]["hand"]
        command.stop_from_the_page()
    with double_click(download, tmp_path) as home, Api(home) as api:
        assert ase.through(api).state()["view"]["hand"] == hand
        home.stop_from_the_page()


def test_a_failure_to_start_is_shown_in_the_browser(download, tmp_path):
    broken = double_click(download, tmp_path)
    (broken.data / "kortbord").mkdir(parents=True)
    (broken.data / "kortbord" / "kortbord.db").write_text("<b>not a database</b>" * 100)
    with broken.spawn():
        (opened,) = wait_for(lambda: broken.opened, "the browser")
    assert all(words in opened["page"] for words in ("could not start", "fikk ikke startet", "kortbord.db"))
