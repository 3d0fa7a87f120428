"""The evaluation: two hidden layers over sparse inputs. It answers in stock cards still to be gained.

Stored weights are whole numbers, so that plain and compiled code give the very same values.
"""

import functools
import struct
import zipfile
from collections.abc import Mapping, Sequence
from itertools import compress
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from kortbord.bots.compiling import blank, compiles_as
from kortbord.bots.skipbo.expert.inputs import ROWS, SLOTS, parts_of_rows
from kortbord.bots.skipbo.expert.scratch import KINDS, TOP_UNITS, UNITS, Scratch

SHIPPED = Path(__file__).with_name("weights.zip")
STEPS = 1024
"""In a weight of 1, in each of the three layers."""
ZERO = 128

Weights = Mapping[str, bytes]
"""A net as its zip file holds it. Numbers are little-endian.

- parts: the rows' own and then the shared ones, each with a byte for each unit, to which `ZERO` is added
- scales: for each part, a byte that multiplies it, so that one that is seldom used takes little room
- top: for each kind of table and top unit, 16 bits for each unit, for the bias and for the output
"""
BIAS, OUTPUT = UNITS, UNITS + 1
TOP_SHAPE = KINDS, TOP_UNITS, UNITS + 2

Net = Any
"""A `PlainNet`, or for compiled code a record of `rows` and `top`."""


class PlainNet(NamedTuple):
    """Each row is one long integer with 16 bits a unit (32 in `tops`), so that one `+` adds a whole row."""

    rows: list[int]
    tops: Sequence[tuple[list[int], int, Sequence[int]]]
    """For each kind of table: a row for each unit, the biases, and the output weights."""


_UNITS, _TOP_UNITS = struct.Struct(f"<{UNITS}H"), struct.Struct(f"<{TOP_UNITS}I")
_ONES = int.from_bytes(_UNITS.pack(*[1] * UNITS), "little")
_TOP_ONES = int.from_bytes(_TOP_UNITS.pack(*[1] * TOP_UNITS), "little")
# Sums start from these, so that the highest bit of each unit says whether it is positive.
_START, _TOP_START = _ONES << 15, _TOP_ONES << 31


def read(path: Path) -> Weights:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@functools.cache
def shipped_net(compiled: bool) -> Net:
    return (compiled_net if compiled else plain_net)(read(SHIPPED))


def _rows(weights: Weights) -> list[int]:
    wide, zeros = bytearray(2 * len(weights["parts"])), ZERO * _ONES
    wide[::2] = weights["parts"]
    parts = [
        (int.from_bytes(wide[at : at + _UNITS.size], "little") - zeros) * scale
        for at, scale in zip(range(0, len(wide), _UNITS.size), weights["scales"], strict=True)
    ]
    shared, owners = parts[ROWS:], zip(parts[1:ROWS], parts_of_rows(), strict=True)
    return [0, *(own + shared[a] + shared[b] + shared[c] for own, (a, b, c) in owners)]


def plain_net(weights: Weights) -> Net:
    top_units = list(struct.iter_unpack(f"<{UNITS + 2}h", weights["top"]))
    tops = []
    for first in range(0, len(top_units), TOP_UNITS):
        *inputs, output = zip(*top_units[first : first + TOP_UNITS], strict=True)
        *top, bias = (sum(weight << 32 * unit for unit, weight in enumerate(row)) for row in inputs)
        tops.append((top, bias * STEPS + _TOP_START, output))
    return PlainNet(_rows(weights), tops)


def blank_net() -> Net:
    import numpy as np

    return blank(np.dtype([("rows", "i2", (ROWS, UNITS)), ("top", "i2", TOP_SHAPE)], align=True))


def compiled_net(weights: Weights) -> Net:
    import numpy as np

    net = blank_net()
    raised = b"".join((row + _START).to_bytes(_UNITS.size, "little") for row in _rows(weights))
    net.rows = np.frombuffer(raised, "<u2").reshape(ROWS, UNITS) - np.int32(1 << 15)
    net.top = np.frombuffer(weights["top"], "<i2").reshape(TOP_SHAPE)
    return net


def forget(scratch: Scratch) -> None:
    """Empties every slot. Row 0 is all zeros."""
    for slot in range(SLOTS):
        scratch.slots[slot] = scratch.summed[slot] = 0
    for unit in range(UNITS):
        scratch.hidden[unit] = 0


def _evaluate_changes(net: Net, scratch: Scratch) -> float:
    """Neighbouring positions share most rows, so compiled code sums only the rest."""
    changes = 0
    for slot in range(SLOTS):
        scratch.changed[changes] = slot
        changes += scratch.slots[slot] != scratch.summed[slot]
    for change in range(changes):
        slot = scratch.changed[change]
        new, old = net.rows[scratch.slots[slot]], net.rows[scratch.summed[slot]]
        scratch.summed[slot] = scratch.slots[slot]
        for unit in range(UNITS):
            scratch.hidden[unit] += new[unit] - old[unit]
    for unit in range(UNITS):
        scratch.active[unit] = max(scratch.hidden[unit], 0)
    value, int32 = 0, type(scratch.changed[0])  # Sums of 64 bits would take twice as long.
    for top_unit in range(TOP_UNITS):
        weights = net.top[scratch.kind, top_unit]
        total = int32(weights[BIAS] * STEPS)
        for unit in range(UNITS):
            total = int32(total + scratch.active[unit] * weights[unit])
        value += max(total, 0) * weights[OUTPUT]
    return value / STEPS**3


@compiles_as(_evaluate_changes)
def evaluate(net: Net, scratch: Scratch) -> float:
    """The value of `scratch.slots`."""
    top, bias, output = net.tops[scratch.kind]
    sums = sum(map(net.rows.__getitem__, filter(None, scratch.slots)), _START)
    hidden = _UNITS.unpack((sums & (sums >> 15 & _ONES) * 0x7FFF).to_bytes(_UNITS.size, "little"))
    sums = sum(map(mul, filter(None, hidden), compress(top, hidden)), bias)
    active = (sums & (sums >> 31 & _TOP_ONES) * 0x7FFFFFFF).to_bytes(_TOP_UNITS.size, "little")
    return float(sum(map(mul, _TOP_UNITS.unpack(active), output)) / STEPS**3)
