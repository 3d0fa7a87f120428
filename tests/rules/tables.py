"""Every kind of table, and whole games played at them."""

import random

from kortbord import skipbo, skittunnan

TABLES = [
    *((skipbo.Game, seats, {}) for seats in range(2, 7)),
    *((skipbo.Game, seats, {"partners": True}) for seats in (4, 6, 8)),
    (skipbo.Game, 2, {"stock": 1}),
    (skipbo.Game, 4, {"stuck": "ends"}),
    (skipbo.Game, 3, {"stock": [4, 30, 11]}),
    *((skittunnan.Game, seats, {}) for seats in (2, 3, 4, 6, 10)),
    (skittunnan.Game, 2, {"direct_hit": "ring"}),
    (skittunnan.Game, 7, {"empty_hand": "wins"}),
    (skittunnan.Game, 3, {"ring_hand": True}),
    (skittunnan.Game, 5, {"direct_hit": "ring", "empty_hand": "wins", "ring_hand": True}),
]


def table_name(table):
    kind, seats, options = table
    return "-".join([kind.name, str(seats), *options])


def eager_move(game, dice):
    """Mostly builds when it can, so that games reach reshuffles and winners as well as dead ends."""
    legal = game.legal_moves()
    builds = [move for move in legal if move.kind == "build"]
    return dice.choice(builds if builds and dice.random() < 0.9 else legal)


def moments(table, seed):
    """One game at each decision, and once more when it is over."""
    kind, seats, options = table
    game, dice = kind(seats, seed=seed, first=seed % seats, **options), random.Random(seed)
    while game.result is None:
        assert len(game.moves) < 20_000, "the game does not end"
        yield game
        game.play(eager_move(game, dice))
    yield game


def played(table, seed):
    *_, game = moments(table, seed)
    return game


def cards_in(position):
    if position["game"] == "skipbo":
        held = (
            pile for seat in position["seats"] for pile in (seat["stock"], seat["hand"], *seat["discards"])
        )
        piles = [position["draw"], position["completed"], *position["build"], *held]
    else:
        piles = [position["ring"], position["centre"], *position["hands"]]
    return [card for pile in piles for card in pile if card is not None]
