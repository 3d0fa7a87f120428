"""A view as rows of cards, for `print` and for notebooks."""

from collections.abc import Sequence
from typing import NamedTuple

_CARD = (
    "display:inline-block;width:1.9em;line-height:2.4em;margin:1px;border:1px solid #0006;border-radius:.3em;"
    "text-align:center;font-weight:bold;"
)
_BACK = "background:#7d2b35;font-weight:normal;width:2.6em"
_FELT = "display:inline-block;padding:1em;border-radius:1em;background:#164;color:#fff;font:13px sans-serif"


class Face(NamedTuple):
    label: str
    colour: str
    """A CSS colour."""


class Pile(NamedTuple):
    """Some cards that lie face down, and then those that lie face up, bottom to top."""

    caption: str
    faces: Sequence[Face] = ()
    face_down: int = 0

    def text(self) -> str:
        hidden = [f"({self.face_down})"] if self.face_down else []
        return f"{self.caption} [{' '.join(hidden + [face.label for face in self.faces])}]"

    def html(self) -> str:
        cards = [f'<span style="{_CARD}{_BACK}">×{self.face_down}</span>'] if self.face_down else []
        cards += [
            f'<span style="{_CARD}background:#fffdf6;color:{face.colour}">{face.label}</span>'
            for face in self.faces
        ]
        shown = "".join(cards) or f'<span style="{_CARD}border:1px dashed #fff8">&nbsp;</span>'
        return f'<div style="margin:.2em 1em .2em 0"><small>{self.caption}</small><br>{shown}</div>'


class Picture(NamedTuple):
    """Every word in it is the library's own, so nothing needs escaping."""

    heading: str
    rows: dict[str, list[Pile]]

    def text(self) -> str:
        lines = (f"{title:<7} {'  '.join(map(Pile.text, piles))}" for title, piles in self.rows.items())
        return "\n".join([self.heading, *lines])

    def html(self) -> str:
        rows = "".join(
            '<div style="display:flex;flex-wrap:wrap;align-items:center">'
            f'<b style="width:5em">{title}</b>{"".join(map(Pile.html, piles))}</div>'
            for title, piles in self.rows.items()
        )
        return f'<div style="{_FELT}"><b>{self.heading}</b>{rows}</div>'


def seen_by(seat: int | None) -> str:
    return "seen by a spectator" if seat is None else f"seen by seat {seat}"
