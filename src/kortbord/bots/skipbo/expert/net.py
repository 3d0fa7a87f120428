"""The evaluation: one hidden layer over sparse inputs. It answers in stock cards still to be gained."""

import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, blank, helper
from kortbord.bots.skipbo.expert.inputs import ROWS
from kortbord.bots.skipbo.expert.scratch import HIDDEN, SLOTS

NET = np.dtype([("rows", "f4", (ROWS, HIDDEN))], align=True)
OUTPUT = np.resize(np.array([0.12, -0.12], np.float32), HIDDEN)
"""Fixed: when these are learnt too, the noise of the game drives half the hidden units dead."""
SHIPPED = Path(__file__).with_name("weights.npz")
_LEVELS = 31


def net_name(players: int, partners: bool) -> str:
    """Each kind of table has its own net."""
    return "partners" if partners else "duel" if players == 2 else "crowd"


def save_nets(nets: Mapping[str, Record], file: Path) -> None:
    """Stores each row as small whole numbers with one scale, which compress well."""
    arrays = {}
    for name, net in nets.items():
        scales = np.abs(net["rows"]).max(axis=1, keepdims=True) / _LEVELS
        arrays[f"{name}.rows"] = np.rint(net["rows"] / np.maximum(scales, 1e-12)).astype(np.int8)
        arrays[f"{name}.scales"] = scales
    with file.open("wb") as stream:
        np.savez_compressed(stream, allow_pickle=False, **arrays)


def load_net(name: str, file: Path) -> Record:
    net = blank(NET)
    with np.load(file, allow_pickle=False) as arrays:
        net["rows"] = arrays[f"{name}.rows"] * arrays[f"{name}.scales"]
    return net


@functools.cache
def shipped_net(name: str) -> Record:
    return load_net(name, SHIPPED)


@helper
def forget(scratch: Record) -> None:
    """Empties every slot. Row 0 is all zeros."""
    for slot in range(SLOTS):
        scratch.slots[slot] = scratch.summed[slot] = 0
    for unit in range(HIDDEN):
        scratch.hidden[unit] = 0


@helper
def evaluate(net: Record, scratch: Record) -> float:
    """The value of `scratch.slots`. Neighbouring positions share most rows, so only the rest are summed."""
    changes = 0
    for slot in range(SLOTS):
        scratch.changed[changes] = slot
        changes += scratch.slots[slot] != scratch.summed[slot]
    for change in range(changes):
        slot = scratch.changed[change]
        new, old = net.rows[scratch.slots[slot]], net.rows[scratch.summed[slot]]
        scratch.summed[slot] = scratch.slots[slot]
        for unit in range(HIDDEN):
            scratch.hidden[unit] += new[unit] - old[unit]
    return output(scratch.hidden)


@helper
def output(hidden: Record) -> float:
    value = np.float32(0)
    for unit in range(HIDDEN):
        value += max(hidden[unit], np.float32(0)) * OUTPUT[unit]
    return float(value)
