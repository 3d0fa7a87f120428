"""What the commands that run bots share: options, the progress bar, and telling of forfeits."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kortbord.bots import NAMES

if TYPE_CHECKING:
    from kortbord.arena import Failure

BOT_FAILED = 1
BOT_KINDS = f"{', '.join(NAMES)}, py:FILE.py:CLASS or 'cmd:PROGRAM ARGS'."

Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed plays the same games.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Processes.  [default: one a core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="An outside bot's time for a move.")]
MaxMoves = Annotated[int, typer.Option(metavar="N", help="Cut a game off at this length.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
ShowOutput = Annotated[
    bool, typer.Option("--show-output", help="Show what programs write to standard error.")
]
FailuresFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", help="Save views that bots fail or err on there.  [default: your cache folder]"
    ),
]


def tell_forfeits(failures: Sequence["Failure"], count: int, folder: Path | None) -> None:
    """Each bot's first forfeit in full, and a line for the next few."""
    explained = set()
    for failure in failures:
        print(f"Forfeit. {failure.message}", file=sys.stderr)
        if failure.bot not in explained and (explanation := failure.explain(folder)):
            print(explanation, file=sys.stderr)
        explained.add(failure.bot)
    if count > len(failures):
        print(f"... and {count - len(failures)} more.", file=sys.stderr)


@contextlib.contextmanager
def progress_bar(games: int | None) -> Iterator[Callable[[int], None] | None]:
    """While games are played. What a bot prints goes to standard error, and not into the report."""
    with contextlib.redirect_stdout(sys.stderr):
        if not sys.stderr.isatty():
            yield None
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
            task = bar.add_task("Playing", total=games)
            yield lambda played: bar.update(task, completed=played)
