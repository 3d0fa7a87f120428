"""A small net that guesses a seat's chance to win after a move, from what that seat knows.

The input is a few rows of a table of embeddings. All suits share their rows, as the rules treat them alike.
The last row is the output layer. `kortbord.training.skittunnan` learns the weights.
"""

import functools
from pathlib import Path

import numpy as np

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan.expert.simulator import (
    CARDS,
    MAX_SEATS,
    PER_SUIT,
    PICK,
    START,
    SUITS,
    Array,
    Table,
    next_seat,
)

HIDDEN = 32
MANY = 8
"""More cards of a suit than this count as this many."""
BIG = 24
"""A bigger hand than this counts as this big."""
LEAD = 7
PHASES = 4
"""Ring or hand phase, with two seats or with more."""

# Where each kind of row starts. The factors are the ranges of what `describe` packs into a row's number.
RING_SUIT = 0
HAND_SUIT = RING_SUIT + 2 * 2 * 3 * (MANY + 1) * (PER_SUIT + 1)
OWN_SIZE = HAND_SUIT + 2 * 8 * (MANY + 1) * (MANY + 1)
NEXT_SIZE = OWN_SIZE + PHASES * (BIG + 1)
RING_SIZE = NEXT_SIZE + PHASES * (BIG + 1)
RACE = RING_SIZE + 2 * CARDS
SETTING = RACE + 2 * 16 * (2 * LEAD + 1)
OUTPUT = SETTING + (MAX_SEATS + 1) * 2 * 4
ROWS = OUTPUT + 1
INPUTS = SUITS + 5

SHIPPED = Path(__file__).with_name("weights.npy")


@functools.cache
def shipped_weights() -> Array:
    return np.load(SHIPPED).astype(np.float32)


@jit
def describe(table: Table, move: int, rows: Array) -> None:
    """Fills `rows` with the input for a move by the seat whose turn it is."""
    seat = int(table.turn)
    following = next_seat(table, seat)
    crowd = int(table.players > 2)
    for suit in range(SUITS):
        if table.ring_size:
            rows[suit] = _ring_suit(table, suit, crowd * 2 + (suit == move), following)
        else:
            rows[suit] = _hand_suit(table, suit, crowd * 2 + (suit == move), following)

    fewest = CARDS
    for other in range(table.players):
        if other != seat:
            fewest = min(fewest, table.sizes[other])
    lead = max(-LEAD, min(LEAD, fewest - table.sizes[seat]))
    left = table.turns_left
    time = 15 if table.ring_size else min(left, 12) + (left > 20) + (left > 40)
    phase = crowd * 2 + (table.ring_size > 0)
    opening = (table.step == START) + (move == PICK) if table.ring_hand else 3
    rows[SUITS] = OWN_SIZE + phase * (BIG + 1) + min(table.sizes[seat], BIG)
    rows[SUITS + 1] = NEXT_SIZE + phase * (BIG + 1) + min(table.sizes[following], BIG)
    rows[SUITS + 2] = RING_SIZE + crowd * CARDS + table.ring_size
    rows[SUITS + 3] = RACE + (crowd * 16 + time) * (2 * LEAD + 1) + LEAD + lead
    rows[SUITS + 4] = SETTING + (table.players * 2 + table.picks_up) * 4 + opening


@jit
def _ring_suit(table: Table, suit: int, kind: int, following: int) -> int:
    """A seat keeps no card of the suit that it is looking for, so what it has looked for is a clue."""
    turns = 0
    for other in range(SUITS):
        turns += table.sought[following, other]
    sought = table.sought[following, suit]
    often = (sought > 0) + (2 * sought > turns)
    held = table.hands[table.turn, suit]
    unseen = PER_SUIT - table.shown[suit] - held
    return int(RING_SUIT + ((kind * 3 + often) * (MANY + 1) + min(held, MANY)) * (PER_SUIT + 1) + unseen)


@jit
def _hand_suit(table: Table, suit: int, kind: int, following: int) -> int:
    """The top card was just laid on one of its own suit; the third shows when both are taken up."""
    top = table.height > 0 and table.centre[table.height - 1] == suit
    third = table.height > 2 and table.centre[table.height - 3] == suit
    held = table.hands[table.turn, suit]
    if table.players == 2:
        theirs = min(table.hands[following, suit], MANY)  # every other card is in sight
    elif table.taken[following, suit] or table.lacks[following, suit]:
        theirs = min(table.taken[following, suit], 2)
    else:
        theirs = 3 + min(PER_SUIT - table.shown[suit] - held + table.taken[table.turn, suit], MANY - 3)
    return int(
        HAND_SUIT + ((kind * 4 + top * 2 + third) * (MANY + 1) + min(held, MANY)) * (MANY + 1) + theirs
    )


@jit(fastmath=True)
def activation(weights: Array, rows: Array, unit: int) -> float:
    total = np.float32(0)
    for index in range(INPUTS):
        total += weights[rows[index], unit]
    return max(total, np.float32(0))  # type: ignore[return-value]


@jit(fastmath=True)
def log_odds(weights: Array, rows: Array) -> float:
    total = np.float32(0)
    for unit in range(HIDDEN):
        total += activation(weights, rows, unit) * weights[OUTPUT, unit]
    return total  # type: ignore[return-value]


@jit
def best_move(table: Table, moves: int, weights: Array, rows: Array) -> tuple[int, float]:
    """The best of `moves` and its log odds. `rows` is scratch space."""
    best, highest = 0, -np.inf
    for move in range(PICK + 1):
        if moves >> move & 1:
            describe(table, move, rows)
            odds = log_odds(weights, rows)
            if odds > highest:
                best, highest = move, odds
    return best, highest


@jit
def chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))
