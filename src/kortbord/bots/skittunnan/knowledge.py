"""A view boiled down to suits, which is all that matters. A suit is its index in `SUITS`."""

from collections.abc import Iterable
from typing import NamedTuple

from kortbord.core import Json
from kortbord.skittunnan.cards import RANKS, SUITS, suit_of


def suit_index(card: str) -> int:
    return SUITS.index(suit_of(card))


def count_suits(cards: Iterable[str]) -> list[int]:
    suits = [suit_of(card) for card in cards]
    return [suits.count(suit) for suit in SUITS]


class Knowledge(NamedTuple):
    """What the seat to move can work out."""

    seat: int
    ring: int
    sizes: list[int]
    taken: list[list[int]]
    """For each seat and suit, the cards that everybody saw go into that hand."""
    known: list[list[int]]
    """For each seat and suit, the cards that are certainly in that hand."""
    lacks: list[list[bool]]
    """For each seat and suit, whether the hand certainly has no more than `known`."""
    unseen: list[int]
    """For each suit, the cards that lie in the ring or in unknown parts of hands."""

    @property
    def hand(self) -> list[int]:
        return self.known[self.seat]

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.sizes)

    def unknown(self, seat: int) -> int:
        return self.sizes[seat] - sum(self.known[seat])

    def chance_to_lack(self, seat: int, suit: int) -> float:
        """Exactly 1 only when the seat cannot hold the suit, and 0 only when it must."""
        if self.known[seat][suit]:
            return 0.0
        if self.lacks[seat][suit]:
            return 1.0
        pool = sum(count for count, lacked in zip(self.unseen, self.lacks[seat], strict=True) if not lacked)
        chance = 1.0
        for drawn in range(self.unknown(seat)):
            chance *= max(0, pool - drawn - self.unseen[suit]) / max(1, pool - drawn)
        return chance


def read(view: Json) -> Knowledge:
    """Uses `taken` and `lacks` where the view has them, and does without where it has not."""
    seat, sizes = view["seat"], view["hands"]
    taken = [count_suits(cards) for cards in view.get("taken") or [()] * len(sizes)]
    known = taken[:]
    known[seat] = count_suits(view["hand"])
    lacks = [[suit in lacked for suit in SUITS] for lacked in view.get("lacks") or [""] * len(sizes)]
    unseen = [len(RANKS) - sum(counts) for counts in zip(count_suits(view["centre"]), *known, strict=True)]
    for other, size in enumerate(sizes):
        if size - sum(known[other]) == sum(unseen):  # nobody else can have them
            known[other] = [held + hidden for held, hidden in zip(known[other], unseen, strict=True)]
            unseen = [0] * len(SUITS)
    return Knowledge(seat, len(view["ring"]), sizes, taken, known, lacks, unseen)
