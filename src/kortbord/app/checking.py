"""Telling whole data from damaged, in a backup, a saved file or an earlier release's rows."""

from kortbord import records
from kortbord.app import stored
from kortbord.app.host import Fact
from kortbord.tables.finished import Finished

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What reading damaged data may raise."""


def is_whole(fact: Fact) -> bool:
    """It replays a game."""
    try:
        body = stored.read_fact(fact)
        if isinstance(body, Finished) and body.recorded:
            return records.replay(stored.read_ending(fact).record).result == body.result
    except DAMAGE:
        return False
    return True
