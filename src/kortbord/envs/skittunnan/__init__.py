"""Skittunnan for the learning environments."""

from kortbord.core import Json
from kortbord.envs.dealer import Dealer
from kortbord.envs.skittunnan.encoding import MOVES, SEAT_FIELDS, cut_off, fields, observe

__all__ = ["HAS_STOCKS", "MOVES", "SEAT_FIELDS", "cut_off", "fields", "new_dealer", "observe"]

HAS_STOCKS = False
VECTOR_ENTRY_POINT = None


def new_dealer(players: int, options: Json) -> Dealer:
    from kortbord.envs.skittunnan import dealer  # only OpenSpiel needs it

    return dealer.Dealer(players, options)
