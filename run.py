"""Starts the table from a clone: `python3 run.py`. Arguments go on to `kortbord`.

The first run installs Kortbord into `.venv-table`, and is the only one that needs the internet.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv-table"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = HOME / "installed-from.txt"


def install() -> None:
    # The clone's path is part of it because a moved environment no longer finds its source.
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == wanted:
        return
    print("Setting up Kortbord. This takes a minute, the first time only.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(HOME)]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", str(ROOT)]):
        sys.exit("The installation failed; the reason is above. It needs the internet this once.")
    INSTALLED.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script meets whatever Python a family has)
        sys.exit("Kortbord needs Python 3.11 or newer.")
    install()
    command = [str(PYTHON), "-m", "kortbord", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
