"""The score book: some facts, and all that is derived from them. They may come in any order."""

from collections.abc import Collection, Iterator
from operator import itemgetter

from kortbord.people.facts import Balance, Body, Join, Puzzle, Retraction
from kortbord.people.lines import Line
from kortbord.people.totals import Totals

_IN_TIME = itemgetter(0, 1, 2)


class Book:
    def __init__(self) -> None:
        self._games: list[Line] = []
        self._in_order = True
        self._others: dict[str, tuple[float, Body]] = {}
        self._retracted: set[str] = set()
        self._into: dict[str, str] | None = None
        self._totals: dict[str | None, Totals] = {}
        self.written = 0
        """How many of its facts come from no table."""
        self.last_game: dict[str, Line] = {}
        """For each entry that has played. It has the name of one that is no player here."""

    def add_game(self, line: Line) -> None:
        """The usual fact, a game later than all the others, is added to the sums as they stand."""
        self.written += not line.number
        if line.id in self._retracted:
            return
        if self._games and _IN_TIME(line) < _IN_TIME(self._games[-1]):
            self._in_order, self._totals = False, {}
        self._games.append(line)
        for game, totals in self._totals.items():
            if game in (None, line.game):
                totals.add(line)
        for player in (player for people in line.people for player in people):
            self.last_game[player] = max(self.last_game.get(player, line), line, key=_IN_TIME)

    def add(self, fact: str, at: float, body: Body) -> None:
        self.written += 1
        if isinstance(body, Retraction):
            self._retracted.add(body.fact)
            self._others.pop(body.fact, None)
            self._games = [line for line in self._games if line.id != body.fact]
        elif fact not in self._retracted:
            self._others[fact] = at, body
        if not isinstance(body, Puzzle):
            self._into, self._totals = None, {}

    def _facts(self) -> Iterator[tuple[str, Body]]:
        """All but games, oldest first."""
        in_time = sorted(self._others, key=lambda fact: (self._others[fact][0], fact))
        return ((fact, self._others[fact][1]) for fact in in_time)

    def joins(self) -> dict[str, Join]:
        return {fact: body for fact, body in self._facts() if isinstance(body, Join)}

    def person(self, player: str) -> str:
        """The entry that this one has been joined into, or itself."""
        if self._into is None:
            self._into = {}
            for join in self.joins().values():
                if (one := self.person(join.player)) != (other := self.person(join.into)):
                    self._into[one] = other
        while player in self._into:
            player = self._into[player]
        return player

    def entries(self, player: str) -> set[str]:
        """All that are the same person."""
        person = self.person(player)
        return {person, *(entry for entry in self._into or () if self.person(entry) == person)}

    def games(self) -> list[Line]:
        """Oldest first."""
        if not self._in_order:
            self._games.sort(key=_IN_TIME)
            self._in_order = True
        return self._games

    def lines_of(self, people: Collection[str], game: str | None = None) -> Iterator[Line]:
        """The games that all these people sat in, the latest first, and no lessons."""
        wanted = [self.entries(player) for player in people]
        for line in reversed(self.games()):
            if game in (None, line.game) and not line.lesson:
                played = [player for seat in line.people for player in seat]
                if not any(entries.isdisjoint(played) for entries in wanted):
                    yield line

    def totals(self, game: str | None = None) -> Totals:
        if game not in self._totals:
            totals = Totals(self.person)
            for _, balance in self._facts():
                if isinstance(balance, Balance):
                    for tally in (one for one in balance.tallies if game in (None, one.game)):
                        totals.open_with(balance.player, tally)
            for line in self.games():
                if game in (None, line.game):
                    totals.add(line)
            self._totals[game] = totals
        return self._totals[game]

    def puzzles(self, player: str) -> dict[str, dict[str, str]]:
        """By date and level. The first outcome stands: a solution that was shown cannot be solved."""
        entries = self.entries(player)
        days: dict[str, dict[str, str]] = {}
        for _, puzzle in self._facts():
            if isinstance(puzzle, Puzzle) and puzzle.player in entries:
                days.setdefault(puzzle.date, {}).setdefault(puzzle.level, puzzle.outcome)
        return days
