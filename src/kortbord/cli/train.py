"""`kortbord train`: learns an expert's weights by self-play."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from kortbord.cli._options import GameArgument
from kortbord.core import Refusal, tr

Round = TypeVar("Round")

_EXAMPLES = """\b
Examples:
  kortbord train skipbo                     new weights, from nothing
  kortbord train skipbo --from-shipped      go on from the expert's own
  kortbord train skipbo --games 2000 --output quick.zip
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(train)


def train(
    game: GameArgument,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Games to learn from.  [default: a whole run]")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same weights.")] = 1,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to save.  [default: GAME-weights, in this folder]"),
    ] = None,
    from_shipped: Annotated[
        bool, typer.Option("--from-shipped", help="Start from the weights that the expert plays with.")
    ] = False,
) -> None:
    """Train a game's expert bot by self-play.

    The file is saved after every round, so Ctrl-C keeps what has been learnt.
    """
    from kortbord.games import find_game
    from kortbord.training import trainer

    name = find_game(game).name
    learner = trainer(name)
    output = output or Path(f"{name}-{learner.SHIPPED.name}")
    if output.is_dir():
        raise Refusal("bad_output", tr("{path} is a folder. Name a file.", path=str(output)))
    output.parent.mkdir(parents=True, exist_ok=True)
    unfinished = output.with_name(f"{output.name}.part")
    unfinished.touch()  # A folder that cannot be written to should fail now, and not after the compile.
    try:
        rounds = learner.train(games or learner.GAMES, seed, from_shipped=from_shipped)
        for weights in _with_progress(rounds, learner.ROUNDS):
            learner.save(weights, unfinished)
            unfinished.replace(output)
    finally:
        unfinished.unlink(missing_ok=True)
    print(f"Saved {output}. The expert plays with it once it replaces {learner.SHIPPED}")


def _with_progress(rounds: Iterable[Round], total: int) -> Iterator[Round]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(rounds, "Training", total, console=Console(stderr=True), refresh_per_second=1)
        return
    for done, each in enumerate(rounds, start=1):
        yield each
        print(f"Round {done} of {total}", file=sys.stderr, flush=True)
