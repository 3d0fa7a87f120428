"""Stochastic gradient descent on the squared error, one example at a time."""

import math

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, blank, kernel
from kortbord.bots.skipbo.expert.inputs import ROWS
from kortbord.bots.skipbo.expert.net import NET, OUTPUT, output
from kortbord.bots.skipbo.expert.scratch import HIDDEN, SLOTS

DESCENT = np.dtype(
    [("hidden", "f4", HIDDEN), ("step", "f4", HIDDEN), ("steps", "i8"), ("uses", "i8", ROWS)], align=True
)


def new_net(rng: np.random.Generator) -> Record:
    net = blank(NET)
    net["rows"][1:] = rng.normal(0, 0.02, (ROWS - 1, HIDDEN))
    return net


@kernel
def descend(net: Record, descent: Record, examples: Record, order: Record, rate: float) -> None:
    """Learns from the examples in this order. A row that is seldom used takes longer steps."""
    hidden, step = descent.hidden, descent.step
    for index in order:
        example = examples[index]
        for unit in range(HIDDEN):
            hidden[unit] = 0
        for slot in range(SLOTS):
            weights = net.rows[example.slots[slot]]
            for unit in range(HIDDEN):
                hidden[unit] += weights[unit]

        push = np.float32(rate * (example.target - output(hidden)))
        for unit in range(HIDDEN):
            step[unit] = push * OUTPUT[unit] * np.float32(hidden[unit] > 0)
        descent.steps += 1
        for slot in range(SLOTS):
            row = example.slots[slot]
            if row:
                descent.uses[row] += 1
                pace = np.float32(1 / math.sqrt(descent.uses[row] / descent.steps + 0.01))
                weights = net.rows[row]
                for unit in range(HIDDEN):
                    weights[unit] += pace * step[unit]
