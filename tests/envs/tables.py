"""The tables that the environments are tested at."""

import pytest

from kortbord.games import GAMES

EVERY_SIZE = [
    (name, {"players": players, **({"partners": True} if (name, players) == ("skipbo", 8) else {})})
    for name, kind in GAMES.items()
    for players in kind.seat_counts
]
VARIED = [
    ("skipbo", {"players": 2, "stock": 10}),
    ("skipbo", {"players": 4, "partners": True}),
    ("skipbo", {"players": 6}),
    ("skittunnan", {"players": 2}),
    ("skittunnan", {"players": 4, "direct_hit": "ring", "empty_hand": "picks_up", "ring_hand": True}),
]


def at(tables):
    names = [f"{name}-{'-'.join(map(str, options.values()))}" for name, options in tables]
    return pytest.mark.parametrize(("name", "options"), tables, ids=names)
