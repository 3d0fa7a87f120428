"""A game with its players: what the terminal plays, saves and replays."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from kortbord import bots, records
from kortbord.core import AnyGame, Event, Json, Language, Refusal, Result, Text, reading
from kortbord.core.match import Standing
from kortbord.tables.names import LONGEST_NAME, clean_name, seat_name
from kortbord.terminal.drawing import NAME_WIDTH, Line, fitted
from kortbord.terminal.presenter import Scene

_YOU = Text("You", "Du")


class Player(NamedTuple):
    name: str = ""
    bot: str | None = None


class Match(NamedTuple):
    """With no `goal`, a single game."""

    goal: dict[str, int] | None = None
    scored: bool = True
    earlier: tuple[Result, ...] = ()


@dataclass(frozen=True)
class Sitting:
    """Never changed: a move makes the next one, so Ctrl-C cannot catch a game half-way through a move."""

    game: AnyGame
    players: Sequence[Player]
    match: Match = Match()  # noqa: RUF009  (a tuple)
    events: tuple[Event, ...] = ()
    previous: AnyGame | None = None

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        steps = list(records.steps(record))
        game = steps[-1][0]
        events = tuple(event for _, event in steps if event)
        return cls(game, _read_players(record, game.players), _read_match(record, game), events)

    def record(self) -> Json:
        return {
            **self.game.record(),
            "names": [player.name for player in self.players],
            "bots": [player.bot for player in self.players],
            "match": {**self.match._asdict(), "earlier": [result.to_dict() for result in self.match.earlier]},
            "finished": self.game.result is not None,
        }

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    def names(self) -> list[Text]:
        alone = self.people if len(self.people) == 1 else []
        return [
            _YOU if seat in alone and not name else seat_name(seat, _shortened(name), bot is not None)
            for seat, (name, bot) in enumerate(self.players)
        ]

    def scene(self, seat: int | None, language: Language, open_hands: bool = False) -> Scene[Any]:
        game = self.game
        return Scene(
            game.view(seat),
            (self.previous or game).view(seat),
            game.legal_moves() if seat == game.turn else (),
            [name.say(language) for name in self.names()],
            language,
            [game.view(other) for other in range(game.players)] if open_hands else (),
        )

    def turns(self) -> list[list[Event]]:
        turns: list[list[Event]] = []
        for event in self.events:
            if not turns or turns[-1][-1].ends_turn:
                turns.append([])
            turns[-1].append(event)
        return turns

    def after(self, move: str) -> Self:
        game = self.game.copy()
        return replace(self, game=game, events=(*self.events, game.narrate(move)), previous=self.game)

    def undone(self) -> Self:
        """Without the last move, if the seat to move made it and it showed nothing new."""
        if not self.events or self.events[-1].seat != self.game.turn:
            raise Refusal(
                "nothing_to_undo",
                "You have made no move in this turn, so there is nothing to undo.",
                "Du har ikke gjort noe trekk i denne turen, så det er ingenting å angre.",
            )
        if self.events[-1].revealed:
            raise Refusal(
                "card_seen",
                "That move turned up a new card, so it cannot be undone.",
                "Det trekket viste et nytt kort, så det kan ikke angres.",
            )
        record = self.game.record()
        game = records.replay({**record, "moves": record["moves"][:-1]})
        game.shuffler = self.game.shuffler.copy()
        return replace(self, game=game, events=self.events[:-1], previous=None)

    def results(self) -> tuple[Result, ...]:
        return (*self.match.earlier, self.game.result) if self.game.result else self.match.earlier

    def standing(self) -> Standing:
        game, match = self.game, self.match
        return game.match_rules.standing(game.players, self.results(), match.goal, match.scored)

    def next_game(self, seed: int | None) -> "Sitting | None":
        """The next deal of a match that is not decided yet."""
        if self.match.goal is None or self.standing().winners is not None:
            return None
        options = {**self.game.options, "first": (self.game.options["first"] + 1) % self.game.players}
        game = type(self.game)(seed=seed, **options)
        return Sitting(game, self.players, self.match._replace(earlier=self.results()))


def _shortened(name: str) -> str:
    return fitted(Line(name), NAME_WIDTH).plain.rstrip()


def _read_players(record: Mapping[str, Any], seats: int) -> list[Player]:
    """A plain record names nobody, and then people play every seat."""
    names = reading.list_of(record.get("names") or [""] * seats, "names", _read_name, seats)
    levels = reading.list_of(record.get("bots") or [None] * seats, "bots", _read_level, seats)
    return list(map(Player, names, levels))


def _read_name(value: object, place: str) -> str:
    if not isinstance(value, str | None):
        raise reading.expected(place, value, "text", "tekst")
    # A shared seat's names may be longer together than one name may be.
    return clean_name(unicodedata.normalize("NFC", value or "")[:LONGEST_NAME])


def _read_level(value: object, place: str) -> str | None:
    """An arena's record may name an outside program. It is never run: a built-in bot takes the seat."""
    if value is None:
        return None
    return str(value) if value in bots.LEVELS else "normal"


def _read_match(record: Mapping[str, Any], game: AnyGame) -> Match:
    given = reading.fields(record.get("match") or {}, "match")

    def read_result(value: object, place: str) -> Result:
        result = reading.fields(value, place, "winners", "reason", "scores")
        winners = reading.list_of(result["winners"], f"{place}.winners", read_count)
        scores = reading.list_of(result["scores"], f"{place}.scores", read_count, game.players)
        return Result(tuple(winners), "blocked" if result["reason"] == "blocked" else "out", tuple(scores))

    def read_count(value: object, place: str) -> int:
        return reading.whole_number(value, place, 0, 10_000)

    return Match(
        None if given.get("goal") is None else game.match_rules.goal(game.players, given["goal"]),
        reading.flag(given.get("scored", True), "match.scored"),
        tuple(reading.list_of(given.get("earlier", []), "match.earlier", read_result)),
    )
