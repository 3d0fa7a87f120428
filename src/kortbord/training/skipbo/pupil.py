"""A net that learns from examples, and the whole numbers that it is played and stored as."""

from typing import Any

import numpy as np

from kortbord.bots.compiling import blank, compiled
from kortbord.bots.skipbo.expert.inputs import ROWS
from kortbord.bots.skipbo.expert.net import BIAS, OUTPUT, STEPS, TOP_SHAPE, ZERO, Net, Weights
from kortbord.bots.skipbo.expert.scratch import TOP_UNITS, UNITS
from kortbord.training.skipbo import descent
from kortbord.training.skipbo.examples import EXAMPLE

REMEMBERED_EXAMPLES = 300_000
USES_OF_AN_EXAMPLE = 3
BATCH = 2048
PACES = {"own": (0.3, 0.3), "shared": (1.0, 0.06), "top": (1.0, 0.02)}
"""For each part of the weights: what multiplies the rate, and how fast it decays."""
FINENESS = 1.5
"""The scale of a row of average importance. This sets the size of the file."""
COARSEST = 96


class Pupil:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._work, self._steps = rng, blank(descent.WORK), 0
        self._weights, self._slopes, self._mean, self._square = (blank(descent.LAYERS) for _ in range(4))
        self._weights.shared = rng.normal(0, 0.02, self._weights.shared.shape)
        self._weights.top = rng.normal(0, UNITS**-0.5, TOP_SHAPE[1:])
        self._weights.top[..., BIAS], self._weights.top[..., OUTPUT] = 0.3, [0.3, -0.3] * (TOP_UNITS // 2)
        compiled(descent.sum_parts)(self._weights, self._work)
        self._examples, self._count = np.zeros(REMEMBERED_EXAMPLES, EXAMPLE), 0

    def load(self, stored: Weights) -> None:
        parts = np.frombuffer(stored["parts"], np.uint8).reshape(-1, UNITS) - np.float32(ZERO)
        parts *= np.frombuffer(stored["scales"], np.uint8)[:, None] / STEPS
        self._weights.own, self._weights.shared = parts[:ROWS], parts[ROWS:]
        self._weights.top = np.frombuffer(stored["top"], "<i2").reshape(TOP_SHAPE) / STEPS
        compiled(descent.sum_parts)(self._weights, self._work)

    def learn(self, examples: Any, rate: float) -> None:
        """Draws from the newest quarter at most, since old examples hold a weaker net's opinions."""
        self._examples.put(range(self._count, self._count + len(examples)), examples, mode="wrap")
        self._count += len(examples)
        newest = min(max(self._count // 4, len(examples)), REMEMBERED_EXAMPLES)
        ages = self._rng.integers(newest, size=USES_OF_AN_EXAMPLE * len(examples))
        batch = min(BATCH, 64 + self._steps // 2)  # Small batches learn the rough shape sooner.
        for chosen in np.array_split((self._count - 1 - ages) % REMEMBERED_EXAMPLES, -(-len(ages) // batch)):
            self._step(chosen, rate)

    def _step(self, chosen: Any, rate: float) -> None:
        self._steps += 1
        ramp = min(self._steps / 200, 1)  # Adam's averages start from nothing.
        rate *= ramp * (len(chosen) / BATCH) ** 0.5
        compiled(descent.add_slopes)(self._weights, self._slopes, self._work, self._examples, chosen)
        layers = self._weights, self._slopes, self._mean, self._square
        for name, (pace, decay) in PACES.items():
            weights, slopes, mean, square = (getattr(each, name).ravel() for each in layers)
            compiled(descent.descend)(weights, slopes, mean, square, rate * pace, decay)
        compiled(descent.sum_parts)(self._weights, self._work)

    def write(self, net: Net) -> None:
        """Makes a compiled net play as the pupil does now."""
        net.rows, net.top = np.rint(self._work.rows * STEPS), np.rint(self._weights.top * STEPS)

    def stored(self) -> Weights:
        """A row's mean squared slope tells how much its rounding matters."""
        importance = self._square.own.mean(axis=1)
        importance /= importance[1:].mean()
        shared, shared_scales = _rounded(self._weights.shared * STEPS, 1)
        rest = self._work.rows * STEPS - (shared * shared_scales[:, None])[descent.PARTS].sum(axis=1)
        own, own_scales = _rounded(rest, (FINENESS / np.sqrt(importance)).clip(1, COARSEST))
        return {
            "parts": (np.vstack([own, shared]) + ZERO).astype(np.uint8).tobytes(),
            "scales": np.hstack([own_scales, shared_scales]).astype(np.uint8).tobytes(),
            "top": np.rint(self._weights.top * STEPS).astype("<i2").tobytes(),
        }


def _rounded(parts: Any, finest: Any) -> tuple[Any, Any]:
    """The parts as numbers that fit in a byte, and what each part must be multiplied by."""
    scales = np.ceil(np.maximum(finest, np.abs(parts).max(axis=1) / (ZERO - 1)))
    return np.rint(parts / scales[:, None]), scales
