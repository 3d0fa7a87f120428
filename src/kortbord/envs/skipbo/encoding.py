"""Skip-Bo as numbers. A card's index is its number, and 0 for a wild."""

from functools import lru_cache
from itertools import chain

from kortbord.envs.encoding import Field, one_hot
from kortbord.skipbo import WILD, View
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES
from kortbord.skipbo.moves import DISCARD_BUILDS, HAND_BUILDS, HAND_DISCARDS, PASS, STOCK_BUILDS
from kortbord.skipbo.setup import LARGEST_STOCK
from kortbord.skipbo.view import Pile

MOVES = [*chain(*HAND_BUILDS, *HAND_DISCARDS, *STOCK_BUILDS, *chain(*DISCARD_BUILDS)), PASS]
KINDS = HIGHEST + 1
DEPTH = 4
"""How many cards of a discard pile are given in order."""

_CARD: dict[int | None, bytes] = {None: bytes(KINDS), **dict(enumerate(one_hot(KINDS)))}
_MOST_OF_A_KIND = DECK.count(WILD)


def cut_off(players: int) -> int:
    return 10_000


def fields(players: int) -> dict[str, Field]:
    return {
        "turn": Field((players,), 1),
        "partners": Field((1,), 1),
        "passes": Field((1,), players),
        "draw": Field((1,), len(DECK)),
        "hand": Field((KINDS,), HAND_SIZE),
        "build": Field((PILES,), HIGHEST - 1),
        "build_cards": Field((KINDS,), _MOST_OF_A_KIND),
        "completed": Field((KINDS,), _MOST_OF_A_KIND),
        "hands": Field((players,), HAND_SIZE),
        "stocks": Field((players,), LARGEST_STOCK),
        "stock_tops": Field((players, KINDS), 1),
        "discards": Field((players, PILES, DEPTH + 1, KINDS), _MOST_OF_A_KIND),
    }


def observe(view: View) -> bytearray:
    seat, partners, turn, passes, hand, draw, completed, build, seats = view
    seen = bytearray(len(seats))
    seen[turn - (seat or 0)] = 1
    seen.extend((partners, passes, draw))
    seen += _counts(hand)
    seen += _built(build, completed)
    stocks, tops, piles = bytearray(), b"", b""
    for top, stock, hand_size, discards in seats[seat:] + seats[: seat or 0]:
        seen.append(hand_size)
        stocks.append(stock)
        tops += _CARD[top]
        piles += _discards(discards)
    return seen + stocks + tops + piles


def _counts(cards: Pile) -> bytearray:
    counts = bytearray(KINDS)
    for card in cards:
        counts[card] += 1
    return counts


# A move changes one or two piles, so nearly everything was also in the last observation.
@lru_cache(maxsize=64)
def _built(piles: tuple[Pile, ...], completed: Pile) -> bytes:
    return bytes(map(len, piles)) + _counts(sum(piles, ())) + _counts(completed)


@lru_cache(maxsize=64)
def _discards(piles: tuple[Pile, ...]) -> bytes:
    return b"".join(map(_discard_pile, piles))


@lru_cache(maxsize=256)
def _discard_pile(pile: Pile) -> bytearray:
    """A row for each of the top cards, and one that counts all below them."""
    rows, start = bytearray((DEPTH + 1) * KINDS), 0
    for card in reversed(pile):
        rows[start + card] += 1
        if start < DEPTH * KINDS:
            start += KINDS
    return rows
