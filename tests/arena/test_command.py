import json
import os
import re
import shlex
import signal
import subprocess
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
    def run(*arguments, command="arena"):
        # Seeded, since a lucky deal can end a game before the bot under test has moved.
        monkeypatch.setattr(sys, "argv", ["kortbord", command, "--seed=1", *map(str, arguments)])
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
        ([*EASY, "-o", "stock=10,10,10"], "stock: must have 2 places"),
        ([*EASY, *EASY, "--sprt"], "two bots, or two teams"),
        ([*EASY, "--sprt", "--elo1", 0], "elo1: must be above 0"),
        ([*EASY, "--sprt", "--alpha", 1], "alpha: must be above 0"),
        ([*EASY, "--elo1", 20], "--elo1 belongs to the sequential test. Add --sprt."),
        ([*EASY, "--beta", 0.1], "--beta belongs"),
        ([*EASY, "--plot", "plot.png"], ".svg"),
        ([*EASY, "--cluster", "nonsense://"], "nonsense"),
    ],
)
def test_a_mistake_is_one_clear_line_and_status_2(arena, arguments, cause):
    status, out, err = arena("skipbo", *EASY, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_tournament_rates_every_bot_and_prints_the_best_first(arena):
    bots = ["--bot", "random", "--bot", "normal", *EASY]
    arguments = ["skipbo", *bots, "--games", 20, "--jobs", 1, "-o", "stock=4,4"]
    status, out, _ = arena(*arguments, "--json", command="tournament")
    random, normal, easy = json.loads(out)["bots"]
    assert (status, normal["name"], normal["games"]) == (0, "normal", 40)
    assert normal["elo"] > easy["elo"] > random["elo"]
    assert normal["points"][2] + easy["points"][1] == 20
    shown = arena(*arguments, command="tournament")[1]
    assert shown.index("normal") < shown.index("easy") < shown.index("random")


def test_the_sequential_test_stops_early_and_says_its_verdict(arena):
    status, out, _ = arena(
        "skipbo", "--bot", "normal", "--bot", "random", "--sprt", "--jobs", 1, "-o", "stock=3"
    )
    assert status == 0
    assert "normal is the stronger" in out
    assert int(re.search(r"(\d+) games", out)[1]) < 200


def rerun(said):
    """Runs the command that a forfeit's message ends with."""
    words = shlex.split(re.search(r"To run it again: kortbord (.*)", said)[1])
    return subprocess.run([sys.executable, "-m", "kortbord", *words], capture_output=True, text=True)


def test_a_class_that_crashes_gets_its_traceback_and_a_view_that_crashes_it_again(arena):
    _, _, err = arena("skipbo", "--bot", f"py:{outsiders.__file__}:CrashesLate", *EASY, "--games", 2)
    assert err.count("Traceback") == 1
    assert re.findall(r'File ".*?([\w.]+)", line \d+, in (\w+)', err) == [
        ("outsiders.py", "choose"),
        ("outsiders.py", "top"),
    ]
    again = rerun(err)
    assert (again.returncode, again.stdout) == (1, "")
    assert "in top" in again.stderr
    assert "LookupError: a pile of two" in again.stderr


def test_a_node_bots_real_error_is_told_and_can_be_had_again(arena, tmp_path):
    script = tmp_path / "min bot.js"
    script.write_text("""
        require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
          console.error("thinking aloud");
          console.log(JSON.stringify({ move: JSON.parse(line).moves[0] }));
        });""")
    _, _, err = arena("skipbo", "--bot", f"cmd:node '{script}'", *EASY, "--games", 1, "--failures", tmp_path)
    assert "saying: TypeError: Cannot read properties of undefined" in err.splitlines()[0]
    assert "min bot.js:4" in err
    assert len(list(tmp_path.glob("view-*.json"))) == 1
    assert "TypeError" in rerun(err).stderr


@pytest.mark.parametrize("asked", [[], ["--show-output"]])
def test_a_programs_own_output_is_shown_on_request(arena, asked):
    status, out, err = arena("skittunnan", "--bot", program("chatty"), *EASY, "--games", 1, "--json", *asked)
    assert (status, json.loads(out)["forfeited"], "thinking aloud" in err) == (0, 0, bool(asked))


def test_the_arena_needs_neither_numba_nor_numpy():
    script = """if True:
        import sys
        sys.modules.update(numpy=None, numba=None)
        from kortbord import arena
        report = arena.run("skipbo", ["easy", "random"], 100, options={"stock": 1})
        standings = arena.tournament("skipbo", ["expert", "easy"], 2, options={"stock": 2})
        print(report.games, report.compiled, standings.games)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "100 False 2\n"


def test_saved_records_are_never_overwritten(arena, tmp_path):
    arguments = ["skittunnan", *EASY, *EASY, "--games", 1, "--records", tmp_path]
    assert arena(*arguments)[0] == 0
    first = (tmp_path / "game-1.json").read_text()
    assert arena(*arguments, "--seed=2")[0] == 2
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
