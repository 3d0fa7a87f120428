"""Compiled code trusts its input, so a view is first held to the rules."""

from itertools import chain, islice

from kortbord.core import BadValue, Json, reading
from kortbord.skittunnan import Game
from kortbord.skittunnan.cards import DECK, RING_PLACES


def some_game(view: Json) -> Game:
    """A game that the seat to move could see this view of, with the unseen cards in deck order."""
    seats = len(view["hands"])
    seat = reading.whole_number(view["seat"], "view.seat", 0, seats - 1)
    known = reading.list_of(view.get("taken") or [[]] * seats, "view.taken", lambda cards, _: cards, seats)
    if view["turn"] != seat or not set(known[seat]) <= set(view["hand"]):
        raise BadValue("view", "must be that of the seat to move", "må være sett fra den som har tur")
    known[seat] = view["hand"]
    seen = set(chain(view["centre"], *known))
    unseen = (card for card in DECK if card not in seen)
    hands = [
        [*cards, *islice(unseen, max(0, size - len(cards)))]
        for cards, size in zip(known, view["hands"], strict=True)
    ]
    ring = [next(unseen, "") if place in view["ring"] else None for place in range(1, RING_PLACES + 1)]
    if (
        list(map(len, hands)) != view["hands"]
        or "" in ring
        or ring.count(None) != RING_PLACES - len(view["ring"])
    ):
        raise BadValue("view", "the cards do not add up", "kortene går ikke opp")
    return Game.from_position(view | {"ring": ring, "hands": hands})
