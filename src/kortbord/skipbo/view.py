"""What a seat may know: this list, and nothing else."""

from typing import NamedTuple

from kortbord.core import Json

Pile = tuple[int, ...]


class SeatView(NamedTuple):
    stock_top: int | None
    stock: int
    hand: int
    discards: tuple[Pile, ...]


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

    def to_dict(self) -> Json:
        return {
            "game": "skipbo",
            "rules": {"partners": self.partners},
            "seat": self.seat,
            "turn": self.turn,
            "passes": self.passes,
            "hand": list(self.hand),
            "draw": self.draw,
            "completed": list(self.completed),
            "build": list(map(list, self.build)),
            "seats": [
                {"stock_top": top, "stock": stock, "hand": hand, "discards": list(map(list, discards))}
                for top, stock, hand, discards in self.seats
            ],
        }
