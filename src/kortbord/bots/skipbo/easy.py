"""`easy` plays as a child does: it builds whatever fits, stock first, and never looks ahead.

`compiled/players.py` plays the same moves; a change here is a change there.
"""

from kortbord.bots.skipbo.table import Table
from kortbord.skipbo.moves import HAND_DISCARDS, PASS, Move


def choose(table: Table) -> Move:
    return table.first_build(table.stocks + table.hand_cards() + table.discard_tops()) or _discard(table)


def _discard(table: Table) -> Move:
    """The highest card goes on its like, or else on the smallest pile."""
    if not table.hand:
        return PASS
    card = table.hand[-1]
    sizes = [-1 if pile and pile[-1] == card else len(pile) for pile in table.own_discards]
    return HAND_DISCARDS[card][sizes.index(min(sizes))]
