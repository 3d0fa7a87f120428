"""Steps a second through the PettingZoo environments, beside RLCard's `uno` environment in the same run.

    python benchmarks/environments.py --rlcard-python PATH

PATH is a Python of the same version in a separate environment with `pip install rlcard`. A step is the same
work everywhere: build the observation and the legal actions, choose one at random, play it; deals included.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time

TABLES = ["skipbo:2", "skipbo:4", "skittunnan:2", "skittunnan:4"]


def kortbord_games(table):
    from kortbord.envs.pettingzoo import env

    game, players = table.split(":")
    environment = env(game, players=int(players))
    environment.reset(seed=1)
    while True:
        environment.reset()
        steps = 0
        for _agent in environment.agent_iter():
            seen, _reward, terminated, truncated, _info = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                legal = seen["action_mask"].nonzero()[0]
                environment.step(legal[random.randrange(len(legal))])
                steps += 1
        yield steps


def rlcard_games():
    import rlcard

    environment = rlcard.make("uno", config={"seed": 1})
    while True:
        state, _player = environment.reset()
        steps = 0
        while not environment.is_over():
            legal = list(state["legal_actions"])
            state, _player = environment.step(legal[random.randrange(len(legal))])
            steps += 1
        yield steps


def measure(table, seconds):
    """Steps per CPU second, so that other work on the machine matters little."""
    games = rlcard_games() if table == "uno" else kortbord_games(table)
    next(games)
    steps, start = 0, time.process_time()
    while time.process_time() - start < seconds:
        steps += next(games)
    return steps / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rlcard-python", help="without it, Kortbord is measured alone")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each table in each round")
    parser.add_argument("--only", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.only:
        print(measure(given.only, given.seconds))
        return

    pythons = dict.fromkeys(TABLES, sys.executable)
    if given.rlcard_python:
        pythons["uno"] = given.rlcard_python
    rates = {table: [] for table in pythons}
    for _ in range(given.rounds):
        for table, python in pythons.items():
            command = [python, __file__, "--only", table, "--seconds", str(given.seconds)]
            rates[table].append(float(subprocess.check_output(command)))
    medians = {table: statistics.median(found) for table, found in rates.items()}
    for table, rate in medians.items():
        ratio = f"{rate / medians['uno']:6.2f} x uno" if "uno" in medians else ""
        print(f"{table:14}{rate:9,.0f} steps/s{ratio}")


if __name__ == "__main__":
    main()
