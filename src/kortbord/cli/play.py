"""`kortbord play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from kortbord.cli._options import LanguageOption, NoColourOption, RuleOptions, read_options
from kortbord.core import Refusal

_EXAMPLES = """\b
Examples:
  kortbord play skipbo -o stock=10              a short game against a bot
  kortbord play skipbo --players 4 -o partners  with a bot as your partner
  kortbord play skittunnan --seat Åse --seat Ola --bot easy
  kortbord play skittunnan -o games=3           a match of three games
  kortbord play skipbo --resume                 go on with the last game
"""
_SEAT_HELP = "A person's name, or bot:LEVEL; once for each seat, in order. Several people pass the keyboard."
_BOT_HELP = "Add a bot: random, easy, casual, normal or expert.  [default: normal]"


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(play)


def play(
    game: Annotated[str, typer.Argument(metavar="GAME", help="skipbo or skittunnan.")],
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A saved game to go on with.")] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Fill up to N seats with bots.")] = None,
    bots: Annotated[list[str] | None, typer.Option("--bot", metavar="LEVEL", help=_BOT_HELP)] = None,
    seats: Annotated[list[str] | None, typer.Option("--seat", metavar="NAME", help=_SEAT_HELP)] = None,
    options: RuleOptions = None,
    match: Annotated[bool, typer.Option("--match", help="Play a match, with a score sheet.")] = False,
    no_scores: Annotated[
        bool, typer.Option("--no-scores", help="Do not count metres down the barrel.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with FILE, or the last game.")] = False,
    saved: Annotated[bool, typer.Option("--list", help="List the unfinished games.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the game in this new file.")] = None,
    pace: Annotated[float, typer.Option(metavar="SECONDS", help="The pause before a bot's move.")] = 0.6,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed deals the same cards.")] = None,
    language: LanguageOption = None,
    no_colour: NoColourOption = False,
) -> None:
    """Play in this terminal.

    Against bots, or passing the keyboard. The game is saved as you go; type help at the table.
    """
    from kortbord.games import find_game
    from kortbord.terminal import saves, setup, words
    from kortbord.terminal.play import Play
    from kortbord.terminal.screen import Screen

    with Screen.speaking(language, colour=not no_colour) as screen:
        kind = find_game(game)
        if saved:
            print(*setup.list_saved(kind, screen.language), sep="\n")
            return
        greeting = None
        if resume or file:
            if players is not None or bots or seats or options or match or no_scores:
                raise Refusal("already_set_up", *words.ALREADY_SET_UP)
            sitting, save_file = setup.resume(kind, file)
        else:
            seated = setup.seat_players(seats or [], bots or [], players)
            sitting = setup.deal(kind, seated, read_options(options), seed, match=match, scored=not no_scores)
            save_file = saves.SaveFile()
            greeting = words.OTHER_GAME if any(saves.unfinished(kind.name)) else None
        if not 0 <= pace <= 60:
            raise Refusal("bad_pace", "--pace must be from 0 to 60.", "--pace må være fra 0 til 60.")
        if save and save != save_file.path:
            save_file = saves.SaveFile.create(save, sitting.record())
        Play(screen, sitting, save_file, pace, seed).run(greeting)
