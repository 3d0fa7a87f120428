"""Reading the keys that a saved game adds to a record: who plays, and how their match stands."""

import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from kortbord import bots
from kortbord.core import AnyGame, Result, reading, tr
from kortbord.tables.names import LONGEST_NAME, clean_name
from kortbord.tables.room import Settings


class Player(NamedTuple):
    name: str = ""
    bot: str | None = None


def read_players(record: Mapping[str, Any], seats: int) -> list[Player]:
    """A plain record names nobody, and then people play every seat."""
    names = reading.list_of(record.get("names") or [""] * seats, "names", _read_name, seats)
    levels = reading.list_of(record.get("bots") or [None] * seats, "bots", _read_level, seats)
    return list(map(Player, names, levels))


def _read_name(value: object, place: str) -> str:
    if not isinstance(value, str | None):
        raise reading.expected(place, value, tr("text"))
    # A shared seat's names may be longer together than one name may be.
    return clean_name(unicodedata.normalize("NFC", value or "")[:LONGEST_NAME])


def _read_level(value: object, place: str) -> str | None:
    """An arena's record may name an outside program. It is never run: a built-in bot takes the seat."""
    if value is None:
        return None
    return str(value) if value in bots.NAMES else "normal"


def read_match(record: Mapping[str, Any], game: AnyGame) -> tuple[Settings, list[Result]]:
    """How the match is played, and its earlier games."""
    given = reading.fields(record.get("match") or {}, "match")

    def read_result(value: object, place: str) -> Result:
        result = reading.fields(value, place, "winners", "reason", "scores")
        winners = reading.list_of(result["winners"], f"{place}.winners", read_count)
        scores = reading.list_of(result["scores"], f"{place}.scores", read_count, game.players)
        return Result(tuple(winners), "blocked" if result["reason"] == "blocked" else "out", tuple(scores))

    def read_count(value: object, place: str) -> int:
        return reading.whole_number(value, place, 0, 10_000)

    goal = None if given.get("goal") is None else game.match_rules.goal(game.players, given["goal"])
    settings = Settings(match=goal, metres=reading.flag(given.get("scored", True), "match.scored"))
    return settings, reading.list_of(given.get("earlier", []), "match.earlier", read_result)
