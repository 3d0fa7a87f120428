"""A game whose turns are sent by message. Each phone has its own table, and takes in the others' copies."""

from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Literal

from kortbord import records
from kortbord.core import AnyGame, Json
from kortbord.tables import playing
from kortbord.tables.room import ByMessage, Seat
from kortbord.tables.table import Table

News = Literal["new", "known", "older", "played_twice", "replaced"]
"""What a copy was to this phone. The last two differ from its own: which stays, or gives way."""


@dataclass(frozen=True)
class Copy:
    """The game as one phone has it. `record` begins after the first `skipped` moves."""

    id: str
    seats: list[Seat]
    record: Json
    skipped: int = 0

    @property
    def end(self) -> int:
        return self.skipped + len(self.record["moves"])

    def game_at(self, move: int) -> AnyGame:
        return next(islice(records.steps(self.record), move - self.skipped, None))[0]

    def turns(self) -> list[tuple[int, int]]:
        """The seat and the first move of each."""
        seats = [event.seat for _, event in records.steps(self.record) if event]
        runs = groupby(enumerate(seats, self.skipped), key=lambda move: move[1])
        return [(seat, next(moves)[0]) for seat, moves in runs]

    def cut_at(self, move: int) -> "Copy":
        """With the position in place of the moves before that one."""
        game = self.game_at(move)
        start = game.from_position(game.position()).record()
        record = start | {"options": game.options | start["options"], **self._after(move, game)}
        return replace(self, record=record, skipped=move)

    def followed_by(self, later: "Copy") -> "Copy":
        more = later._after(self.end, later.game_at(self.end))
        record = self.record | {name: self.record[name] + part for name, part in more.items()}
        return replace(later, record=record, skipped=self.skipped)

    def _after(self, move: int, game: AnyGame) -> Json:
        shuffles = self.record["shuffles"][len(game.shuffler.outcomes) :]
        return {"moves": self.record["moves"][move - self.skipped :], "shuffles": shuffles}


def copy_of(table: Table) -> Copy | None:
    if table.play is None or (sent := table.room.by_message) is None:
        return None
    return Copy(sent.id, table.room.seats, table.play.game.record(), sent.skipped)


def take_in(table: Table, theirs: Copy) -> tuple[Table, News]:
    """The longest history is kept. Of a turn that was played twice, the one that was answered counts."""
    ours = copy_of(table)
    has_been_left = ours is not None and _people(ours) != _people(theirs)
    if ours is None or (has_been_left and table.phase == "playing"):  # then a bot may have moved for them
        return _with(table, theirs), "new"
    if has_been_left:
        table = _with(table, replace(ours, seats=theirs.seats))
    common, known_from = min(ours.end, theirs.end), max(ours.skipped, theirs.skipped)
    if common < known_from:
        return (table, "older") if theirs.end < ours.end else (_with(table, theirs), "new")
    if ours.game_at(common).position() == theirs.game_at(common).position():
        if theirs.end > ours.end:
            return _with(table, ours.followed_by(theirs)), "new"
        return table, "known" if theirs.end == ours.end else "older"

    def turns_by_people(copy: Copy) -> int:
        return sum(first >= known_from and not copy.seats[seat].bot for seat, first in copy.turns())

    if turns_by_people(theirs) > turns_by_people(ours):
        return _with(table, theirs), "replaced"
    return table, "played_twice"


def _people(copy: Copy) -> list[list[str]]:
    return [[person.id for person in seat.people] for seat in copy.seats]


def _with(table: Table, copy: Copy) -> Table:
    after = table.draft()
    after.room.seats, after.room.by_message = copy.seats, ByMessage(copy.id, copy.skipped)
    return playing.go_on_from(after, records.replay(copy.record))
