"""Installs Kortbord outside the checkout, as a user would, and really runs it.

    python scripts/check_install.py [PYTHON ...]

The wheel goes into this Python with the lowest versions that pyproject.toml allows, extras included, and into
each one named with the newest. The last commit goes into this Python from its git URL.
One more installation lacks the libraries that an Intel Mac or a 32-bit Raspberry Pi must do without, and what
those two do need is looked up as wheels. No node and no compiler is on the PATH. Needs uv and git.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
WEB = "src/kortbord/web/"
TOOLCHAINS = re.compile(r"(^|-)(node|nodejs|npm|npx|cc|c\+\+|c89|c99|gcc|g\+\+|clang|ld|as|rustc|cargo)\b")
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
PATIENCE = 300
FOR_SPEED = ["numba", "llvmlite", "numpy", "httptools", "uvloop"]
LOWEST = ["--resolution=lowest-direct", "--all-extras", "--requirements", ROOT / "pyproject.toml"]
# A few quick tests that between them use every extra.
EXTRAS_TESTS = [
    "tests/envs/test_gymnasium.py",
    "tests/envs/test_pettingzoo.py::test_our_bots_and_anybodys_sit_in_as_opponents",
    "tests/envs/test_openspiel.py::test_openspiels_information_set_search_plays_our_bots",
    "tests/arena/test_cluster.py::test_a_cluster_with_no_workers_is_refused",
    "tests/store/test_tables.py",
]
# These come as source, and install as plain Python where there is no compiler.
NEED_NO_WHEEL = ["rcssmin", "rjsmin"]
WITHOUT_NUMBA = {
    "an Intel Mac": (
        {"sys_platform": "darwin", "platform_system": "Darwin", "platform_machine": "x86_64"},
        ["macosx_13_0_x86_64"],
    ),
    "a 32-bit Raspberry Pi": (
        {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "armv7l"},
        ["manylinux2014_armv7l", "manylinux_2_31_armv7l"],
    ),
}


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stderr if status else done.stdout


def bare_environment(scratch):
    """The system's programs without its toolchains, and a home for the games that are played."""
    programs = scratch / "bin"
    programs.mkdir()
    found = {path.name: path for folder in os.defpath.split(os.pathsep) for path in Path(folder).glob("*")}
    for name, path in found.items():
        if not TOOLCHAINS.search(name):
            (programs / name).symlink_to(path)
    ours = ("KORTBORD_", "PYTHON", "VIRTUAL_ENV", "NUMBA_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**kept, "PATH": str(programs), "XDG_DATA_HOME": str(scratch / "data"), "LC_ALL": "C.UTF-8"}


def fetch(url, token=None, body=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with OPENER.open(request, timeout=PATIENCE) as reply:
        return json.load(reply) if reply.headers.get_content_type() == "application/json" else reply.read()


@contextmanager
def serving(kortbord, where):
    log = where["cwd"] / "server.log"
    command = [kortbord, "serve", "--port=0", "--db=tables.db", "--set=warm_up=false"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, **where) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text(encoding="utf-8"))):
                assert server.poll() is None, log.read_text(encoding="utf-8")
                assert time.monotonic() < deadline, "the server never started"
                time.sleep(0.1)
            yield address[0]
        finally:
            server.kill()


def check_page(url):
    static = re.search(r"/static/\w+/", fetch(url).decode())[0]
    committed = run("git", "ls-tree", "-r", "--name-only", "HEAD", WEB, cwd=ROOT).splitlines()
    assets = [name.removeprefix(WEB) for name in committed if name.endswith((".js", ".css", ".svg", ".png"))]
    assert assets, "the browser client is not committed"
    for name in assets:
        assert fetch(url + static + name), name


def play_over_http(url, game, bot):
    """With a hint and a review. Returns the game's record."""
    wanted = {"game": game, "seats": ["human", f"bot:{bot}"]}
    code = fetch(f"{url}/api/tables", body=wanted | {"rules": {"stock": 5} if game == "skipbo" else {}})[
        "code"
    ]
    table = f"{url}/api/tables/{code}"
    token = fetch(f"{table}/join", body={"name": "Åse"})["token"]
    fetch(f"{table}/start", token, {})
    deadline, hint = time.monotonic() + PATIENCE, None
    while not (state := fetch(table, token))["result"]:
        assert time.monotonic() < deadline, "the game never ended"
        if state["legal"]:
            move = state["legal"][0] if hint else (hint := fetch(f"{table}/hint", token)["move"])
            fetch(f"{table}/moves", token, {"seq": state["seq"], "move": move})
        else:
            time.sleep(0.02)
    record = fetch(f"{table}/record")
    assert hint
    assert fetch(f"{url}/api/replays?review=1", body=record)["turns"]
    return record


