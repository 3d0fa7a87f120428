"""What a seat may know: this list, and nothing else."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kortbord.core import Json
from kortbord.skipbo.cards import Seat
from kortbord.skipbo.picture import picture
from kortbord.skipbo.setup import STUCK_IF_UNNAMED, describe_rules

Pile = tuple[int, ...]


def frozen(piles: list[list[int]]) -> tuple[Pile, ...]:
    """Four piles as tuples. Spelled out, because this is most of the cost of a view."""
    first, second, third, fourth = piles
    return tuple(first), tuple(second), tuple(third), tuple(fourth)


def heights(piles: Sequence[Sequence[int]]) -> Pile:
    first, second, third, fourth = piles
    return len(first), len(second), len(third), len(fourth)


class SeatView(NamedTuple):
    stock_top: int | None
    stock: int
    hand: int
    discards: tuple[Pile, ...]


def seen_by_all(seat: Seat) -> SeatView:
    stock = seat.stock
    shown = (stock[-1] if stock else None, len(stock), len(seat.hand), frozen(seat.discards))
    return tuple.__new__(SeatView, shown)  # as `SeatView(*shown)`, without a call into Python


class View(NamedTuple):
    seat: int | None
    partners: bool
    turn: int
    passes: int
    hand: Pile
    draw: int
    completed: Pile
    build: tuple[Pile, ...]
    seats: tuple[SeatView, ...]
    stuck: str
    gatherings: int
    began: Pile
    """The build piles' heights when this turn began."""

    @classmethod
    def from_dict(cls, view: Mapping[str, Any]) -> "View":
        """The reverse of `to_dict`. It trusts its input; `Game.sample` checks one."""
        return cls(
            view["seat"],
            view["rules"]["partners"],
            view["turn"],
            view.get("passes", 0),
            tuple(sorted(view["hand"])),
            view["draw"],
            tuple(view["completed"]),
            frozen(view["build"]),
            tuple(
                [
                    SeatView(seat["stock_top"], seat["stock"], seat["hand"], frozen(seat["discards"]))
                    for seat in view["seats"]
                ]
            ),
            view["rules"].get("stuck", STUCK_IF_UNNAMED),
            view.get("gatherings", 0),
            tuple(view.get("began") or heights(view["build"])),
        )

    @property
    def players(self) -> int:
        return len(self.seats)

    def __str__(self) -> str:
        return picture(self).text()

    def _repr_html_(self) -> str:
        return picture(self).html()

    def to_dict(self) -> Json:
        return {
            "game": "skipbo",
            **describe_rules(self.partners, self.stuck, self.gatherings),
            "seat": self.seat,
            "turn": self.turn,
            "passes": self.passes,
            "hand": list(self.hand),
            "draw": self.draw,
            "completed": list(self.completed),
            "build": list(map(list, self.build)),
            **({} if self.began == heights(self.build) else {"began": list(self.began)}),
            "seats": [
                {"stock_top": top, "stock": stock, "hand": hand, "discards": list(map(list, discards))}
                for top, stock, hand, discards in self.seats
            ],
        }
