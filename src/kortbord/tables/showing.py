"""What one device is shown of a table: this list, and nothing else."""

from collections.abc import Collection, Set
from dataclasses import asdict
from itertools import takewhile

from kortbord.core import Json
from kortbord.tables.finished import Finished
from kortbord.tables.playing import seat_that_can_undo
from kortbord.tables.room import Room
from kortbord.tables.seating import is_away
from kortbord.tables.table import Caller, Table


def state(table: Table, caller: Caller | None, public: Json, after_seq: int = 0) -> Json:
    """`public` is `public_part` of the same table. The log holds what came after `after_seq`."""
    shown: Json = {"seq": table.seq, "rev": table.rev, "view": None, "legal": [], "result": None, "log": []}
    seats = caller.seats if caller else ()
    has_turn = table.play is not None and table.play.game.turn in seats
    seat = table.play.game.turn if table.play and has_turn else next(iter(seats), None)
    shown["table"] = public
    shown["you"] = caller and {"seat": seat, **_you(table, caller)}
    if table.play is not None:
        game = table.play.game
        shown["view"] = game.view(seat).to_dict()
        if len(seats) > 1:
            shown["views"] = {str(one): game.view(one).to_dict() for one in seats}
        shown["result"] = game.result and game.result.to_dict()
        if has_turn and not table.bot_to_move:
            shown["legal"] = [str(move) for move in game.legal_moves()]
        news = takewhile(lambda line: line.seq > after_seq, reversed(table.play.log))
        shown["log"] = [line.to_dict() for line in news][::-1]
    return shown


def _you(table: Table, caller: Caller) -> Json:
    people = (table.room.person(player) for player in caller.ids)
    return {
        "players": [{"id": person.id, "seat": seat, "unseen": person.unseen} for seat, person in people],
        "host": caller.is_host,
        "undo": seat_that_can_undo(table, caller),
    }


def public_part(table: Table, away: Set[str]) -> Json:
    """The same for everyone, and for as long as the room and who is away stay the same."""
    room = table.room
    return {
        **_outline(table, away),
        "rules": table.rules(),
        "description": room.kind.describe(len(room.seats)),
        "settings": {**asdict(room.settings), "match": room.goal()},
        "pace": room.pace,
        "host": room.host,
        "game_number": room.game_number,
        "first": room.first,
        "next_first": room.next_first,
        "sheet": _sheet(table),
        "finished": room.finished and room.finished.number,
        "result_id": room.finished and room.finished.id,
        "stopped": room.stopped and room.stopped.text.to_dict(),
        "notices": [{**asdict(one), "by": one.by or "", "text": one.text.to_dict()} for one in room.notices],
    }


def summary(table: Table, away: Set[str], players: Collection[str] = ()) -> Json:
    """Enough to know a table in a list. `players` are the asker's own. Its game need not be loaded."""
    room, game = table.room, table.play.game if table.play and table.phase == "playing" else None
    mine = [person for _, person in room.people() if person.id in players]
    return {
        **_outline(table, away),
        "turn": game and game.turn,
        "left": game and game.cards_left(),
        "match": room.standing().totals if room.match_goes_on() else None,
        "last": room.finished and finished_game(room.finished),
        "people": [person.id for person in mine],
        "unseen": any(person.unseen for person in mine),
    }


def _outline(table: Table, away: Set[str]) -> Json:
    room = table.room
    return {
        "code": table.code,
        "game": room.game,
        "phase": table.phase,
        "lesson": room.lesson,
        "by_message": room.by_message is not None,
        "seats": _seats(room, away),
        "chosen_rules": room.chosen_rules,
        "asking": [
            {"id": one.id, "name": one.name, "face": one.face, "teammate": one.teammate}
            for one in room.asking
        ],
    }


def finished_game(game: Finished) -> Json:
    return {
        "id": game.id,
        "code": game.code,
        "number": game.number,
        "game": game.game,
        "rules": game.rules,
        "players": _occupants(game),
        **game.who_played(),
        "result": game.result.to_dict(),
        "metres": game.metres,
        "match": game.match and asdict(game.match),
        "feats": game.feats,
        "replay": game.recorded,
        "stand_in": game.stand_in,
        "real_cards": game.code is None,
    }


def _occupants(game: Finished) -> list[Json]:
    return [occupant.to_dict(seat) for seat, occupant in enumerate(game.seats)]


def _sheet(table: Table) -> Json:
    games = table.room.sheet
    totals, winners = table.room.standing()
    return {
        "games": [
            {**game.result.to_dict(), "names": [one.name(at).to_dict() for at, one in enumerate(game.seats)]}
            for game in games
        ],
        "totals": totals,
        "winners": winners,
        "players": _occupants(games[-1]) if games else None,
        "number": len(games) + (table.phase != "over"),
    }


def _seats(room: Room, away: Set[str]) -> list[Json]:
    return [
        {
            **occupant.to_dict(number),
            "stand_in": seat.stand_in,
            "people": [
                {"id": one.id, "name": one.name, "face": one.face, "away": one.id in away}
                for one in seat.people
            ],
            "away": is_away(seat, away),
        }
        for number, (seat, occupant) in enumerate(zip(room.seats, room.occupants(), strict=True))
    ]
