"""Skip-Bo as numbers. A card's index is its number, and 0 for a wild."""

from collections.abc import Callable
from itertools import chain

from kortbord.envs.encoding import Field, one_hot
from kortbord.skipbo import WILD, View
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES
from kortbord.skipbo.moves import DISCARD_BUILDS, HAND_BUILDS, HAND_DISCARDS, PASS, STOCK_BUILDS
from kortbord.skipbo.setup import LARGEST_STOCK, SEAT_COUNTS
from kortbord.skipbo.view import Pile, heights

MOVES = [*chain(*HAND_BUILDS, *HAND_DISCARDS, *STOCK_BUILDS, *chain(*DISCARD_BUILDS)), PASS]
KINDS = HIGHEST + 1
DEPTH = 4
"""How many cards of a discard pile are given in order."""

_CARD: dict[int | None, bytes] = {None: bytes(KINDS), **dict(enumerate(one_hot(KINDS)))}
_TURN = {players: one_hot(players) for players in SEAT_COUNTS}
_SIZES = [[bytes((held, stock)) for stock in range(LARGEST_STOCK + 1)] for held in range(HAND_SIZE + 1)]
_REMEMBERED = 16_384
_MOST_OF_A_KIND = DECK.count(WILD)


def cut_off(players: int) -> int:
    return 10_000


def fields(players: int) -> dict[str, Field]:
    return {
        "turn": Field((players,), 1),
        "partners": Field((1,), 1),
        "passes": Field((1,), players),
        "draw": Field((1,), len(DECK)),
        "build": Field((PILES,), HIGHEST - 1),
        "build_wilds": Field((PILES,), HIGHEST - 1),
        "hand": Field((KINDS,), HAND_SIZE),
        "completed": Field((KINDS,), _MOST_OF_A_KIND),
    }


SEAT_FIELDS = {
    "hands": Field((), HAND_SIZE),
    "stocks": Field((), LARGEST_STOCK),
    "stock_tops": Field((KINDS,), 1),
    "discards": Field((PILES, DEPTH + 1, KINDS), _MOST_OF_A_KIND),
}


def observe(view: View) -> bytearray:
    seat, partners, turn, passes, hand, draw, completed, build, seats, _, _, _ = view
    b1, b2, b3, b4 = build
    wilds = b1.count(WILD), b2.count(WILD), b3.count(WILD), b4.count(WILD)
    parts = [
        _TURN[len(seats)][turn - (seat or 0)],
        bytes((partners, passes, draw, *heights(build), *wilds)),
        _COUNTS[hand],
        _COUNTS[completed],
    ]
    for top, stock, held, (d1, d2, d3, d4) in seats[seat:] + seats[: seat or 0]:
        parts += (_SIZES[held][stock], _CARD[top], _PILE[d1], _PILE[d2], _PILE[d3], _PILE[d4])
    return bytearray().join(parts)


def _counts(cards: Pile) -> bytes:
    counts = bytearray(KINDS)
    for card in cards:
        counts[card] += 1
    return bytes(counts)


def _discard_pile(pile: Pile) -> bytes:
    """A row for each of the top cards, and one that counts all below them."""
    rows, start = bytearray((DEPTH + 1) * KINDS), 0
    for card in reversed(pile):
        rows[start + card] += 1
        if start < DEPTH * KINDS:
            start += KINDS
    return bytes(rows)


class _Memo(dict[Pile, bytes]):
    """A move changes one or two piles, so the others are known. A lookup is quicker than `lru_cache`."""

    def __init__(self, encode: Callable[[Pile], bytes]) -> None:
        self._encode = encode

    def __missing__(self, pile: Pile) -> bytes:
        if len(self) >= _REMEMBERED:
            self.clear()
        encoded = self[pile] = self._encode(pile)
        return encoded


_COUNTS, _PILE = _Memo(_counts), _Memo(_discard_pile)
