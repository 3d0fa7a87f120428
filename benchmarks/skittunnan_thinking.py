"""CPU time a move for Skittunnan's expert, playing every seat. Unlike the arena's clock, it ignores load.

python benchmarks/skittunnan_thinking.py --games 20
"""

import argparse
import statistics
import time

from kortbord import bots
from kortbord.bots.skittunnan import warm_up
from kortbord.skittunnan import Game

TABLES = [(2, {}), (2, {"ring_hand": True}), (3, {}), (4, {}), (10, {"empty_hand": "picks_up"})]


def milliseconds(game, bot):
    while game.result is None:
        view, legal = game.view(game.turn).to_dict(), game.legal_moves()
        start = time.process_time()
        move = bot.choose(view, legal)
        yield 1000 * (time.process_time() - start)
        game.play(move)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    seeds = range(parser.parse_args().games)
    warm_up()
    print("| Seats | Options | Mean ms | Worst ms | Blocked games |\n|---|---|---|---|---|")
    for seats, options in TABLES:
        games = [Game(seats, seed=seed, **options) for seed in seeds]
        times = [spent for game in games for spent in milliseconds(game, bots.create("expert", 1))]
        blocked = sum(game.result.reason == "blocked" for game in games)
        named = ", ".join(f"`{name}={value}`" for name, value in options.items())
        print(f"| {seats} | {named} | {statistics.mean(times):.1f} | {max(times):.0f} | {blocked} |")


if __name__ == "__main__":
    main()
