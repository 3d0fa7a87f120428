"""Games to sit down at."""

from kortbord import bots, records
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


def lesson(kind, players=ALONE):
    """In Skip-Bo: the hand W 1 2 7 11, and the stock 3, 5, 8 from the top."""
    return Sitting(kind.from_position(kind.lesson()), players)
