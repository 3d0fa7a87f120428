"""Two small nets that read what the seat to move knows. `kortbord.training.skittunnan` learns their weights.

The *player* rates an action for a seat that goes on playing well. The *forecast* gives any seat's chance to
win among ordinary players. A net adds up a few rows of weights, cuts the sums off at zero, and sets the first
half against the second. All suits share their rows, as the rules treat them alike.

The training compiles the functions that choose rows, so those keep to what numba understands.
"""

import functools
import math
import zlib
from array import array
from collections.abc import Sequence
from pathlib import Path

from kortbord.bots.skittunnan.knowledge import PER_SUIT, PICK, START, SUITS, Knowledge
from kortbord.skittunnan.cards import DECK
from kortbord.skittunnan.setup import SEAT_COUNTS, STEPS

SHIPPED = Path(__file__).with_name("weights.bin")
"""Compressed by zlib: the player's rows and then the forecast's, a signed byte for each weight."""
WEIGHT_STEP = 1 / 48
OUTPUT_WEIGHT = 0.4
HIDDEN = 32

CARDS = len(DECK)
MAX_SEATS = SEAT_COUNTS[-1]
MANY = 8
"""More cards of a suit than this count as this many."""
BIG = 24
"""A bigger hand than this counts as this big."""
LEAD = 7
PHASES = 4
"""Ring or hand phase, with two seats or with more."""
TIMES = 16

# Where each kind of row starts. The factors are the ranges of what is packed into a row's number.
RING_SUIT = 0
HAND_SUIT = RING_SUIT + 2 * 2 * 3 * (MANY + 1) * (PER_SUIT + 1)
OWN_SIZE = HAND_SUIT + 2 * 8 * (MANY + 1) * (MANY + 1)
NEXT_SIZE = OWN_SIZE + PHASES * (BIG + 1)
RING_SIZE = NEXT_SIZE + PHASES * (BIG + 1)
RACE = RING_SIZE + 2 * CARDS
SETTING = RACE + 2 * TIMES * (2 * LEAD + 1)
MOMENT = SETTING + (MAX_SEATS + 1) * 2 * 4
SEAT_PLACE = MOMENT + PHASES * len(STEPS) * 2 * 3
SEAT_SIZE = SEAT_PLACE + (MAX_SEATS + 1) * MAX_SEATS
SEAT_RACE = SEAT_SIZE + PHASES * 3 * (BIG + 1)
ROWS = SEAT_RACE + 2 * TIMES * (2 * LEAD + 1)


def player_rows(known: Knowledge, action: int) -> tuple[int, ...]:
    following = (known.turn + 1) % known.players
    phase = _phase(known)
    opening = (known.step == START) + (action == PICK) if known.ring_hand else 3
    return (
        _suit_row(known, 0, action, following),
        _suit_row(known, 1, action, following),
        _suit_row(known, 2, action, following),
        _suit_row(known, 3, action, following),
        OWN_SIZE + phase * (BIG + 1) + min(known.sizes[known.turn], BIG),
        NEXT_SIZE + phase * (BIG + 1) + min(known.sizes[following], BIG),
        RING_SIZE + (known.players > 2) * CARDS + known.ring_size,
        RACE + _race(known, known.turn),
        SETTING + (known.players * 2 + known.picks_up) * 4 + opening,
    )


def forecast_rows(known: Knowledge, action: int, seat: int) -> tuple[int, ...]:
    """For the chance of `seat` after the mover's action."""
    place = (seat - known.turn) % known.players
    phase, lays = _phase(known), action < SUITS
    whose = (
        MOMENT + ((phase * len(STEPS) + known.step) * 2 + lays) * 3 + min(place, 2),
        SEAT_PLACE + known.players * MAX_SEATS + place,
        SEAT_SIZE + (phase * 3 + min(place, 2)) * (BIG + 1) + min(known.sizes[seat], BIG),
        SEAT_RACE + _race(known, seat),
    )
    return player_rows(known, action if lays else known.centre[known.height - 1]) + whose


def _phase(known: Knowledge) -> int:
    return (known.players > 2) * 2 + (known.ring_size > 0)


def _race(known: Knowledge, seat: int) -> int:
    """The seat's lead over the smallest other hand, and how near the limit of turns is."""
    fewest = CARDS
    for other in range(known.players):
        if other != seat:
            fewest = min(fewest, known.sizes[other])
    lead = max(-LEAD, min(LEAD, fewest - known.sizes[seat]))
    left = known.turns_left
    time = TIMES - 1 if known.ring_size else min(left, 12) + (left > 20) + (left > 40)
    return ((known.players > 2) * TIMES + time) * (2 * LEAD + 1) + LEAD + lead


def _suit_row(known: Knowledge, suit: int, action: int, following: int) -> int:
    kind = (known.players > 2) * 2 + (suit == action)
    held = known.hands[known.turn][suit]
    unseen = PER_SUIT - known.shown[suit] - held + known.taken[known.turn][suit]
    if known.ring_size:
        # A seat keeps no card of the suit that it is looking for, so what it has looked for is a clue.
        turns = 0
        for other in range(SUITS):
            turns += known.sought[following][other]
        sought = known.sought[following][suit]
        often = (sought > 0) + (2 * sought > turns)
        return RING_SUIT + ((kind * 3 + often) * (MANY + 1) + min(held, MANY)) * (PER_SUIT + 1) + unseen

    # The top card was just laid on one of its own suit; the third shows when both are taken up.
    top = known.height > 0 and known.centre[known.height - 1] == suit
    third = known.height > 2 and known.centre[known.height - 3] == suit
    if known.players == 2:
        theirs = min(known.hands[following][suit], MANY)  # every other card is in sight
    elif known.taken[following][suit] or known.lacks[following][suit]:
        theirs = min(known.taken[following][suit], 2)
    else:
        theirs = 3 + min(unseen, MANY - 3)
    return HAND_SUIT + ((kind * 4 + top * 2 + third) * (MANY + 1) + min(held, MANY)) * (MANY + 1) + theirs


ROW_FUNCTIONS = (player_rows, forecast_rows, _phase, _race, _suit_row)


def rate(known: Knowledge, action: int) -> float:
    """From 0 to 1: about the mover's chance, with a game that circles to the limit counting for less."""
    return _answer(0, player_rows(known, action))


def forecast(known: Knowledge, action: int) -> list[float]:
    """Every seat's chance after the action."""
    guesses = [_answer(ROWS, forecast_rows(known, action, seat)) for seat in range(known.players)]
    return [guess / sum(guesses) for guess in guesses]


def _answer(first_row: int, rows: Sequence[int]) -> float:
    sums = zip(*[_weights(first_row + row) for row in rows], strict=True)
    active = [max(0, total) for total in map(sum, sums)]
    log_odds = (sum(active[: HIDDEN // 2]) - sum(active[HIDDEN // 2 :])) * WEIGHT_STEP * OUTPUT_WEIGHT
    return 1 / (1 + math.exp(-log_odds))


def _weights(row: int) -> Sequence[int]:
    return shipped()[row * HIDDEN : (row + 1) * HIDDEN]


@functools.cache
def shipped() -> Sequence[int]:
    return array("b", zlib.decompress(SHIPPED.read_bytes()))
