"""How a view is printed and drawn."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kortbord.core.picture import Face, Picture, Pile, seen_by
from kortbord.skipbo.cards import WILD

if TYPE_CHECKING:
    from kortbord.skipbo.view import View

_COLOURS = ("#1758b8", "#1a7434", "#c02626")


def picture(view: "View") -> Picture:
    rows = {
        "table": [Pile("draw", face_down=view.draw), Pile("set aside", face_down=len(view.completed))],
        "build": [Pile(f"b{number}", _faces(pile)) for number, pile in enumerate(view.build, start=1)],
    }
    for number, seat in enumerate(view.seats):
        top = [] if seat.stock_top is None else [seat.stock_top]
        rows[f"seat {number}"] = [
            Pile("stock", _faces(top), seat.stock - len(top)),
            Pile("hand", _faces(view.hand)) if number == view.seat else Pile("hand", face_down=seat.hand),
            *(Pile(f"d{index}", _faces(pile)) for index, pile in enumerate(seat.discards, start=1)),
        ]
    title = "Skip-Bo with partners" if view.partners else "Skip-Bo"
    return Picture(f"{title}, {seen_by(view.seat)}: seat {view.turn}'s turn", rows)


def _faces(cards: Iterable[int]) -> list[Face]:
    return [
        Face("W", "#a35c00") if card == WILD else Face(str(card), _COLOURS[(card - 1) // 4]) for card in cards
    ]
