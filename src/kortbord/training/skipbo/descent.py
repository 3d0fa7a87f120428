"""Gradient descent on the squared error, with Adam.

Since rows share parts, what one learns carries over to its neighbours, and a row that is seldom used starts
from a good guess.
"""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.expert.inputs import ROWS, SHARED_PARTS, SLOTS, parts_of_rows
from kortbord.bots.skipbo.expert.net import BIAS, OUTPUT, TOP_SHAPE
from kortbord.bots.skipbo.expert.scratch import TOP_UNITS, UNITS
from kortbord.training.skipbo.examples import PLAYED, POSITIONS, PROMISE

PARTS = np.array([(0, 0, 0), *parts_of_rows()])
LAYERS = np.dtype(
    [("own", "f4", (ROWS, UNITS)), ("shared", "f4", (SHARED_PARTS, UNITS)), ("top", "f4", TOP_SHAPE)],
    align=True,
)
"""The weights, their slopes, and Adam's two averages are each one of these."""
WORK = np.dtype(
    [
        ("rows", "f4", (ROWS, UNITS)),  # the sums of their parts
        ("hidden", "f4", (POSITIONS, UNITS)),
        ("back", "f4", (POSITIONS, UNITS)),  # the slopes of `hidden`
        ("top", "f4", (POSITIONS, TOP_UNITS)),
        ("values", "f4", POSITIONS),
        ("errors", "f4", POSITIONS),
    ],
    align=True,
)
_ZERO = np.float32(0)
_MOMENTUM, _MEMORY, _TINY = np.float32(0.9), np.float32(0.998), np.float32(1e-3)


def _add(total: Any, row: Any, times: float) -> None:
    for unit in range(UNITS):
        total[unit] += np.float32(times) * row[unit]


def _forward(weights: Any, work: Any, example: Any) -> None:
    """The other positions share most rows with the one that was played, so they start from its sum."""
    for position in range(POSITIONS):
        for unit in range(UNITS):
            work.hidden[position, unit] = 0
    for slot in range(SLOTS):
        if example.slots[PLAYED, slot]:
            _add(work.hidden[PLAYED], work.rows[example.slots[PLAYED, slot]], 1)
    for position in range(POSITIONS - 1, -1, -1):
        hidden = work.hidden[position]
        if position != PLAYED:
            if not example.weights[position] and position != example.promised:
                continue
            _add(hidden, work.hidden[PLAYED], 1)
            for slot in range(SLOTS):
                if example.slots[position, slot] != example.slots[PLAYED, slot]:
                    new, old = (
                        work.rows[example.slots[position, slot]],
                        work.rows[example.slots[PLAYED, slot]],
                    )
                    for unit in range(UNITS):
                        hidden[unit] += new[unit] - old[unit]
        for unit in range(UNITS):
            hidden[unit] = max(hidden[unit], _ZERO)
        work.values[position] = 0
        for top_unit in range(TOP_UNITS):
            top = weights.top[example.kind, top_unit]
            total = top[BIAS]
            for unit in range(UNITS):
                total += hidden[unit] * top[unit]
            work.top[position, top_unit] = max(total, _ZERO)
            work.values[position] += work.top[position, top_unit] * top[OUTPUT]


def _note_errors(work: Any, example: Any) -> None:
    values, errors = work.values, work.errors
    errors[PLAYED] = example.weights[PLAYED] * (values[PLAYED] - example.targets[PLAYED])
    for twin in range(1, PROMISE):
        errors[twin] = example.weights[twin] * (values[twin] - values[PLAYED] - example.targets[twin])
        errors[PLAYED] -= errors[twin]
    errors[PROMISE] = example.weights[PROMISE] * (values[PROMISE] - values[example.promised])


def _backward(weights: Any, slopes: Any, work: Any, example: Any) -> None:
    for position in range(POSITIONS):
        if not example.weights[position]:
            continue
        hidden, back, error = work.hidden[position], work.back[position], work.errors[position]
        for unit in range(UNITS):
            back[unit] = 0
        for top_unit in range(TOP_UNITS):
            if work.top[position, top_unit] > 0:
                top, slope = weights.top[example.kind, top_unit], slopes.top[example.kind, top_unit]
                slope[OUTPUT] += error * work.top[position, top_unit]
                slope[BIAS] += error * top[OUTPUT]
                _add(slope, hidden, error * top[OUTPUT])
                _add(back, top, error * top[OUTPUT])
        for unit in range(UNITS):
            back[unit] = back[unit] if hidden[unit] > 0 else _ZERO
        if position != PLAYED:
            _add(work.back[PLAYED], back, 1)
            for slot in range(SLOTS):
                if example.slots[position, slot] != example.slots[PLAYED, slot]:
                    _add(slopes.own[example.slots[position, slot]], back, 1)
                    _add(slopes.own[example.slots[PLAYED, slot]], back, -1)
    for slot in range(SLOTS):
        if example.slots[PLAYED, slot]:
            _add(slopes.own[example.slots[PLAYED, slot]], work.back[PLAYED], 1)


def add_slopes(weights: Any, slopes: Any, work: Any, examples: Any, chosen: Any) -> None:
    for index in chosen:
        if examples[index].weights[PLAYED]:
            _forward(weights, work, examples[index])
            _note_errors(work, examples[index])
            _backward(weights, slopes, work, examples[index])
    for row in range(1, ROWS):
        for part in PARTS[row]:
            _add(slopes.shared[part], slopes.own[row], 1)


def descend(weights: Any, slopes: Any, mean: Any, square: Any, rate: float, decay: float) -> None:
    """One step for the flat weights of a layer. It uses up their slopes."""
    step, kept = np.float32(rate), np.float32(1 - rate * decay)
    for at in range(len(weights)):
        # The tiny term keeps unused averages from fading into subnormal numbers, which are slow.
        slope, slopes[at] = slopes[at] + np.float32(1e-12), 0
        mean[at] = slope + _MOMENTUM * (mean[at] - slope)
        square[at] = slope * slope + _MEMORY * (square[at] - slope * slope)
        weights[at] = kept * weights[at] - step * mean[at] / (np.sqrt(square[at]) + _TINY)


def sum_parts(weights: Any, work: Any) -> None:
    for row in range(1, ROWS):
        own, (a, b, c) = weights.own[row], PARTS[row]
        for unit in range(UNITS):
            shared = weights.shared[a, unit] + weights.shared[b, unit] + weights.shared[c, unit]
            work.rows[row, unit] = own[unit] + shared
