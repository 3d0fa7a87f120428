"""Whether a stored fact is whole, for a backup or a saved file. It costs a replay of the game."""

from kortbord import records
from kortbord.app import stored
from kortbord.app.host import Fact
from kortbord.tables.finished import Finished


def check_fact(fact: Fact) -> None:
    """Raises `Damaged`."""
    body = stored.read_fact(fact)
    if isinstance(body, Finished) and body.recorded:
        with stored.damage_of(fact.id):
            if records.replay(stored.read_ending(fact).record).result != body.result:
                raise LookupError("the record is not the game's")
