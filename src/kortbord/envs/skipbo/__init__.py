"""Skip-Bo for the learning environments."""

from kortbord.core import Json
from kortbord.envs.dealer import Dealer
from kortbord.envs.skipbo.encoding import MOVES, SEAT_FIELDS, cut_off, fields, observe

__all__ = ["HAS_STOCKS", "MOVES", "SEAT_FIELDS", "cut_off", "fields", "new_dealer", "observe"]

HAS_STOCKS = True
VECTOR_ENTRY_POINT = "kortbord.envs.skipbo.vector:make"


def new_dealer(players: int, options: Json) -> Dealer:
    from kortbord.envs.skipbo import dealer  # only OpenSpiel needs it

    return dealer.Dealer(players, options)
