"""What release 7510220 stored for one table, as today's room, players and facts.

Databases, backups, the pocket app and its saved files all come this way. It never guesses who somebody was,
and the same rows always give the same ids.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from kortbord import records
from kortbord.app import decoding, stored
from kortbord.app.checking import DAMAGE
from kortbord.app.host import Fact, StoredPlayer
from kortbord.core import Json, Result
from kortbord.games import GAMES
from kortbord.people.facts import Ending, unclaimed_id
from kortbord.people.player import Device, Player
from kortbord.tables import keys
from kortbord.tables.finished import Finished, MatchStanding, Occupant
from kortbord.tables.notices import Kind

_FORMER_DEFAULTS = {"skipbo": {"stuck": "ends"}, "skittunnan": {"empty_hand": "wins"}}
_LEAVING = ("left", "removed")
_ROOM_FIELDS_GONE = ("games_finished", "games_stopped", "knocks", "revoked", "last_person_id")


class OldGame(NamedTuple):
    number: int
    at: float
    summary: str
    ending: str | None


@dataclass
class Upgraded:
    room: str
    """As it was, if it is damaged."""
    players: list[StoredPlayer] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    """One for each game. What is damaged is kept as it was, and is found to be so when it is read."""


def upgrade(
    code: str, at: float, room: str, games: Sequence[OldGame], *, has_copies: bool = False
) -> Upgraded:
    """`has_copies`: the same table may be stored under another code too, as in the pocket app."""
    old: Json = {}
    with suppress(*DAMAGE):
        old = {**json.loads(room)}
    # Ids travel, and must not give the code away. Schema 1 has no receipt, but tokens' digests will do.
    origin = f"{'' if has_copies and old.get('opened_with') else code} {old.get('opened_with') or room}"
    table = _OldTable(code, origin, old)
    new = Upgraded(room, facts=table.facts(games))
    with suppress(*DAMAGE):
        seated = [one for seat in old["seats"] for one in seat["people"]]
        new.room, new.players = table.room(), [table.player(one, at) for one in seated]
        new.seated = [player.id for player in new.players]
        new.players += [table.player(one, at) for one in table.one_who_left(seated)]
    return new


class _OldTable:
    def __init__(self, code: str, origin: str, room: Json) -> None:
        self._code, self._origin, self._room = code, origin, room
        self._games: dict[int, Finished] = {}

    def _player_id(self, person: int) -> str:
        return keys.id_for(f"{self._origin} {person}", "old player")

    def facts(self, games: Sequence[OldGame]) -> list[Fact]:
        found = []
        last_guessed = max((game.number for game in games if _is_from_schema_1(game)), default=None)
        for game in games:
            id = keys.id_for(f"{self._origin} {game.number} {game.at!r}", "old result")
            try:
                summary = json.loads(game.summary)
                is_sure = not _is_from_schema_1(game) or (
                    game.number == last_guessed and self._proves(summary)
                )
                finished = self._finished(id, summary, is_sure)
            except DAMAGE:
                found.append(Fact(id, "game", game.at, [self._code], game.summary, game.ending))
                continue
            detail = game.ending
            with suppress(*DAMAGE):
                finished, detail = _with_ending(finished, json.loads(game.ending or ""))
            self._games[game.number] = finished
            found.append(stored.fact(id, game.at, finished)._replace(detail=detail))
        return found

    def _proves(self, game: Json) -> bool:
        """Schema 1 noted only the names of its last game, and its migration took people by those names.

        That is right if they are the first who came to the table, and cannot have changed places.
        """
        seats = [one.get("people", []) for one in game["players"]]
        people = sorted(person for seat in seats for person in seat)
        room = self._room
        is_on_the_table = room.get("deal_seq") is not None and room["game_number"] == game["number"]
        sit_so = is_on_the_table and seats == [
            [one["id"] for one in seat["people"]] for seat in room["seats"]
        ]
        return people == list(range(1, len(people) + 1)) and (len(people) == 1 or sit_so)

    def _finished(self, id: str, game: Json, is_sure: bool) -> Finished:
        seats, nobody = [], set()
        for seat, one in enumerate(game["players"]):
            people: list[str] = []
            for person, name in zip(one.get("people", ()), one.get("names", ()), strict=True):
                unclaimed = unclaimed_id(name, self._code)
                if not name or unclaimed in nobody:  # two in one game are two people
                    unclaimed = unclaimed_id(name, f"{self._code} {seat} {len(people)}")
                nobody.add(unclaimed)
                people.append(self._player_id(person) if is_sure else unclaimed)
            seats.append(
                Occupant(tuple(people), tuple(one.get("names", ())), one.get("face"), one.get("bot"))
            )
        return Finished(
            id,
            game["game"],
            tuple(seats),
            _result(game),
            {**_FORMER_DEFAULTS[game["game"]], **game["rules"]},
            self._code,
            game["number"],
            lesson=self._room.get("lesson") is True,
            recorded=game.get("recorded", True),
        )

    def room(self) -> str:
        old = self._room
        settings = {name: value for name, value in old["settings"].items() if name != "pace"}
        new = {name: value for name, value in old.items() if name not in _ROOM_FIELDS_GONE} | {
            "seats": [self._seat(seat) for seat in old["seats"]],
            "settings": settings,
            "host": old["host"] and self._player_id(old["host"]),
            "sheet": [replace(self._in_room(game), match=None) for game in old["sheet"]],
            "finished": old["finished"] and self._in_room(old["finished"]),
            "notices": [notice for notice in old["notices"] if notice["kind"] in get_args(Kind)],
        }
        room = stored.read_room(decoding.encode(new))
        # A game in play has its rules in its deal. A match keeps its way of winning to its end.
        if room.game == "skittunnan" and room.settings.match is not None and room.game_number:
            room.chosen_rules = _FORMER_DEFAULTS[room.game] | room.chosen_rules
        return decoding.encode(room)

    def _in_room(self, game: Json) -> Finished:
        """The room has its own copy, so a match goes on even if that game's row is damaged."""
        lost = keys.id_for(f"{self._origin} {game['number']}", "old result")
        return self._games.get(game["number"]) or self._finished(lost, game, is_sure=False)

    def _seat(self, old: Json) -> Json:
        people = [
            {
                "id": self._player_id(one["id"]),
                "name": one["name"],
                "face": one.get("face"),
                "pace": self._room["settings"]["pace"],
                "invitation_digests": one["invitation_digests"],
                "unseen": game.id if (game := self._games.get(one.get("unseen"))) else None,
            }
            for one in old["people"]
        ]
        kept = {name: value for name, value in old.items() if name != "sealed"}
        return {**kept, "people": people, "left": ["unknown"] if old["sealed"] else []}

    def one_who_left(self, seated: list[Json]) -> Iterator[Json]:
        """A revoked token does not say whose it was. That is plain only where one person has gone."""
        gone = set(range(1, self._room["last_person_id"] + 1)) - {one["id"] for one in seated}
        tokens = [one["device"]["token"] for one in self._room.get("revoked", ()) if one["why"] in _LEAVING]
        seats = [seat for game in self._games.values() for seat in game.seats]
        names = {id: name for seat in seats for id, name in zip(seat.people, seat.names, strict=True)}
        if len(gone) == len(tokens) == 1 and (player := self._player_id(min(gone))) in names:
            yield {"id": min(gone), "name": names[player], "token_digest": tokens[0]}

    def player(self, old: Json, at: float) -> StoredPlayer:
        player, pace = (
            Player(self._player_id(old["id"]), at, old_table=self._code),
            self._room["settings"]["pace"],
        )
        player.describe(at, old["name"], old.get("face"), {} if pace == "instant" else {"pace": pace})
        # A link that nobody has claimed dies, unless the host made it the only way into the seat.
        if token := old["token_digest"] or old.get("link_digest"):
            player.devices.append(Device(token, "token", since=at))
        if spare := old.get("spare_digest"):
            player.devices.append(Device(spare, "paper", since=at))
        return stored.player_row(player, 1, at)


