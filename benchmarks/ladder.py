"""How each level or animal does against the one before it, at two seats.

python benchmarks/ladder.py GAME [--levels] [--games N] [--only BOT ...] [--jobs N]
"""

import argparse
import itertools
import random
from collections.abc import Sequence
from typing import Any

from kortbord import arena, bots


class Child:
    """Builds whatever fits, stock first, and discards at random. In Skittunnan it lays any legal card."""

    def choose(self, view: dict[str, Any], legal: Sequence[Any]) -> str:
        dice = random.Random(repr(view))
        builds = [move for move in legal if move.kind == "build"]
        return str(dice.choice([move for move in builds if move.source == "stock"] or builds or legal))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--levels", action="store_true", help="the levels, and not the animals")
    parser.add_argument("--games", type=int, default=1000, help="for each step")
    parser.add_argument("--only", nargs="+", choices=bots.NAMES, default=bots.NAMES, metavar="BOT")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    ladder = bots.LEVELS[:-1] if arguments.levels else bots.OPPONENTS
    steps: list[tuple[Any, str]] = [(upper, lower) for lower, upper in itertools.pairwise(ladder)]
    if not arguments.levels:
        steps.insert(0, (Child, ladder[0]))
    for upper, lower in steps:
        if (lower if upper is Child else upper) in arguments.only:
            report = arena.run(arguments.game, [upper, lower], arguments.games, seed=1, jobs=arguments.jobs)
            first = report.bots[0]
            low, high = first.interval
            print(f"{first.name} against {lower}: {first.win_rate:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
