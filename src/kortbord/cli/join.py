"""`kortbord join`: a bot at a live table."""

import functools
import sys
from typing import Annotated

import typer

from kortbord.cli import INTERRUPTED
from kortbord.cli._bots import BOT_FAILED, BOT_KINDS, FailuresFolder, ShowOutput, Timeout

_EXAMPLES = """\b
Examples:
  kortbord join http://192.168.1.20:8000/t/KMTRXB --bot py:mine.py:Mine
  kortbord join http://192.168.1.20:8000/t/KMTRXB --bot "cmd:node bot.js" --name Nodi
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(join)


def join(
    link: Annotated[str, typer.Argument(metavar="URL", help="The table's invitation link.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help=BOT_KINDS)],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="[default: the bot's]")] = None,
    timeout: Timeout = 60,
    show_output: ShowOutput = False,
    failures: FailuresFolder = None,
) -> None:
    """Seat a bot at a live table.

    The bot runs on this computer, and plays until the game or match is over. A lost connection is waited out.
    """
    from kortbord.arena import BotFailed, LiveBot
    from kortbord.arena.failures import command_line
    from kortbord.arena.joining import RemoteSeat

    seat = RemoteSeat(link, functools.partial(print, flush=True))
    try:
        with LiveBot(bot, timeout=timeout, show_output=show_output) as player:
            seat.join(name or player.name)
            seat.play(player)
            return
    except BotFailed as error:
        print(error, error.failure.explain(failures), sep="\n", file=sys.stderr)
        status = BOT_FAILED
    except KeyboardInterrupt:
        status = INTERRUPTED
    if seat.link_back:
        command = command_line(["kortbord", "join", seat.link_back, "--bot", bot])
        print(f"The seat is kept. To play on: {command}", file=sys.stderr)
    raise typer.Exit(status)
