"""Skittunnan as numbers. Cards are in deck order: clubs, diamonds, hearts, spades, each from 2 to ace."""

from functools import lru_cache

from kortbord.envs.encoding import Field, one_hot
from kortbord.skittunnan import View
from kortbord.skittunnan.cards import DECK, DECK_ORDER, RING_PLACES, SUITS, suit_of
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT
from kortbord.skittunnan.moves import LAYS, PICKS, TAKE
from kortbord.skittunnan.setup import STEPS

MOVES = [*PICKS.values(), *LAYS.values(), TAKE]
DEPTH = 8
"""How many centre cards are given in order."""

_STEP = dict(zip(STEPS, one_hot(len(STEPS)), strict=True))
_SUIT = {card: one_hot(len(SUITS))[SUITS.index(suit_of(card))] for card in DECK}


def cut_off(players: int) -> int:
    """No game is longer: a ring card is picked once and laid once, and a hand turn has two moves."""
    return 2 * RING_PLACES + 2 * HAND_TURNS_PER_SEAT * players


def fields(players: int) -> dict[str, Field]:
    return {
        "turn": Field((players,), 1),
        "step": Field((len(STEPS),), 1),
        "rules": Field((3,), 1),
        "hand_turns": Field((2,), HAND_TURNS_PER_SEAT),
        "ring": Field((RING_PLACES,), 1),
        "centre": Field((len(DECK),), 1),
        "centre_suits": Field((DEPTH, len(SUITS)), 1),
        "hand": Field((len(DECK),), 1),
    }


SEAT_FIELDS = {
    "hands": Field((), len(DECK)),
    "taken": Field((len(DECK),), 1),
    "lacks": Field((len(SUITS),), 1),
}


def observe(view: View) -> bytearray:
    seat, rules, players = view.seat or 0, view.rules, len(view.hands)
    turn = bytearray(players)
    turn[view.turn - seat] = 1
    ring = bytearray(RING_PLACES)
    for place in view.ring:
        ring[place - 1] = 1
    seats = list(map(_seat, view.hands, view.taken, view.lacks))
    return bytearray().join(
        [
            turn,
            _STEP[view.step],
            bytes((rules.direct_hit == "ring", rules.empty_hand == "picks_up", rules.ring_hand)),
            bytes(divmod(view.hand_turns, players)),
            ring,
            _centre(view.centre),
            _cards(view.hand),
            *seats[seat:],
            *seats[:seat],
        ]
    )


# Most piles are as they were in the last observation.
@lru_cache(maxsize=256)
def _cards(cards: tuple[str, ...]) -> bytes:
    flags = bytearray(len(DECK))
    for card in cards:
        flags[DECK_ORDER[card]] = 1
    return bytes(flags)


@lru_cache(maxsize=256)
def _centre(pile: tuple[str, ...]) -> bytes:
    from_top = b"".join(map(_SUIT.__getitem__, pile[: -DEPTH - 1 : -1]))
    return _cards(pile) + from_top.ljust(DEPTH * len(SUITS), b"\0")


@lru_cache(maxsize=256)
def _seat(size: int, taken: tuple[str, ...], lacks: str) -> bytes:
    return bytes([size]) + _cards(taken) + bytes(suit in lacks for suit in SUITS)
