"""A finished game, and who played it. These fields are the stored form: a change needs a migration."""

from dataclasses import dataclass
from typing import Any

from kortbord.core import Json, Result, Text, join
from kortbord.tables import names


@dataclass(frozen=True, slots=True)
class Occupant:
    """Who is in a seat at one moment: players, by id and name, or a bot."""

    people: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    face: str | None = None
    bot: str | None = None
    namesake: int = 1
    """The second hare at a table is "Hare 2"."""

    def name(self, seat: int) -> Text:
        if not (self.bot and self.face):
            return names.team_name(seat, self.names)
        animal = names.BOT_NAMES[self.face]
        return join([animal, str(self.namesake)]) if self.namesake > 1 else animal

    def to_dict(self, seat: int) -> Json:
        name = self.name(seat)
        shown = {"face": self.face, "bot": self.bot, "people": list(self.people)}
        return {"name": name.to_dict(), "initial": names.initial(name).to_dict(), **shown}


@dataclass(frozen=True, slots=True)
class MatchStanding:
    """A match after its game number `number`. `winners` is `None` until it is decided."""

    number: int
    goal: dict[str, int]
    totals: list[int]
    winners: list[int] | None


@dataclass(frozen=True, slots=True)
class Finished:
    """Nothing that happens later changes it."""

    id: str
    game: str
    seats: tuple[Occupant, ...]
    result: Result
    rules: dict[str, Any]
    code: str | None = None
    """The table; `None` for a game with real cards."""
    number: int = 0
    metres: bool = True
    match: MatchStanding | None = None
    lesson: bool = False
    stand_in: bool = False
    """A bot made most of somebody's moves, so the game is in nobody's record."""
    feats: tuple[tuple[str, ...], ...] = ()
    """For each seat. Only the copy in the score book has them."""
    recorded: bool = True
    """Its moves are known."""

    def who_played(self) -> Json:
        """As a record has it: a bot's seat, and one whose people gave no name, have the name ""."""
        return {
            "names": [one.name(seat).en if any(one.names) else "" for seat, one in enumerate(self.seats)],
            "bots": [one.bot for one in self.seats],
            "faces": [one.face for one in self.seats],
        }
