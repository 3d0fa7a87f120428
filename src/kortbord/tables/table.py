"""A table as it stands at one moment."""

import copy
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kortbord.tables import keys, refusals
from kortbord.tables.history import Play
from kortbord.tables.room import Room

Phase = Literal["lobby", "playing", "over"]
Status = Literal["unused", "unfinished", "finished"]


class Caller(NamedTuple):
    """The person whose token came with a request."""

    id: int
    seat: int
    name: str
    is_host: bool


@dataclass(slots=True)
class Table:
    """`rev` rises with every change, and `seq` with every change to the game."""

    code: str
    room: Room
    rev: int = 1
    seq: int = 0
    play: Play | None = None

    @property
    def phase(self) -> Phase:
        if self.play is None:
            return "lobby"
        return "playing" if self.play.game.result is None else "over"

    @property
    def status(self) -> Status:
        """What would be lost if the table were thrown away."""
        if self.phase == "playing" or (self.phase == "over" and self.room.match_goes_on()):
            return "unfinished"
        return "finished" if self.room.game_number else "unused"

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot whose turn it is."""
        if self.play is None or self.play.game.result is not None:
            return None
        return self.room.seats[self.play.game.turn].playing_bot

    def draft(self) -> "Table":
        """The next revision, with a room of its own for an action to change."""
        return replace(self, rev=self.rev + 1, room=copy.deepcopy(self.room))

    def find(self, token_digest: str | None) -> Caller | None:
        for seat, person in self.room.people():
            if person.token_digest == token_digest:
                return Caller(person.id, seat, person.name, person.id == self.room.host)
        return None

    def caller(self, token: str | None) -> Caller:
        if token is None:
            raise refusals.no_token()
        if (caller := self.find(keys.digest(token))) is None:
            raise refusals.bad_token()
        return caller

    def in_play(self) -> Play:
        if self.play is None:
            raise refusals.not_started()
        if self.play.game.result is not None:
            raise refusals.game_over()
        return self.play


def require_host(caller: Caller) -> None:
    if not caller.is_host:
        raise refusals.not_host()
