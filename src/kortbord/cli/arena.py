"""`kortbord arena`: many games between bots."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kortbord.cli import INTERRUPTED
from kortbord.cli._bots import (
    BOT_KINDS,
    AsJson,
    Cluster,
    FailuresFolder,
    Jobs,
    MaxMoves,
    Seed,
    ShowOutput,
    Timeout,
    progress_bar,
    tell_forfeits,
)
from kortbord.cli._options import GameArgument, RuleOptions, read_options
from kortbord.core import Refusal, tr

_EXAMPLES = """\b
Examples:
  kortbord arena skipbo --bot normal --bot casual --games 500
  kortbord arena skipbo --bot py:mine.py:Mine --bot easy --option stock=10
  kortbord arena skittunnan --bot "cmd:node bot.js" --bot normal --json
  kortbord arena skipbo --bot py:new.py:Mine --bot py:old.py:Mine --sprt
  kortbord arena skipbo --bot py:mine.py:Mine --bot normal --explain
"""
_BOT_HELP = f"One for each seat: {BOT_KINDS} Of four partners, the first and third are a team."
_GAMES_HELP = "How many games to play.  [default: 1000; with --explain, 200; with --sprt, at most 100000]"
_SPRT_HELP = "Stop as soon as it is clear whether the first bot is the stronger."
_EXPLAIN_HELP = "Say where the first bot loses, and save a position for each kind of mistake."


def _sprt_option(metavar: str, words: str, default: float) -> object:
    return typer.Option(metavar=metavar, help=f"For --sprt: {words}.  [default: {default}]")


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(arena)


def arena(
    game: GameArgument,
    bots: Annotated[list[str], typer.Option("--bot", metavar="BOT", help=_BOT_HELP)],
    games: Annotated[int | None, typer.Option(metavar="N", help=_GAMES_HELP)] = None,
    options: RuleOptions = None,
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    timeout: Timeout = 5,
    max_moves: MaxMoves = 10_000,
    show_output: ShowOutput = False,
    failures: FailuresFolder = None,
    sprt: Annotated[bool, typer.Option("--sprt", help=_SPRT_HELP)] = False,
    elo0: Annotated[float | None, _sprt_option("ELO", "the lead that is no gain", 0)] = None,
    elo1: Annotated[float | None, _sprt_option("ELO", "the lead to detect", 20)] = None,
    alpha: Annotated[float | None, _sprt_option("RISK", "of a false 'stronger'", 0.05)] = None,
    beta: Annotated[float | None, _sprt_option("RISK", "of a false 'not stronger'", 0.05)] = None,
    explain: Annotated[bool, typer.Option("--explain", help=_EXPLAIN_HELP)] = False,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save every game there.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw the win rates.")] = None,
    readable: Annotated[bool, typer.Option("--readable", help="Never use compiled rules.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other and measure them.

    Every deal is played from every seat. Ctrl-C prints what has been played.
    """
    from rich.console import Console

    from kortbord.arena import Interrupted, Sprt, display, run
    from kortbord.arena.failures import save_question

    given = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    bounds = {name: value for name, value in given.items() if value is not None}
    if bounds and not sprt:
        raise Refusal(
            "needs_sprt", tr("--{name} belongs to the sequential test. Add --sprt.", name=min(bounds))
        )
    if plot:
        _check_plot(plot)
    if explain and failures:
        failures.mkdir(parents=True, exist_ok=True)  # before the games, which may take hours
    if games is None:
        games = 100_000 if sprt else 200 if explain else 1000
    try:
        with progress_bar(None if sprt else games) as progress:
            report = run(
                game,
                bots,
                games,
                seed=seed,
                options=read_options(options),
                jobs=jobs,
                cluster=cluster,
                timeout=timeout,
                max_moves=max_moves,
                records=records,
                readable=readable,
                show_output=show_output,
                sprt=Sprt(**bounds) if sprt else None,
                explain=explain,
                progress=progress,
            )
    except Interrupted as interruption:
        report = interruption.report

    tell_forfeits(report.failures, report.forfeited, failures)
    if not as_json:
        display.print_report(report, Console())
    kinds = report.explanation.kinds if report.explanation else ()
    files = [save_question(kind.example, kind.kind, failures) for kind in kinds]
    if as_json:
        answer = report.to_dict()
        for place, file in enumerate(files):
            answer["explanation"]["kinds"][place]["file"] = str(file)
        print(json.dumps(answer))
    elif report.explanation:
        display.print_explanation(report.explanation, report.bots[0].name, files, Console())
    if plot:
        plot.write_text(display.plot(report), encoding="utf-8")
    if report.interrupted:
        raise typer.Exit(INTERRUPTED)


def _check_plot(plot: Path) -> None:
    """Before the games, which may take hours."""
    if plot.suffix.lower() != ".svg" or plot.is_dir():
        raise Refusal("bad_plot", tr("The plot needs a file name ending in .svg."))
    plot.parent.mkdir(parents=True, exist_ok=True)
