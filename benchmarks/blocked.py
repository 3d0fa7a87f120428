"""How often Skip-Bo games between equal bots are blocked, and how many turns they take, at every table size.

python benchmarks/blocked.py [--bots BOT ...] [--games N]
"""

import argparse
import statistics

from kortbord import bots, skipbo

TABLES = [*((seats, False) for seats in range(2, 7)), *((seats, True) for seats in (4, 6, 8))]


def play(bot: bots.Bot, game: skipbo.Game) -> tuple[bool, int]:
    """Whether the game was blocked, and its turns."""
    while game.result is None:
        game.play(bot.choose(game.view(game.turn).to_dict(), game.legal_moves()))
    return game.result.reason == "blocked", sum(move.kind != "build" for move in game.moves) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bots", nargs="+", choices=bots.NAMES, default=bots.LEVELS[1:-1], metavar="BOT")
    parser.add_argument("--games", type=int, default=1000, help="for each bot and table")
    parser.add_argument("--seats", type=int, help="only tables of this size")
    arguments = parser.parse_args()
    for name in arguments.bots:
        bot = bots.create(name, seed=1, compiled=True)
        for seats, partners in TABLES:
            if arguments.seats in (None, seats):
                dealt = (skipbo.Game(seats, seed=seed, partners=partners) for seed in range(arguments.games))
                blocked, turns = zip(*(play(bot, game) for game in dealt), strict=True)
                print(
                    f"{seats} {name}{' with partners' * partners}: {statistics.fmean(blocked):.2%} blocked, "
                    f"99% within {statistics.quantiles(turns, n=100)[-1]:.0f} turns, longest {max(turns)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
