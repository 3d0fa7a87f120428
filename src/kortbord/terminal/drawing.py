"""Cards and rows, as lines of styled text. Nothing here reads markup, so a name is only ever text."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text as Line

__all__ = ["NAME_WIDTH", "WIDTH", "Card", "Line", "beside", "fan", "fitted", "rule", "seat_label"]

WIDTH = 80
NAME_WIDTH = 20
_PLAIN, _HEAVY, _EMPTY = "╭─╮│╰╯", "┏━┓┃┗┛", "┌╌┐╎└┘"


class Card(NamedTuple):
    """`face` is its rows, two columns each. A marked card has a heavy edge, which shows without colour."""

    face: tuple[str, ...]
    style: str
    marked: bool = False

    def lines(self) -> list[Line]:
        edge = _HEAVY if self.marked else _PLAIN if any(self.face) else _EMPTY
        top_left, across, top_right, side, bottom_left, bottom_right = list(edge)
        rows = [Line.assemble(side, (f"{row:>2}", "bold"), side, style=self.style) for row in self.face]
        return [
            Line(top_left + 2 * across + top_right, self.style),
            *rows,
            Line(bottom_left + 2 * across + bottom_right, self.style),
        ]


def fan(cards: Sequence[Card]) -> list[Line]:
    """Each card lies on the right edge of the one before."""
    blocks = [card.lines() for card in cards]
    for block in blocks[:-1]:
        for line in block:
            line.right_crop(1)
    return beside(blocks, gap=0)


def beside(blocks: Sequence[Sequence[Line]], gap: int, width: int = 0) -> list[Line]:
    """Blocks side by side, each at least `width` wide."""
    widths = [max([width, *(line.cell_len for line in block)]) for block in blocks]
    return [Line(" " * gap).join(map(fitted, row, widths)) for row in zip_longest(*blocks, fillvalue=Line())]


def fitted(line: Line, width: int) -> Line:
    """Cut or padded to exactly that many columns."""
    line = Line.assemble(line)
    line.truncate(width, overflow="ellipsis", pad=True)
    return line


def rule(title: Line) -> Line:
    return Line.assemble(title, " ", ("─" * (WIDTH - title.cell_len - 1), "dim"))


def seat_label(name: str, to_move: bool) -> Line:
    return Line(f"▸ {name}", "bold yellow") if to_move else Line(f"  {name}", "bold")
