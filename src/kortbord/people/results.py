"""What can be shown of a game in the score book."""

from collections.abc import Collection

from kortbord import records
from kortbord.core import Json
from kortbord.people.facts import Ending
from kortbord.tables import history, showing
from kortbord.tables.finished import Finished
from kortbord.tables.room import Person, Room, Seat, Settings
from kortbord.tables.table import Table


def record(game: Finished, ending: Ending) -> Json:
    return {
        **ending.record,
        **game.who_played(),
        "number": game.number,
        "stand_in_moves": list(ending.stand_in_moves),
    }


def state_at_end(game: Finished, ending: Ending, players: Collection[str]) -> Json:
    """The table as a device with those players was shown it when the game ended."""
    seats = [
        Seat(one.bot, people=[Person(*who, one.face) for who in zip(one.people, one.names, strict=True)])
        for one in game.seats
    ]
    settings = Settings(metres=game.metres, match=game.match.goal if game.match else None)
    room = Room(game.game, seats, game.lesson, chosen_rules=game.rules, settings=settings, sheet=[game])
    room.game_number, room.deal_seq, room.finished = game.number, 0, game
    play = history.dealt(records.replay(ending.record), len(ending.record["moves"]))
    room.first = play.movers[0]
    then = Table(game.code or "", room, 0, play.last.seq, play)
    public = showing.public_part(then, set())
    if match := game.match:
        public["sheet"] |= {"number": match.number, "totals": match.totals, "winners": match.winners}
    return showing.state(then, then.find(players), public)
