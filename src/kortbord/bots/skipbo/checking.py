"""Checks a view that came from outside. Compiled code trusts its input, and would crash on a bad one."""

from collections import Counter
from collections.abc import Iterator

from kortbord.core import Json, reading
from kortbord.skipbo import setup
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES, WILD


def check_view(view: Json) -> None:
    reading.fields(view, "view", "rules", "seat", "hand", "draw", "completed", "build", "seats")
    seats = reading.list_of(view["seats"], "view.seats", lambda seat, at: list(_read_seat(seat, at)))
    partners = reading.fields(view["rules"], "view.rules", "partners")["partners"]
    setup.resolve_options(len(seats), {"partners": partners})
    reading.whole_number(view["seat"], "view.seat", 0, len(seats) - 1)
    reading.whole_number(view["draw"], "view.draw", 0, len(DECK))
    hand = setup.read_pile(view["hand"], "view.hand")
    reading.whole_number(len(hand), "the size of view.hand", 0, HAND_SIZE)
    builds = reading.list_of(view["build"], "view.build", setup.read_build_pile, PILES)
    completed = setup.read_pile(view["completed"], "view.completed")
    seen = Counter(card for pile in (hand, completed, *builds, *seats) for card in pile)
    reading.check_deck((seen | Counter(DECK)).elements(), DECK)


def _read_seat(value: object, place: str) -> Iterator[int]:
    """Its open cards."""
    seat = reading.fields(value, place, "stock_top", "stock", "hand", "discards")
    reading.whole_number(seat["hand"], f"{place}.hand", 0, HAND_SIZE)
    if reading.whole_number(seat["stock"], f"{place}.stock", 0, len(DECK)):
        yield reading.whole_number(seat["stock_top"], f"{place}.stock_top", WILD, HIGHEST)
    for pile in reading.list_of(seat["discards"], f"{place}.discards", setup.read_pile, PILES):
        yield from pile
