import json
import os
import signal
import sys
from xml.etree import ElementTree

import pexpect
import psutil
import pytest

from kortbord import cli
from tests.arena import outsiders
from tests.arena.commands import start, wait_until
from tests.arena.outsiders import program

EASY = ["--bot", "easy"]


@pytest.fixture
def arena(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kortbord", "arena", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("jobs", [1, 2])
def test_json_has_the_contracts_keys_and_nothing_that_a_bot_prints(jobs):
    mine = f"py:{outsiders.__file__}:Dice"
    process = start("Skittunnan", "--bot", mine, "--bot", " EASY", "--games", 17, "--jobs", jobs, "--json")
    out, err = process.communicate()
    report = json.loads(out)
    assert (process.returncode, report["games"]) == (0, 17)
    assert [bot["name"] for bot in report["bots"]] == [mine, "easy"]
    assert sum(bot["wins"] for bot in report["bots"]) == 17
    assert report["seconds"] > 0
    assert "thinking aloud" in err


def test_the_table_and_the_plot_show_names_as_plain_text(arena, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    (tmp_path / "[red]<&.py").write_text("class Last:\n    def choose(self, view, legal): return 'pass'")
    monkeypatch.chdir(tmp_path)
    bots = ["--bot", "py:[red]<&.py:Last", *EASY]
    status, out, err = arena("skipbo", *bots, "--games", 7, "-o", "Stock = 5", "--plot", "new/plot.svg")
    assert status == 0
    assert all(part in out for part in ("stock=5", "7 games", "py:[red]<&.py:Last", "100.0%", "7 forfeited"))
    assert "illegal move 'pass'" in err
    assert "and 2 more" in err
    drawn = "".join(ElementTree.parse(tmp_path / "new/plot.svg").getroot().itertext())
    assert "py:[red]<&.py:Last: 0.0%" in drawn


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least two bots"),
        (["--bot", "hard"], "no bot called 'hard'"),
        (["--bot", "cmd:no-such-program"], "'no-such-program' cannot be started"),
        (["--bot", "cmd:"], "write the program"),
        (["--bot", "cmd:python 'bot"], "quotation mark"),
        (["--bot", "py:nothing.py:Bot"], "there is no file"),
        (["--bot", "py:no_such_module:Bot"], "No module named"),
        (["--bot", "py:json:Bot"], "no class 'Bot'"),
        (["--bot", "py:json:JSONDecoder"], "no method choose"),
        (["--bot", "py:json"], "write py:FILE.py:CLASS"),
        (EASY * 6, "need partners"),
        ([*EASY, "--games", 0], "games: must be"),
        ([*EASY, "--jobs", 0], "jobs: must be"),
        ([*EASY, "--timeout", "nan"], "timeout: must be"),
        ([*EASY, "-o", "stock=99"], "stock: must be"),
        ([*EASY, "-o", "jokers=2"], "no option 'jokers'"),
        ([*EASY, "--plot", "plot.png"], ".svg"),
        ([*EASY, "--cluster", "nonsense://"], "nonsense"),
    ],
)
def test_a_mistake_is_one_clear_line_and_status_2(arena, arguments, cause):
    status, out, err = arena("skipbo", *EASY, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_saved_records_are_never_overwritten(arena, tmp_path):
    arguments = ["skittunnan", *EASY, *EASY, "--games", 1, "--records", tmp_path]
    assert arena(*arguments)[0] == 0
    first = (tmp_path / "game-1.json").read_text()
    assert arena(*arguments)[0] == 2
    assert (tmp_path / "game-1.json").read_text() == first


def test_a_terminal_gets_a_progress_bar():
    arguments = ["-m", "kortbord", "arena", "skittunnan", *EASY, *EASY, "--games", "20", "--jobs", "1"]
    shown = pexpect.spawn(sys.executable, arguments, env={**os.environ, "TERM": "xterm"}, timeout=120).read()
    assert shown.index(b"Playing") < shown.index(b"20/20") < shown.index(b"Win rate")


def start_endless_run(folder, jobs):
    """Returns once the outside bot has finished a game."""
    bots = ["--bot", program("plain", folder), *EASY]
    process = start("skittunnan", *bots, "--games", 10**9, "--jobs", jobs, "--json", start_new_session=True)
    seeds = lambda log: {json.loads(line)["seed"] for line in log.read_text().splitlines()[:-1]}  # noqa: E731
    wait_until(lambda: any(len(seeds(log)) > 1 for log in folder.iterdir()))
    return process, psutil.Process(process.pid).children(recursive=True)


def wait_until_gone(processes):
    def runs(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_until(lambda: not any(map(runs, processes)))


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_what_has_been_played_and_blames_no_bot(tmp_path, jobs):
    process, children = start_endless_run(tmp_path, jobs)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    out, err = process.communicate()
    report = json.loads(out)
    assert (process.returncode, err, report["interrupted"], report["forfeited"]) == (130, "", True, 0)
    assert report["games"] == sum(bot["wins"] for bot in report["bots"]) > 0
    wait_until_gone(children)


def test_workers_and_bots_end_when_the_arena_is_killed(tmp_path):
    process, children = start_endless_run(tmp_path, 2)
    process.kill()
    process.communicate()
    assert len(children) >= 3
    wait_until_gone(children)
