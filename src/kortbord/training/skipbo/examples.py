"""What the net learns from: a play that was made, what it came to, and how its twins did beside it."""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.expert.inputs import SLOTS
from kortbord.bots.skipbo.expert.lines import NO_SOURCE, describe_stop, lay_out
from kortbord.bots.skipbo.expert.scratch import BEFORE_DISCARD, Scratch
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import Sight

TWINS = 3
# An example's positions: where the play stopped, where its twins did, and one of those before its discard.
PLAYED, PROMISE = 0, 1 + TWINS
POSITIONS = PROMISE + 1

EXAMPLE = np.dtype(
    [
        ("slots", "i2", (POSITIONS, SLOTS)),
        ("targets", "f4", POSITIONS),  # a twin's is how much better it did than the play
        ("weights", "f4", POSITIONS),  # 0 for a position that is not in use
        ("promised", "i4"),  # the position whose value the promise should have
        ("kind", "i4"),  # of table
    ],
    align=True,
)


def describe(example: Any, into: int, promises: bool, sight: Sight, scratch: Scratch, search: Search) -> None:
    """Writes down where the chosen line stops. If it `promises`, so too how it stood before its discard."""
    position, stage, place = search.positions[search.index], search.stage, search.discard
    if promises:
        example.promised, example.weights[PROMISE] = into, 1
    lay_out(sight, scratch, position, search.supplies[search.index])
    for _ in range(1 + promises):
        describe_stop(sight, scratch, position, stage, place, search.pile)
        for slot in range(SLOTS):
            example.slots[into, slot] = scratch.slots[slot]
        stage, place, into = BEFORE_DISCARD, NO_SOURCE, PROMISE
