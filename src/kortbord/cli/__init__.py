"""The `kortbord` command.

Each public module here has a `register(app)` that adds its commands. A command imports its heavy parts only
when it runs, so that `--help` stays quick.
"""

import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated, NoReturn

import typer
from typer.main import get_command

from kortbord.core import Refusal

MISTAKE = 2
INTERRUPTED = 130

_ABOUT = """Skip-Bo and Skittunnan for the whole family.

With no command, Kortbord starts a table for this home network and opens it in the browser.
"""
_EXAMPLES = """\b
Examples:
  kortbord                      start the table; phones join by QR code
  kortbord play skipbo          play a bot in this terminal
  kortbord replay game.json     step through a saved game
  kortbord arena skipbo --bot normal --bot easy --games 200
  kortbord COMMAND --help       more about one command
"""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help=_ABOUT,
        epilog=_EXAMPLES,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(app)
    return app


def main() -> None:
    _tolerate_any_encoding()
    try:
        status = _run()
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Python flushes once more as it exits, so that must go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        _refuse(error.format_message(), f"(see '{context.command_path if context else 'kortbord'} --help')")
    except Refusal as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}:" if error.filename else "", error.strerror or str(error))
    sys.exit(status)


def _run() -> int:
    command = get_command(build_app())
    # The app's one callback starts the home table, so `--version` is added beside it.
    flags = typer.Typer(add_completion=False)
    flags.command()(_version_flag)
    command.params += get_command(flags).params
    status = command.main(prog_name="kortbord", standalone_mode=False)
    return status if isinstance(status, int) else 0


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print("kortbord", metadata.version("kortbord"))
        raise typer.Exit


def _version_flag(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, expose_value=False, help="Show the version."
        ),
    ] = False,
) -> None:
    """Only declares the option."""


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
