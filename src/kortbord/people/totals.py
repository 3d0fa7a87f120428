"""What games add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from kortbord.core import Json
from kortbord.people.facts import Tally
from kortbord.people.lines import Line
from kortbord.tables.names import BOT_NAMES


@dataclass(slots=True)
class Record:
    """One person's."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    against_bots: dict[tuple[str, str], Tally] = field(default_factory=dict)
    stickers: dict[str, str] = field(default_factory=dict)
    """Animals that were beaten, and feats, each with the game that first earned it."""

    def tally(self, game: str, level: str) -> Tally:
        return self.against_bots.setdefault((game, level), Tally(game, level))

    def add(self, line: Line, seat: int) -> None:
        won = seat in line.winners
        _count(self, won)
        self.best_streak = max(self.best_streak, self.streak)
        levels = {line.bots[other] for other in line.opponents(seat)}
        for level in () if None in levels else sorted(filter(None, levels)):
            _count(self.tally(line.game, level), won)
            if won and level in BOT_NAMES:
                self.stickers.setdefault(level, line.id)
        for feat in line.feats[seat]:
            self.stickers.setdefault(feat, line.id)

    def to_dict(self) -> Json:
        return {
            "played": self.played,
            "won": self.won,
            "streak": self.streak,
            "best_streak": self.best_streak,
            "against_bots": [asdict(tally) for tally in self.against_bots.values()],
        }


def _count(tally: Record | Tally, won: bool) -> None:
    tally.played += 1
    tally.won += won
    tally.streak = tally.streak + 1 if won else 0


class Highest(NamedTuple):
    score: int
    who: str
    game: str


class Totals:
    """Of the games that it is given, oldest first. `person` says who an entry is."""

    def __init__(self, person: Callable[[str], str]) -> None:
        self._person = person
        self.played = 0
        self.records: defaultdict[str, Record] = defaultdict(Record)
        self.beaten: Counter[tuple[str, str]] = Counter()
        self.highest: dict[bool, Highest] = {}
        """By whether they won: a winner's score is points, and a loser's is metres down the barrel."""

    def open_with(self, player: str, old: Tally) -> None:
        tally = self.records[self._person(player)].tally(old.game, old.level)
        tally.played += old.played
        tally.won += old.won
        tally.streak = max(tally.streak, old.streak)

    def add(self, line: Line) -> None:
        self.played += not line.lesson
        if not line.counts:
            return
        seats = {self._person(player): seat for seat, people in enumerate(line.people) for player in people}
        for who, seat in seats.items():
            self.records[who].add(line, seat)
            won, score = seat in line.winners, line.scores[seat]
            if score > (self.highest[won].score if won in self.highest else 0):
                self.highest[won] = Highest(score, who, line.id)
            for other, place in seats.items() if won else ():
                self.beaten[who, other] += place not in line.winners
