"""Everything about a table but the cards. These fields are the stored form: a change needs a migration."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from kortbord.core import AnyGame, Json, Result, Text
from kortbord.core.match import Standing
from kortbord.games import GAMES
from kortbord.tables import refusals
from kortbord.tables.names import seat_name

Pace = Literal["slow", "normal", "fast", "instant"]
NoticeKind = Literal["stand_in", "back", "reassigned", "removed", "host", "shared"]
NOTICES_KEPT = 8


@dataclass(slots=True)
class Person:
    id: int
    name: str
    token_digest: str
    invitation_digests: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Seat:
    bot: str | None = None
    stand_in: str | None = None
    people: list[Person] = field(default_factory=list)
    sealed: bool = False
    """The host removed one of its people in this game, which must not become a way to its hand."""

    @property
    def is_free(self) -> bool:
        return not (self.bot or self.people)

    @property
    def playing_bot(self) -> str | None:
        """The level that makes its moves, for good or as a stand-in."""
        return self.bot or self.stand_in

    @property
    def names(self) -> str:
        return " & ".join(person.name for person in self.people if person.name)


@dataclass(slots=True)
class Settings:
    hints: bool = True
    pace: Pace = "instant"
    metres: bool = True
    match: dict[str, Any] | None = None
    """Only what the host chose, so that the default follows the number of seats."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something done to a seat, for everyone to see."""

    id: int
    kind: NoticeKind
    seat: int
    name: str
    by: str


@dataclass(frozen=True, slots=True)
class Finished:
    """Where in the history the last finished game lies, and who played it."""

    first_seq: int
    last_seq: int
    names: list[str]
    bots: list[str | None]


@dataclass(slots=True)
class Room:
    game: str
    seats: list[Seat]
    lesson: bool = False
    chosen_rules: dict[str, Any] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    host: int | None = None
    game_number: int = 0
    first: int = 0
    deal_seq: int | None = None
    """Where the game on the table begins in the history; `None` in the lobby."""
    results: list[Result] = field(default_factory=list)
    finished: Finished | None = None
    notices: list[Notice] = field(default_factory=list)
    last_person_id: int = 0

    @property
    def kind(self) -> type[AnyGame]:
        return GAMES[self.game]

    def rules(self) -> Json:
        return self.kind.resolve_options(len(self.seats), self.chosen_rules)

    def goal(self) -> dict[str, int] | None:
        chosen = self.settings.match
        return None if chosen is None else self.kind.match_rules.goal(len(self.seats), chosen)

    def standing(self) -> Standing:
        return self.kind.match_rules.standing(
            len(self.seats), self.results, self.goal(), self.settings.metres
        )

    def match_goes_on(self) -> bool:
        return self.settings.match is not None and self.standing().winners is None

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise refusals.no_seat()
        return self.seats[number]

    def people(self) -> Iterator[tuple[int, Person]]:
        """Everyone, with their seat."""
        return ((number, person) for number, seat in enumerate(self.seats) for person in seat.people)

    def person(self, person_id: int) -> tuple[int, Person]:
        for number, person in self.people():
            if person.id == person_id:
                return number, person
        raise refusals.no_person()

    def seat_names(self) -> list[Text]:
        return [seat_name(number, seat.names, bool(seat.bot)) for number, seat in enumerate(self.seats)]

    def add_person(self, seat: int, name: str, token_digest: str) -> Person:
        self.last_person_id += 1
        person = Person(self.last_person_id, name, token_digest)
        self.seats[seat].people.append(person)
        return person

    def announce(self, kind: NoticeKind, seat: int, name: str, by: str) -> None:
        number = self.notices[-1].id + 1 if self.notices else 1
        self.notices = [*self.notices, Notice(number, kind, seat, name, by)][-NOTICES_KEPT:]
