"""`easy` plays as a child does: it builds whatever fits, stock first, and never looks ahead.

`compiled/players.py` plays the same moves; a change here is a change there.
"""

from kortbord.bots.skipbo.table import Table
from kortbord.skipbo.moves import HAND_DISCARDS, PASS, Move


def choose(table: Table) -> Move:
    return table.first_build(table.stocks + table.loose_cards()) or discard(table)


def discard(table: Table) -> Move:
    """The highest card goes on the smallest pile, whatever it buries."""
    if not table.hand:
        return PASS
    sizes = [len(pile) for pile in table.own_discards]
    return HAND_DISCARDS[table.hand[-1]][sizes.index(min(sizes))]
