"""The `kortbord` command.

Each public module here has a `register(app)` that adds its commands, and a line in `_help`. A command imports
its heavy parts only when it runs, so that the others stay quick.
"""

import io
import os
import sys
from typing import NoReturn

from kortbord.cli._help import OVERVIEW
from kortbord.core import Refusal

MISTAKE = 2
INTERRUPTED = 130


def main() -> None:
    _tolerate_any_encoding()
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Python flushes once more as it exits, so that must go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except Refusal as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}:" if error.filename else "", error.strerror or str(error))
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    """Importing Typer takes several times Python's own start-up, so the simplest answers do without."""
    match arguments:
        case ["--help" | "-h" | "help"]:
            print(OVERVIEW)
        case ["--version", *_]:
            from importlib import metadata

            print("kortbord", metadata.version("kortbord"))
        case _:
            from kortbord.cli._app import run_command

            return run_command()
    return 0


def _tolerate_any_encoding() -> None:
    """A letter that the console lacks becomes a question mark, not a crash."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _refuse(*parts: str) -> NoReturn:
    """One line, whatever the mistake quotes."""
    line = " ".join(" ".join(parts).split())
    print("kortbord:", "".join(letter if letter.isprintable() else "?" for letter in line), file=sys.stderr)
    sys.exit(MISTAKE)
