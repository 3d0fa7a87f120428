"""A view as compiled code reads it. The search is given this and nothing else, in play and in training."""

from itertools import chain

import numpy as np

from kortbord.bots.skipbo.expert.compiled import Record, blank, helper
from kortbord.core import Json
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES
from kortbord.skipbo.setup import SEAT_COUNTS

MOST_SEATS = max(SEAT_COUNTS)
CARDS = len(DECK)
FACES = HIGHEST + 1
NO_CARD = FACES
IN_DECK = np.bincount(DECK)

SIGHT = np.dtype(
    [
        ("players", "i2"),
        ("teams", "i2"),  # as many as the players, or half as many with partners
        ("seat", "i2"),
        ("supply", "i2"),  # cards left to draw, the set-aside piles included
        ("hand", "i2", HAND_SIZE),  # sorted
        ("heights", "i2", PILES),
        ("unseen", "i2", FACES),
        ("held", "i2", MOST_SEATS),
        ("stock", "i2", MOST_SEATS),
        ("stock_top", "i2", MOST_SEATS),
        ("depths", "i2", (MOST_SEATS, PILES)),
        ("discards", "i2", (MOST_SEATS, PILES, CARDS)),
    ],
    align=True,
)


def read_view(view: Json) -> Record:
    seats = view["seats"]
    players = len(seats)
    sight = blank(SIGHT)
    sight["players"] = players
    sight["teams"] = players // 2 if view["rules"]["partners"] else players
    sight["seat"] = view["seat"]
    sight["supply"] = view["draw"] + len(view["completed"])
    sight["hand"][: len(view["hand"])] = sorted(view["hand"])
    sight["heights"] = [len(pile) for pile in view["build"]]
    sight["held"][:players] = [seat["hand"] for seat in seats]
    sight["stock"][:players] = [seat["stock"] for seat in seats]
    sight["stock_top"][:players] = [seat["stock_top"] if seat["stock"] else NO_CARD for seat in seats]

    piles = [pile for seat in seats for pile in seat["discards"]]
    sight["depths"].reshape(-1)[: len(piles)] = [len(pile) for pile in piles]
    for place, pile in zip(sight["discards"].reshape(-1, CARDS), piles, strict=False):
        place[: len(pile)] = pile

    tops = [seat["stock_top"] for seat in seats if seat["stock"]]
    seen = [*chain(view["hand"], view["completed"], tops, *view["build"], *piles)]
    sight["unseen"] = IN_DECK - np.bincount(seen, minlength=FACES)
    return sight


@helper
def seat_of(sight: Record, team: int, member: int) -> int:
    """Teams count from the mover's, in playing order. Member 0 is the one whose turn comes first."""
    seat: int = sight.seat + team + member * sight.teams
    return seat - sight.players if seat >= sight.players else seat


@helper
def team_size(sight: Record) -> int:
    return 1 if sight.teams == sight.players else 2


@helper
def team_stock(sight: Record, team: int) -> int:
    left = 0
    for member in range(team_size(sight)):
        left += sight.stock[seat_of(sight, team, member)]
    return left
