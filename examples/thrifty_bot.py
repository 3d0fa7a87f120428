"""A Skip-Bo bot in twenty lines: stock first, wilds only for the stock, high cards discarded.

kortbord arena skipbo --bot py:examples/thrifty_bot.py:Thrifty --bot easy --games 200
"""

from kortbord.skipbo import WILD, Move


class Thrifty:
    def choose(self, view, legal):
        me = view["seats"][view["seat"]]

        def worth(move):
            if move.kind == "pass" or move.source == "stock":
                return 0 if move.kind == "pass" else 100
            if move.kind == "discard":
                pile = me["discards"][move.target_index]
                return move.card / 20 - (abs(pile[-1] - move.card) if pile else 0.5)
            frees_stock = len(view["build"][move.target_index]) + 2 == me["stock_top"]
            return 50 if frees_stock else -50 if move.card == WILD else 10

        return max(map(Move, legal), key=worth)