def _is_from_schema_1(game: OldGame) -> bool:
    """Its migration wrote only the fields that it had, and no person's face."""
    with suppress(*DAMAGE):
        return any("people" in one and "face" not in one for one in json.loads(game.summary)["players"])
    return False


def _result(game: Json) -> Result:
    result: Result = decoding.decode(Result, json.dumps(game["result"]), "result")
    return result


def _with_ending(game: Finished, old: Json) -> tuple[Finished, str]:
    """Of the match's sheet, which every ending had a copy of, only the standing is kept."""
    ending = Ending(old["record"], tuple(old.get("stand_in_moves", ())))
    seats, metres, rules = len(game.seats), old["settings"]["metres"], GAMES[game.game].match_rules
    match = None
    if (chosen := old["settings"]["match"]) is not None and old["sheet"]:
        goal, results = rules.goal(seats, chosen), [_result(one) for one in old["sheet"]]
        match = MatchStanding(len(results), goal, *rules.standing(seats, results, goal, metres))
    movers = (
        [event.seat for _, event in records.steps(ending.record) if event] if ending.stand_in_moves else []
    )
    stood_in = [movers[index] for index in ending.stand_in_moves]
    stand_in = any(2 * stood_in.count(seat) > movers.count(seat) for seat in range(seats))
    return replace(game, metres=metres, match=match, stand_in=stand_in), decoding.encode(ending)
