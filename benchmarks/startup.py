"""How long `kortbord --help` takes, beside a Python that does nothing.

python benchmarks/startup.py
"""

import shutil
import statistics
import subprocess
import sys
import sysconfig
import time

ROUNDS = 40
COMMANDS = {
    "python -c pass": [sys.executable, "-c", "pass"],
    "kortbord --help": [shutil.which("kortbord", path=sysconfig.get_path("scripts")), "--help"],
}


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(ROUNDS)]
for summary in (statistics.median, min):
    bare, helped = map(summary, zip(*rounds, strict=True))
    print(f"{summary.__name__:6}  python {bare:.4f} s, --help {helped:.4f} s: {helped / bare:.1f} x")
