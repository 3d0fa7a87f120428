"""Which tables and positions can be."""

from functools import cache
from typing import Literal, NamedTuple

from kortbord.core import reading, tr
from kortbord.core.options import Choice, Options
from kortbord.skittunnan.cards import DECK_ORDER

SEAT_COUNTS = tuple(range(2, 11))
Step = Literal["start", "missed", "free", "extra"]
STEPS: tuple[Step, ...] = ("start", "missed", "free", "extra")


class Rules(NamedTuple):
    direct_hit: str = "hand"
    empty_hand: str = "picks_up"
    ring_hand: bool = False


@cache
def rule_options(players: int) -> Options:
    return {
        "direct_hit": Choice("hand", ("hand", "ring")),
        "empty_hand": Choice("picks_up", ("picks_up", "wins")),
        "ring_hand": Choice(False, (False, True)),
    }


def read_card(value: object, place: str) -> str:
    card = value.strip().upper() if isinstance(value, str) else ""
    if card not in DECK_ORDER:
        raise reading.expected(place, value, tr("a card such as '7H' or 'TD'"))
    return card


def read_ring_place(value: object, place: str) -> str | None:
    return None if value is None else read_card(value, place)


def read_hand(value: object, place: str) -> list[str]:
    return sorted(reading.list_of(value, place, read_card), key=DECK_ORDER.__getitem__)
