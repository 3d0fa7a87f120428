"""`kortbord bot`: a built-in bot as a process."""

import sys
from typing import Annotated

import typer

_EXAMPLE = """\b
Example:
  kortbord arena skipbo --bot "cmd:kortbord bot normal" --bot easy
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLE)(bot)


def bot(
    name: Annotated[str, typer.Argument(metavar="NAME", help="random, easy, casual, normal or expert.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes the bot's dice repeatable.")] = None,
) -> None:
    """Run a built-in bot as a process.

    For each line {"view": ..., "legal": [...]} that it reads, it writes one line {"move": ...}.
    Lines may come from different games.
    """
    from kortbord.bots.lines import answers

    for answer in answers(name, sys.stdin.buffer, seed):
        print(answer, flush=True)
