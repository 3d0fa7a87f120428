"""Moves and their text: a ring place (`r17`), a card (`TD`), or `take`."""

from typing import Literal

from kortbord.core import IllegalMove, quoted
from kortbord.skittunnan.cards import DECK, RING_PLACES


class Move(str):
    """A move is its own text, with the parts as attributes."""

    kind: Literal["pick", "lay", "take"]
    place: int = 0
    """The ring place to pick, counted from 1."""
    card: str = ""
    """The card to lay."""

    def __new__(cls, text: str) -> "Move":
        return parse(text)

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


_BY_TEXT: dict[str, Move] = {}


def _define(text: str, **parts: object) -> Move:
    move = str.__new__(Move, text)
    vars(move).update(parts)
    _BY_TEXT[text] = _BY_TEXT[text.lower()] = move
    return move


TAKE = _define("take", kind="take")
PICKS = {place: _define(f"r{place}", kind="pick", place=place) for place in range(1, RING_PLACES + 1)}
LAYS = {card: _define(card, kind="lay", card=card) for card in DECK}


def parse(text: object) -> Move:
    """Reads a move in any letter case and with spaces around it."""
    if isinstance(text, str):
        move = _BY_TEXT.get(text) or _BY_TEXT.get(text.strip().lower())
        if move is not None:
            return move
    raise IllegalMove(
        "unreadable",
        f"{quoted(text)} is not a Skittunnan move. Moves look like r1 to r51, 7H, TD or take.",
        f"{quoted(text)} er ikke et trekk i Skittunnan. Trekk ser slik ut: r1 til r51, 7H, TD eller take.",
    )
