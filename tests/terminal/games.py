"""Games to sit down at."""

from collections import Counter

from kortbord import bots, records, skipbo, skittunnan
from kortbord.terminal.sitting import Player, Sitting

ALONE = [Player(), Player(bot="easy")]


def sittings(game, players, level="normal"):
    """The sitting before every move of a game between bots, and at its end."""
    sitting, bot = Sitting(game, players), bots.create(level, 1)
    yield sitting
    while (game := sitting.game).result is None:
        sitting = sitting.after(bot.choose(game.view(game.turn).to_dict(), game.legal_moves()))
        yield sitting


def write(path, sitting):
    path.write_text(records.dumps(sitting.record()), encoding="utf-8")
    return path


def _stacked_skipbo():
    mine, my_stock, their_stock = [0, 1, 2, 7, 11], [8, 5, 3], [10, 12, 11]
    drawn_next = [10, 10, 11, 12, 12, 6, 9, 9, 12]
    rest = Counter(skipbo.cards.DECK) - Counter(mine + my_stock + their_stock + drawn_next)
    seats = [(my_stock, mine), (their_stock, [])]
    return {
        "draw": [*rest.elements(), *reversed(drawn_next)],
        "completed": [],
        "build": [[]] * 4,
        "seats": [{"stock": stock, "hand": hand, "discards": [[]] * 4} for stock, hand in seats],
    }


def _stacked_skittunnan():
    ring, theirs = {1: "4S", 8: "9H", 15: "JC", 22: "6D", 37: "QH"}, ["2C", "7C"]
    under = [card for card in skittunnan.cards.DECK if card not in (*ring.values(), *theirs, "5H")]
    return {
        "ring": [ring.get(place) for place in range(1, 52)],
        "centre": [*under, "5H"],
        "hands": [[], theirs],
    }


def stacked(kind, players=ALONE):
    cards = {"skipbo": _stacked_skipbo, "skittunnan": _stacked_skittunnan}[kind.name]()
    return Sitting(kind.from_position({"game": kind.name, "turn": 0, **cards}), players)
