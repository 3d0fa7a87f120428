"""A view as the search reads it. The search is given this and nothing else, in play and in training."""

import operator
from dataclasses import dataclass, field
from itertools import chain

from kortbord.bots.compiling import zeros
from kortbord.skipbo import View
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES
from kortbord.skipbo.setup import SEAT_COUNTS
from kortbord.skipbo.view import heights

MOST_SEATS = max(SEAT_COUNTS)
CARDS = len(DECK)
FACES = HIGHEST + 1
NO_CARD = FACES
IN_DECK = bytes(map(DECK.count, range(FACES)))
PILE_PLACES = CARDS + MOST_SEATS * PILES


@dataclass(slots=True)
class Sight:
    """The seats stand team by team in playing order, from the mover: see `seat_at`."""

    teams: int = 0
    members: int = 0
    supply: int = 0  # cards left to draw, the set-aside piles included
    hand: list[int] = field(default_factory=zeros(HAND_SIZE))  # sorted
    heights: list[int] = field(default_factory=zeros(PILES))
    began: list[int] = field(default_factory=zeros(PILES))
    unseen: list[int] = field(default_factory=zeros(FACES))
    held: list[int] = field(default_factory=zeros(MOST_SEATS))
    stock: list[int] = field(default_factory=zeros(MOST_SEATS))
    stock_top: list[int] = field(default_factory=zeros(MOST_SEATS))
    discards: list[int] = field(
        default_factory=zeros(PILE_PLACES)
    )  # every discard pile, each after a NO_CARD
    ends: list[int] = field(default_factory=zeros(MOST_SEATS * PILES))  # where in `discards` each pile stops


def seat_at(place: int, mover: int, teams: int, members: int) -> int:
    """The seat that has this place in a `Sight`."""
    return (mover + place // members + place % members * teams) % (teams * members)


def read_view(view: View, sight: Sight) -> None:
    assert view.seat is not None
    players, members = len(view.seats), 1 + view.partners
    teams, ends = players // members, []
    discards: list[int] = []
    held, stock, tops = [], [], []
    for place in range(players):
        seat = view.seats[seat_at(place, view.seat, teams, members)]
        held.append(seat.hand)
        stock.append(seat.stock)
        tops.append(NO_CARD if seat.stock_top is None else seat.stock_top)
        for pile in seat.discards:
            discards += (NO_CARD, *pile)
            ends.append(len(discards))
    held[0] = len(view.hand)
    seen = bytes(chain(view.hand, view.completed, tops, discards, *view.build))

    sight.teams, sight.members, sight.supply = teams, members, view.draw + len(view.completed)
    sight.hand[: len(view.hand)] = sorted(view.hand)
    sight.heights[:], sight.began[:] = heights(view.build), view.began
    sight.unseen[:] = list(map(operator.sub, IN_DECK, map(seen.count, range(FACES))))
    sight.held[:players], sight.stock[:players], sight.stock_top[:players] = held, stock, tops
    sight.discards[: len(discards)], sight.ends[: len(ends)] = discards, ends


def team_stock(sight: Sight, team: int) -> int:
    first = team * sight.members
    return sight.stock[first] + (sight.stock[first + 1] if sight.members > 1 else 0)
