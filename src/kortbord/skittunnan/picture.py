"""How a view is printed and drawn."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kortbord.core.picture import Face, Picture, Pile, seen_by
from kortbord.skittunnan.cards import suit_of

if TYPE_CHECKING:
    from kortbord.skittunnan.view import View


def picture(view: "View") -> Picture:
    rows = {"table": [Pile("ring", face_down=len(view.ring)), Pile("centre", _faces(view.centre))]}
    for seat, (size, taken) in enumerate(zip(view.hands, view.taken, strict=True)):
        known = view.hand if seat == view.seat else taken
        rows[f"seat {seat}"] = [Pile("hand", _faces(known), size - len(known))]
    return Picture(f"Skittunnan, {seen_by(view.seat)}: seat {view.turn}'s turn, step {view.step}", rows)


def _faces(cards: Iterable[str]) -> list[Face]:
    return [Face(card, "#c02626" if suit_of(card) in "DH" else "#1b1b1b") for card in cards]
