"""What one person is shown of a table: this list, and nothing else."""

from collections.abc import Set
from itertools import takewhile

from kortbord.core import Json
from kortbord.tables.playing import can_undo
from kortbord.tables.room import Room
from kortbord.tables.seating import is_away
from kortbord.tables.table import Caller, Table


def state(table: Table, caller: Caller | None, public: Json, after_seq: int = 0) -> Json:
    """`public` is `public_part` of the same table. The log holds what came after `after_seq`."""
    shown: Json = {"seq": table.seq, "rev": table.rev, "view": None, "legal": [], "result": None, "log": []}
    shown["table"] = public
    shown["you"] = caller and {
        "id": caller.id,
        "seat": caller.seat,
        "host": caller.is_host,
        "can_undo": can_undo(table, caller),
    }
    if table.play is not None:
        game = table.play.game
        shown["view"] = game.view(caller.seat if caller else None).to_dict()
        shown["result"] = game.result and game.result.to_dict()
        if caller and caller.seat == game.turn and not table.bot_to_move:
            shown["legal"] = [str(move) for move in game.legal_moves()]
        news = takewhile(lambda line: line.seq > after_seq, reversed(table.play.log))
        shown["log"] = [line.to_dict() for line in news][::-1]
    return shown


def public_part(table: Table, away: Set[int]) -> Json:
    """The same for everyone, and for as long as the room and who is away stay the same."""
    room, settings = table.room, table.room.settings
    totals, winners = room.standing()
    return {
        "code": table.code,
        "game": room.game,
        "phase": table.phase,
        "lesson": room.lesson,
        "rules": room.rules(),
        "chosen_rules": room.chosen_rules,
        "settings": {
            "hints": settings.hints,
            "pace": settings.pace,
            "metres": settings.metres,
            "match": room.goal(),
        },
        "seats": _seats(room, away),
        "host": room.host,
        "game_number": room.game_number,
        "first": room.first,
        "sheet": {"games": [game.to_dict() for game in room.results], "totals": totals, "winners": winners},
        "notices": [
            {"id": notice.id, "kind": notice.kind, "seat": notice.seat, "name": notice.name, "by": notice.by}
            for notice in room.notices
        ],
    }


def _seats(room: Room, away: Set[int]) -> list[Json]:
    return [
        {
            "name": name.to_dict(),
            "bot": seat.bot,
            "stand_in": seat.stand_in,
            "people": [{"id": one.id, "name": one.name, "away": one.id in away} for one in seat.people],
            "away": is_away(seat, away),
        }
        for seat, name in zip(room.seats, room.seat_names(), strict=True)
    ]
