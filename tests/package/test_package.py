import json
import os
import re
import subprocess
import sys
from importlib import metadata, resources

import pytest
from typer.main import get_command

import kortbord
from kortbord import extras, skipbo, skittunnan
from kortbord.cli._app import build_app
from tests.terminal.games import stacked

HEAVY = {"numpy", "numba", "starlette", "uvicorn", "sqlalchemy", "rich", "typer"}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", **options)


@pytest.mark.parametrize(
    "arguments",
    [("-c", "from kortbord import *; replay(skipbo.Game().record())"), ("-m", "kortbord", "--help")],
)
def test_the_library_and_the_help_load_nothing_heavy(arguments):
    ran = python("-X", "importtime", *arguments, check=True)
    loaded = {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}
    assert "kortbord.core" in loaded
    assert not loaded & HEAVY


def test_the_public_names_are_there_and_typed():
    assert all(hasattr(kortbord, name) for name in dir(kortbord))
    assert not hasattr(kortbord, "poker")
    assert resources.files(kortbord).joinpath("py.typed").is_file()


def test_version():
    assert python("-m", "kortbord", "--version").stdout == f"kortbord {metadata.version('kortbord')}\n"


def test_the_overview_names_every_command_and_option():
    top = get_command(build_app())
    overview = python("-m", "kortbord", "--help").stdout
    assert set(re.findall(r"^  (\w+)  +[A-Z]", overview, re.MULTILINE)) == set(top.commands)
    assert [
        flag.name for flag in top.params if not any(map(overview.count, flag.opts + flag.secondary_opts))
    ] == []
    assert python("-m", "kortbord", "--no-browser", "-h").stdout == overview


def test_every_help_shows_an_example():
    top = get_command(build_app())
    helps = {name: f"{command.help}{command.epilog}" for name, command in top.commands.items()}
    assert [name for name, text in helps.items() if f"kortbord {name}" not in text] == []


@pytest.mark.parametrize("arguments", [["--version"], ["replay", "-"], ["replay", "-", "--json"]])
def test_a_reader_that_has_gone_causes_no_noise(arguments):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    ran = subprocess.run(
        [sys.executable, "-m", "kortbord", *arguments],
        input=json.dumps(skipbo.Game().record()).encode(),
        stdout=writing_end,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
    )
    os.close(writing_end)
    assert (ran.returncode, ran.stderr) == (1, b"")


def test_help_survives_an_ascii_console():
    ran = python("-m", "kortbord", "play", "--help", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "--resume" in ran.stdout


@pytest.mark.parametrize(("extra", "missing"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_a_missing_extra_is_an_import_error_that_names_the_command(extra, missing):
    script = f"import sys\nsys.modules['{missing}'] = None\ntry: import kortbord.envs.{extra}\n"
    ran = python("-c", script + "except ImportError as error: print(error)")
    assert re.search(rf"pip install .*\[{extra}\]", ran.stdout)


def test_the_command_names_where_this_copy_came_from(monkeypatch, tmp_path):
    clone = tmp_path / "min klone"
    clone.mkdir()
    url = "https://example.org/kortbord"
    for origin, command in [
        ({"url": clone.as_uri()}, f'"{clone}[cluster]"'),
        ({"url": clone.as_uri(), "dir_info": {"editable": True}}, f'-e "{clone}[cluster]"'),
        ({"url": url, "vcs_info": {"vcs": "git"}}, f'"kortbord[cluster] @ git+{url}"'),
        ({"url": f"{url}.whl"}, f'"kortbord[cluster] @ {url}.whl"'),
        ({"url": (tmp_path / "gone").as_uri()}, '".[cluster]" (in a clone of Kortbord)'),
    ]:
        monkeypatch.setattr(extras, "_origin", origin.copy)
        assert extras.install_command("cluster") == f"pip install {command}"


def test_a_view_prints_and_draws_its_own_hand():
    view = stacked(skipbo.Game).game.view(0)
    assert "seat 0  stock [(2) 3]  hand [W 1 2 7 11]  d1 []" in str(view)
    assert re.findall(r">(\w+)</span>", view._repr_html_()) == ["3", "W", "1", "2", "7", "11", "11"]


@pytest.mark.parametrize("show", [str, repr, lambda game: game._repr_html_()])
def test_a_game_shows_no_more_than_a_spectator_sees(show):
    first, second = (skipbo.Game(seed=seed, stock=2) for seed in (1, 2))
    for one, other in zip(first.seats, second.seats, strict=True):
        other.stock[-1] = one.stock[-1]
    assert first.seats[0].hand != second.seats[0].hand
    assert show(first) == show(second)

    first, second = (stacked(skittunnan.Game).game for _ in range(2))
    first.play("r1")
    second.play("r15")
    assert first.hands[0] != second.hands[0]
    assert show(first) == show(second)
