"""The last round of a game, for somebody who wants to see it again."""

from itertools import islice

from kortbord import records
from kortbord.core import Json
from kortbord.tables.history import LOG_LENGTH, Play


def last_round(play: Play, seat: int | None) -> list[Json]:
    """What `seat` saw before and after each move that the others have made since its last turn.

    A spectator is shown the round of the seat to move, with no hand.
    """
    own = bytes([play.game.turn if seat is None else seat])
    end = len(play.movers.rstrip(own))
    start = max(play.movers.rfind(own, 0, end) + 1, end - LOG_LENGTH)
    steps = islice(records.steps(play.game.record()), start, end + 1)
    return [
        {"event": event.to_dict() if event and index else None, "view": game.view(seat).to_dict()}
        for index, (game, event) in enumerate(steps)
    ]
