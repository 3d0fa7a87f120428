"""A table as it stands at one moment."""

import copy
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kortbord.core import Json
from kortbord.tables import keys, refusals
from kortbord.tables.history import Play
from kortbord.tables.room import Phase, Room

Status = Literal["unused", "unfinished", "finished"]
RECEIPTS_KEPT = 64
_ENTRY_RECEIPTS_KEPT = 4_000  # more than two games' moves


class Caller(NamedTuple):
    """A device's players at one table. Notices name the host if that is one of them, and else the first."""

    id: str
    seat: int
    name: str
    is_host: bool
    ids: tuple[str, ...]
    seats: tuple[int, ...]


@dataclass(slots=True)
class Table:
    """`rev` rises with every change, and `seq` with every change to the game."""

    code: str
    room: Room
    rev: int = 1
    seq: int = 0
    play: Play | None = None
    receipts: str = ""
    """Those of the latest deals, moves and undos. As one text they take a fifth of the memory."""

    @property
    def phase(self) -> Phase:
        return self.room.phase

    @property
    def status(self) -> Status:
        """What would be lost if the table were thrown away."""
        if self.phase == "playing" or self.room.match_goes_on():
            return "unfinished"
        return "finished" if self.room.game_number else "unused"

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot whose turn it is."""
        if self.play is None or self.play.game.result is not None:
            return None
        return self.room.seats[self.play.game.turn].playing_bot

    def rules(self) -> Json:
        """Those of the game on the table, which an earlier release may have dealt, or else of the next."""
        if self.play is None:
            return self.room.rules()
        return {name: one for name, one in self.play.game.options.items() if name not in ("players", "first")}

    def draft(self) -> "Table":
        """The next revision, with a room of its own for an action to change."""
        return replace(self, rev=self.rev + 1, room=copy.deepcopy(self.room))

    def once(self, key: str | None, action: Callable[["Table"], "Table"]) -> "Table":
        """What `action` makes of the table, unless a request with this key has been done already."""
        if key is None:
            return action(self)
        receipt = keys.receipt(key)
        if receipt in self.room.receipts or receipt in self.receipts:
            return self
        after = action(self)
        after = self.draft() if after is self else after
        if after.room is not self.room:
            after.room.receipts = [*after.room.receipts, receipt][-RECEIPTS_KEPT:]
        if after.play and after.seq != self.seq:
            after.play = after.play.with_receipt(receipt)
            after.add_receipts([receipt])
        return after

    def add_receipts(self, receipts: Collection[str]) -> None:
        self.receipts = " ".join([self.receipts, *receipts])[
            -_ENTRY_RECEIPTS_KEPT * (keys.RECEIPT_LENGTH + 1) :
        ]

    def find(self, players: Collection[str]) -> Caller | None:
        seated = [(seat, person) for seat, person in self.room.people() if person.id in players]
        if not seated:
            return None
        seat, person = next((one for one in seated if one[1].id == self.room.host), seated[0])
        ids, seats = tuple(one.id for _, one in seated), tuple(dict.fromkeys(at for at, _ in seated))
        return Caller(person.id, seat, person.name, person.id == self.room.host, ids, seats)

    def caller(self, players: Collection[str]) -> Caller:
        if caller := self.find(players):
            return caller
        raise refusals.was_removed() if set(players) & set(self.room.removed) else refusals.bad_token()

    def in_play(self) -> Play:
        if self.play is None:
            raise refusals.not_started()
        if self.play.game.result is not None:
            raise refusals.game_over()
        return self.play


def require_host(caller: Caller) -> None:
    if not caller.is_host:
        raise refusals.not_host()