def check_commands(programs, record, bot, where):
    kortbord, python = programs / "kortbord", programs / "python"
    assert run(python, "-m", "kortbord", "--version", **where).startswith("kortbord ")
    assert json.loads(run(kortbord, "replay", "-", "--json", input=json.dumps(record), **where))["result"]
    assert "--resume" in run(kortbord, "play", "skipbo", input="quit\n", **where)
    arena = ["arena", "skipbo", "--games=2", "--jobs=1", "-o", "stock=15", "--seed=1", "--json", "--readable"]
    report = json.loads(run(kortbord, *arena, f"--bot={bot}", "--bot=random", **where))
    assert report["bots"][0]["wins"] == 2, report


def check_extras(uv, python):
    run(uv, "pip", "install", "--python", python, "pytest", "pytest-timeout", "hypothesis", "httpx")
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *EXTRAS_TESTS, cwd=ROOT)


def check(uv, folder, environment, python, source, bot="expert", left_out=(), lowest=False):
    started = time.monotonic()
    folder.mkdir()
    where = {"cwd": folder, "env": environment}
    run(uv, "venv", "--python", python, "venv", **where)
    programs = folder / "venv" / "bin"
    run(uv, "pip", "install", "--python", programs / "python", source, *(LOWEST if lowest else []), **where)
    if left_out:
        run(uv, "pip", "uninstall", "--python", programs / "python", *left_out, **where)
        lacking = run(programs / "kortbord", "train", "skipbo", status=2, **where)
        assert re.fullmatch(r"kortbord: .*numba.*\n", lacking), lacking
    with serving(programs / "kortbord", where) as url:
        check_page(url)
        for game in ("skipbo", "skittunnan"):
            record = play_over_http(url, game, bot)
    assert "Traceback" not in (log := (folder / "server.log").read_text(encoding="utf-8")), log
    check_commands(programs, record, bot, where)
    if lowest:
        check_extras(uv, programs / "python")
    else:
        advice = run(programs / "python", "-c", "import kortbord.envs.pettingzoo", status=1, **where)
        assert re.search(r'pip install ".*kortbord.*\[pettingzoo\]', advice), advice
    version = run(programs / "python", "--version").strip()
    without = f" without {', '.join(left_out)}" if left_out else " at its floors" * lowest
    print(f"ok  {version}, {source}{without}, bot {bot}, {time.monotonic() - started:.0f} s", flush=True)


def check_wheels(uv, scratch):
    """pip judges markers by the system that it runs on, so they are judged here."""
    compile_all = [
        "pip",
        "compile",
        "--universal",
        "--no-header",
        "--no-annotate",
        "--python",
        sys.executable,
    ]
    everywhere = [Requirement(line) for line in run(uv, *compile_all, ROOT / "pyproject.toml").splitlines()]
    for system, (markers, platforms) in WITHOUT_NUMBA.items():
        needed = {one.name: one for one in everywhere if not one.marker or one.marker.evaluate(markers)}
        assert "numba" not in needed, f"{system} would be asked for numba"
        wheels = [f"{name}{one.specifier}" for name, one in needed.items() if name not in NEED_NO_WHEEL]
        download = [
            "download",
            "--no-deps",
            "--only-binary=:all:",
            *(f"--platform={tag}" for tag in platforms),
        ]
        run(uv, "tool", "run", "--python", sys.executable, "pip", *download, *wheels, cwd=scratch)
        print(f"ok  {system} has its {len(wheels)} wheels", flush=True)


def main(pythons):
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as pool:
        scratch = Path(name)
        # `uv` may be a version manager's wrapper, which needs the usual PATH; uv tells where it really is.
        ask = ["run", "--no-project", "--python", sys.executable, "python", "-c"]
        uv = run("uv", *ask, "import os; print(os.environ['UV'])", cwd=scratch).strip()
        environment = bare_environment(scratch)
        run(uv, "build", "--wheel", "--python", sys.executable, "-o", scratch, cwd=ROOT, env=environment)
        [wheel] = scratch.glob("*-py3-none-any.whl")
        installs = [
            partial(check, python=sys.executable, source=wheel, lowest=True),
            partial(check, python=sys.executable, source=wheel, left_out=FOR_SPEED),
            partial(check, python=sys.executable, source=f"git+{ROOT.as_uri()}", bot="normal"),
            *(partial(check, python=python, source=wheel) for python in pythons),
        ]
        jobs = [
            pool.submit(install, uv, scratch / str(number), environment)
            for number, install in enumerate(installs)
        ]
        check_wheels(uv, scratch)
        for job in jobs:
            job.result()


if __name__ == "__main__":
    main([str(Path(python).absolute()) for python in sys.argv[1:]])
