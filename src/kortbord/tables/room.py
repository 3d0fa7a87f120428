"""Everything about a table but the cards. These fields are the stored form: a change needs a migration."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from kortbord.core import AnyGame, Json
from kortbord.core.match import Standing
from kortbord.games import GAMES
from kortbord.tables import names, refusals
from kortbord.tables.finished import Finished, Occupant
from kortbord.tables.notices import Kind, Notice

Pace = Literal["slow", "normal", "fast", "instant"]
Phase = Literal["lobby", "playing", "over"]
PACES: tuple[Pace, ...] = get_args(Pace)
NOTICES_KEPT = 8


@dataclass(slots=True)
class Person:
    """A player as one table knows them: by their id, and a copy of what the table shows and heeds."""

    id: str
    name: str = ""
    face: str | None = None
    pace: Pace = "instant"
    invitation_digests: list[str] = field(default_factory=list)
    teammate: str | None = None
    """While they ask to join: the player whose seat they want to share."""
    unseen: str | None = None
    """The id of the last game that they played here, until they have seen how it ended."""


@dataclass(slots=True)
class Seat:
    bot: str | None = None
    stand_in: str | None = None
    people: list[Person] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    """The players who have left it during this game. Their hand goes to nobody else."""
    was_free: bool = False
    """Its bot only filled it for the deal, so it is free again if that game is stopped."""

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
    metres: bool = True
    match: dict[str, Any] | None = None
    """Only what the host chose, so that the default follows the number of seats."""
    ask_first: bool = False
    """Nobody sits down unless the host lets them in."""
    open_hands: bool = False
    """A device that is passed round does not cover its hands between turns."""


@dataclass(frozen=True, slots=True)
class ByMessage:
    """Which game of turns by message this is, and how many of its first moves this phone does not know."""

    id: str
    skipped: int


@dataclass(slots=True)
class Room:
    game: str
    seats: list[Seat]
    lesson: bool = False
    by_message: ByMessage | None = None
    chosen_rules: dict[str, Any] = field(default_factory=dict)
    """As the host chose them, also where they do not suit the present number of seats."""
    other_rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The rules that were chosen for the other games played here."""
    settings: Settings = field(default_factory=Settings)
    host: str | None = None
    game_number: int = 0
    first: int = 0
    chosen_first: int | None = None
    """The seat that the host wants to start the next deal."""
    deal_seq: int | None = None
    """Where the game on the table begins in the history; `None` in the lobby."""
    sheet: list[Finished] = field(default_factory=list)
    """The match so far, or outside a match the game that has just ended."""
    finished: Finished | None = None
    stopped: Notice | None = None
    """That a game was stopped early, until one is played to its end."""
    notices: list[Notice] = field(default_factory=list)
    asking: list[Person] = field(default_factory=list)
    """Those who wait to be let in."""
    removed: list[str] = field(default_factory=list)
    """The players whom the host has removed, and who must ask before they sit down again."""
    receipts: list[str] = field(default_factory=list)
    """For the latest requests, so that one that comes again is not done again."""
    opened_with: str | None = None
    """The receipt for the request that opened the table."""

    @property
    def kind(self) -> type[AnyGame]:
        return GAMES[self.game]

    @property
    def phase(self) -> Phase:
        if self.deal_seq is None:
            return "lobby"
        return "over" if self.just_finished else "playing"

    @property
    def just_finished(self) -> bool:
        """The last game that was dealt was played to its end."""
        return self.finished is not None and self.finished.number == self.game_number

    @property
    def next_first(self) -> int:
        """The deal moves on only after a finished game, so stopping one does not change who starts."""
        first = self.first + self.just_finished if self.chosen_first is None else self.chosen_first
        return first % len(self.seats)

    @property
    def pace(self) -> Pace:
        """Bots move as slowly as the slowest person wants."""
        return min((person.pace for _, person in self.people()), key=PACES.index, default="instant")

    def rules(self) -> Json:
        """What is dealt."""
        seats = len(self.seats)
        return self.kind.resolve_options(seats, self.kind.fit_options(seats, self.chosen_rules))

    def goal(self) -> dict[str, int] | None:
        chosen = self.settings.match
        return None if chosen is None else self.kind.match_rules.goal(len(self.seats), chosen)

    def standing(self) -> Standing:
        results = [game.result for game in self.sheet]
        return self.kind.match_rules.standing(len(self.seats), results, self.goal(), self.settings.metres)

    def match_goes_on(self) -> bool:
        """A match has begun, and nobody has won it."""
        return bool(self.sheet) and self.settings.match is not None and self.standing().winners is None

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise refusals.no_seat()
        return self.seats[number]

    def people(self) -> Iterator[tuple[int, Person]]:
        """Everyone, with their seat."""
        return ((number, person) for number, seat in enumerate(self.seats) for person in seat.people)

    def person(self, player: str) -> tuple[int, Person]:
        for number, person in self.people():
            if person.id == player:
                return number, person
        raise refusals.no_person()

    def occupants(self) -> tuple[Occupant, ...]:
        people = (person.name for _, person in self.people())
        animals = names.animals([seat.bot for seat in self.seats], people)
        return tuple(
            Occupant(face=face, bot=seat.bot, namesake=namesake)
            if seat.bot
            else Occupant(
                tuple(person.id for person in seat.people),
                tuple(person.name for person in seat.people),
                next((person.face for person in seat.people if person.face), None),
            )
            for seat, (face, namesake) in zip(self.seats, animals, strict=True)
        )

    def free_name(self, name: str, player: str) -> str:
        return names.unique_name(name, (person.name for _, person in self.people() if person.id != player))

    def announce(self, kind: Kind, seat: int, name: str, by: str | None = "", player: str = "") -> Notice:
        notice = Notice(self.notices[-1].id + 1 if self.notices else 1, kind, seat, name, by, player)
        self.notices = [*self.notices, notice][-NOTICES_KEPT:]
        return notice
