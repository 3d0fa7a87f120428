"""The deck and the places where cards lie. Every pile lists its cards bottom to top."""

from dataclasses import dataclass, field

WILD = 0
HIGHEST = 12
HAND_SIZE = 5
PILES = 4
"""There are four build piles, and each seat has four discard piles."""

DECK: tuple[int, ...] = (WILD,) * 18 + tuple(n for n in range(1, HIGHEST + 1) for _ in range(12))


@dataclass(slots=True)
class Seat:
    stock: list[int]
    hand: list[int] = field(default_factory=list)
    """Kept sorted."""
    discards: list[list[int]] = field(default_factory=lambda: [[] for _ in range(PILES)])

    def copy(self) -> "Seat":
        return Seat(self.stock[:], self.hand[:], [pile[:] for pile in self.discards])
