"""The kinds of fact. These fields are the stored form. A game's is `tables.finished.Finished`."""

from dataclasses import dataclass
from typing import Literal

from kortbord.core import Json
from kortbord.tables import keys
from kortbord.tables.finished import Finished
from kortbord.tables.names import as_read


@dataclass(frozen=True, slots=True)
class Ending:
    """The detail of a game's fact."""

    record: Json
    stand_in_moves: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Puzzle:
    player: str
    date: str
    level: str
    outcome: Literal["solved", "shown"]


@dataclass(slots=True)
class Tally:
    """One player's games against bots of one level. `streak` is the latest wins in a row."""

    game: str
    level: str
    played: int = 0
    won: int = 0
    streak: int = 0


@dataclass(frozen=True, slots=True)
class Balance:
    """What an earlier release had counted, and no stored game explains."""

    player: str
    tallies: tuple[Tally, ...]


@dataclass(frozen=True, slots=True)
class Join:
    """These two entries are one person, who goes by the name of `into`."""

    player: str
    into: str


@dataclass(frozen=True, slots=True)
class Retraction:
    """That fact was a mistake."""

    fact: str


Body = Finished | Puzzle | Balance | Join | Retraction
KINDS: dict[str, type[Body]] = {
    "game": Finished,
    "puzzle": Puzzle,
    "balance": Balance,
    "join": Join,
    "retraction": Retraction,
}


def about(body: Body) -> list[str]:
    """What a fact is found by. A retraction must be given those of the fact that it retracts."""
    match body:
        case Finished():
            people = {player for seat in body.seats for player in seat.people}
            return sorted(people | {body.code} if body.code else people)
        case Join():
            return [body.player, body.into]
        case Puzzle() | Balance():
            return [body.player]
    return []


def unclaimed_id(name: str, where: str) -> str:
    """Stands for a name that belongs to no player, at one table or in one book, until a `Join` says who."""
    return "name-" + keys.id_for(f"{where} {as_read(name)}", "name")
