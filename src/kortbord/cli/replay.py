"""`kortbord replay`: checks a record and shows the game."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from kortbord.cli._options import LanguageOption, NoColourOption

_EXAMPLES = """\b
Examples:
  kortbord replay game.json             step through it, move by move
  kortbord replay game.json > game.txt  every turn and the last table, as text
  kortbord replay game.json --json      the last position, for a program
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(replay)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the last position as JSON.")] = False,
    language: LanguageOption = None,
    no_colour: NoColourOption = False,
) -> None:
    """Check a saved game and step through it."""
    from kortbord import records
    from kortbord.terminal.replay import Replay
    from kortbord.terminal.screen import Screen

    with Screen.speaking(language, colour=not no_colour) as screen:
        record = records.loads(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())
        if as_json:
            print(json.dumps(records.replay(record).position()))
        else:
            Replay(screen, record).run()
