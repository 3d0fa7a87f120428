"""Other draws for the other seats that explain all that one seat has seen.

Each card that a seat played from its hand must be one of its earlier draws, and no shuffle can give more of a
card than went into it. The draws that are left over are the hands, and come from what the shuffles have left.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import coo_array

from kortbord.envs.dealer import Step
from kortbord.skipbo import Move

Draws = dict[int, dict[int, list[int]]]
"""The times of the unseen draws, by seat and shuffle."""


class _Play(NamedTuple):
    time: int
    seat: int
    card: int


def resample(
    steps: Sequence[Step], shuffled: Sequence[Sequence[int]], seat: int, dice: random.Random
) -> list[int]:
    left = [list(counts) for counts in shuffled]
    draws: Draws = defaultdict(lambda: defaultdict(list))
    plays = []
    for time, step in enumerate(steps):
        if step.private and step.seat != seat:
            draws[step.seat][step.source].append(time)
        elif step.move is None:
            left[step.source][step.action] -= 1
        elif step.seat != seat and Move(step.move).source == "hand":
            plays.append(_Play(time, step.seat, Move(step.move).card))

    actions = [step.action for step in steps]
    for play, shuffle in _origins(plays, draws, left, dice):
        held = draws[play.seat][shuffle]
        drawn = dice.choice([time for time in held if time < play.time])
        held.remove(drawn)
        actions[drawn] = play.card
        left[shuffle][play.card] -= 1
    for hand in draws.values():
        for shuffle, held in hand.items():
            for drawn in held:
                [actions[drawn]] = dice.choices(range(len(left[shuffle])), left[shuffle])
                left[shuffle][actions[drawn]] -= 1
    return actions


def _origins(
    plays: list[_Play], draws: Draws, left: list[list[int]], dice: random.Random
) -> list[tuple[_Play, int]]:
    """The shuffle that each played card came from.

    Hands mix cards of several shuffles, and a crowded table has a dozen small ones. Guessing and mending then
    takes many seconds, so this is solved as an integer program.
    """
    choices = [
        (play, shuffle)
        for play in plays
        for shuffle, times in draws[play.seat].items()
        if times[0] < play.time and left[shuffle][play.card]
    ]
    if len(choices) == len(plays):
        return choices
    found = milp(
        [dice.random() for _ in choices],
        constraints=_constraints(choices, draws, left),
        integrality=1,
        options={"mip_rel_gap": 1},  # any answer will do; the random costs only vary it
    )
    return [choice for choice, chosen in zip(choices, found.x, strict=True) if chosen > 0.5]


def _constraints(choices: list[tuple[_Play, int]], draws: Draws, left: list[list[int]]) -> LinearConstraint:
    sums: defaultdict[tuple[object, int, int], list[int]] = defaultdict(list)
    """The choices to add up, by what the sum is about and the least and the most that it may be."""
    for index, (play, shuffle) in enumerate(choices):
        times = draws[play.seat][shuffle]
        sums[play, 1, 1].append(index)
        sums[("card", shuffle, play.card), 0, left[shuffle][play.card]].append(index)
        # Before each draw, and in all, a seat has played no more from a shuffle than it has drawn from it.
        for drawn in range(bisect(times, play.time), len(times) + 1):
            sums[("seat", shuffle, play.seat), 0, drawn].append(index)
    rows = [row for row, members in enumerate(sums.values()) for _ in members]
    columns = [index for members in sums.values() for index in members]
    _, least, most = zip(*sums, strict=True)
    return LinearConstraint(coo_array((np.ones(len(rows)), (rows, columns))), least, most)
