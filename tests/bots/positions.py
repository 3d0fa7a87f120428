"""Positions for bots to play in."""

import random
from collections import Counter

from kortbord import skipbo
from kortbord.skipbo.cards import DECK


def skipbo_game(*seats, needs=(1, 1, 1, 1), partners=False, draw=True):
    """Seat 0 moves. A seat is a dict with any of `stock`, `hand` and `discards`.

    The other cards are the draw pile, or with `draw=False` lie under the last seat's stock.
    """
    seats = [
        {
            "stock": list(seat.get("stock", [12, 12])),
            "hand": seat.get("hand", []),
            "discards": [*seat.get("discards", []), [], [], [], []][:4],
        }
        for seat in seats
    ]
    build = [list(range(1, need)) for need in needs]
    piles = [*build, *(pile for seat in seats for pile in (seat["stock"], seat["hand"], *seat["discards"]))]
    rest = list((Counter(DECK) - Counter(card for pile in piles for card in pile)).elements())
    random.Random(0).shuffle(rest)
    if not draw:
        seats[-1]["stock"][:0], rest = rest, []
    position = {"game": "skipbo", "rules": {"partners": partners}, "turn": 0, "build": build, "seats": seats}
    return skipbo.Game.from_position({**position, "draw": rest, "completed": []}, seed=0)


def ask(bot, game):
    return bot.choose(game.view(game.turn).to_dict(), game.legal_moves())
