"""Steps a second of processor time in Skip-Bo's vector environment, beside single ones and beside Pgx.

    taskset -c 0 python benchmarks/vector.py [--pgx-python PATH]

PATH is a Python in a separate environment with `pip install pgx`. A step is the same work everywhere:
choose a legal action at random, play it, build the observation and the mask, and deal again at the end.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import time

import numpy as np

GAMES_AT_ONCE = 1024
OURS = ["single:easy", "vector:easy", "vector:random", "vector:expert"]
PGX = ["pgx:leduc_holdem", "pgx:sparrow_mahjong"]
MOMENT = 0.2


def any_legal(masks, dice):
    """For each row, a random action of those in the mask. A row with none gets any."""
    legal, counts = np.flatnonzero(masks.view(bool)), masks.view(np.uint8).sum(1, np.uint8).astype(int)
    picks = counts.cumsum() - counts + (dice.random(len(masks)) * counts).astype(int)
    return legal.take(picks, mode="clip") % masks.shape[1]


def single(opponent):
    import gymnasium

    env = gymnasium.make("kortbord.envs.gymnasium:kortbord/skipbo-v0", opponent=opponent).unwrapped
    (_, info), dice = env.reset(seed=1), np.random.default_rng(1)
    while True:
        legal = info["action_mask"].nonzero()[0]
        _, _, terminated, truncated, info = env.step(legal[int(dice.random() * len(legal))])
        if terminated or truncated:
            _, info = env.reset()
        yield 1


def vector(opponent):
    import gymnasium

    env = gymnasium.make_vec("kortbord.envs.gymnasium:kortbord/skipbo-v0", GAMES_AT_ONCE, opponent=opponent)
    (_, info), dice, ended = env.reset(seed=1), np.random.default_rng(1), 0
    while True:
        _, _, terminated, truncated, info = env.step(any_legal(info["action_mask"], dice))
        yield GAMES_AT_ONCE - ended  # A step that only resets is not counted.
        ended = np.count_nonzero(terminated | truncated)


def pgx(game):
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make(game)
    step_all = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def step(state, key):
        key, choosing, dealing = jax.random.split(key, 3)
        actions = act_randomly(choosing, state.legal_action_mask)
        return step_all(state, actions, jax.random.split(dealing, GAMES_AT_ONCE)), key

    key = jax.random.PRNGKey(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES_AT_ONCE))
    while True:
        state, key = jax.block_until_ready(step(state, key))
        yield GAMES_AT_ONCE


def work(name):
    """Plays for a moment whenever a line comes in, and answers with its steps a second."""
    kind, _, detail = name.partition(":")
    steps = {"single": single, "vector": vector, "pgx": pgx}[kind](detail)
    for _ in range(100):  # compiles, and spreads the games over all their stages
        next(steps)
    for _ in sys.stdin:
        done, start = 0, time.process_time()
        while time.process_time() - start < MOMENT:
            done += next(steps)
        print(done / (time.process_time() - start), flush=True)


def rate(worker):
    print(file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pgx-python", help="without it, Kortbord is measured alone")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--work", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.work:
        work(given.work)
        return

    pythons = dict.fromkeys(OURS, sys.executable) | dict.fromkeys(
        PGX if given.pgx_python else (), given.pgx_python
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with contextlib.ExitStack() as stack:
        workers = {
            name: stack.enter_context(subprocess.Popen([python, __file__, "--work", name], **pipes))
            for name, python in pythons.items()
        }
        # Short turns, one worker at a time, so that changes in the load affect all alike.
        rounds = [{name: rate(worker) for name, worker in workers.items()} for _ in range(given.rounds)]
    for name in pythons:
        times = statistics.median(rates[name] / rates[OURS[0]] for rates in rounds)
        speed = statistics.median(rates[name] for rates in rounds)
        print(f"{name:20}{speed:11,.0f} steps/s{times:7.1f} x single")


if __name__ == "__main__":
    main()
