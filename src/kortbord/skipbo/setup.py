"""Which tables and positions can be."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from kortbord.core import BadValue, Json, reading, tr
from kortbord.core.options import Choice, NumberPerSeat, Options
from kortbord.skipbo.cards import HAND_SIZE, HIGHEST, PILES, WILD, Seat

SEAT_COUNTS = (2, 3, 4, 5, 6, 8)
LARGEST_STOCK = 30
MOST_IN_STOCKS = 120
MOST_GATHERINGS = 3
"""A table that is stuck again after this many, with no stock card built, is blocked."""
STUCK_IF_UNNAMED = "ends"
"""A position or view that does not name the option was stored before there was one."""


@cache
def rule_options(players: int) -> Options:
    usual = 30 if players <= 4 else 20 if players <= 6 else 10
    largest = min(LARGEST_STOCK, MOST_IN_STOCKS // players)
    partners = (True,) if players > 6 else (False, True) if players in (4, 6) else (False,)
    return {
        "stock": NumberPerSeat(usual, 1, largest, players, LARGEST_STOCK, MOST_IN_STOCKS),
        "partners": Choice(partners[0], partners),
        "stuck": Choice("gather", ("gather", "ends")),
    }


def resolve_options(players: int, options: Mapping[str, Any]) -> Json:
    given = reading.known_options(options, "stock", "partners", "stuck")
    players = reading.whole_number(players, "players", SEAT_COUNTS[0], SEAT_COUNTS[-1])
    partners = reading.flag(given.get("partners", False), "partners")
    if partners and players not in (4, 6, 8):
        raise BadValue(
            "partners",
            tr("needs 4, 6 or 8 players, not {players}", players=players),
        )
    if players > 6 and not partners:
        raise BadValue(
            "players",
            tr("more than 6 players need partners, and then there must be 8"),
        )
    stock, stuck = rule_options(players)["stock"], rule_options(players)["stuck"]
    return {
        "stock": stock.default if given.get("stock") is None else stock.read(given["stock"], "stock"),
        "partners": partners,
        "stuck": stuck.read(given.get("stuck", stuck.default), "stuck"),
    }


def describe_rules(partners: bool, stuck: str, gatherings: int) -> Json:
    """The keys that a position and a view share."""
    rules = {"partners": partners, "stuck": stuck}
    return {"rules": rules, "gatherings": gatherings} if stuck == "gather" else {"rules": rules}


def read_pile(value: object, place: str) -> list[int]:
    return reading.list_of(value, place, lambda card, at: reading.whole_number(card, at, WILD, HIGHEST))


def read_height(value: object, place: str) -> int:
    return reading.whole_number(value, place, 0, HIGHEST - 1)


def read_build_pile(value: object, place: str) -> list[int]:
    pile = read_pile(value, place)
    if len(pile) >= HIGHEST:
        raise BadValue(
            place,
            tr("a build pile of 12 is set aside at once"),
        )
    for number, card in enumerate(pile, start=1):
        if card not in (WILD, number):
            raise BadValue(
                place,
                tr(
                    "the build pile is out of order: {card} lies where {number} belongs",
                    card=card,
                    number=number,
                ),
            )
    return pile


def read_seat(value: object, place: str) -> Seat:
    seat = reading.fields(value, place, "stock", "hand", "discards")
    hand = read_pile(seat["hand"], f"{place}.hand")
    if len(hand) > HAND_SIZE:
        raise BadValue(
            f"{place}.hand",
            tr("a hand holds at most {most} cards, not {count}", most=HAND_SIZE, count=len(hand)),
        )
    return Seat(
        read_pile(seat["stock"], f"{place}.stock"),
        sorted(hand),
        reading.list_of(seat["discards"], f"{place}.discards", read_pile, PILES),
    )
