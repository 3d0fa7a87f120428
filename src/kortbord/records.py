"""Reading, writing and replaying game records."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kortbord.core import AnyGame, BadValue, Event, IllegalMove, Json, Refusal, Text, quoted, reading, tr
from kortbord.core.game import RECORD_VERSION
from kortbord.games import find_game


class BadRecord(BadValue):
    """`text` is plain words for a player. `str()` adds the `detail`, which tells a programmer where."""

    def __init__(self, code: str, text: Text, detail: str, place: str = "record") -> None:
        super().__init__(place, text)
        self.code, self.text, self.detail = code, text, detail
        self.args = (f"{text.en} ({detail})",)


@contextlib.contextmanager
def in_plain_words(text: Text | None = None) -> Iterator[None]:
    """Turns any refusal of a record's contents into a `BadRecord`, by default that it is damaged."""
    try:
        yield
    except BadRecord:
        raise
    except Refusal as error:
        damaged = tr("This saved game is damaged and cannot be opened.")
        raise BadRecord(error.code, text or damaged, str(error), getattr(error, "place", "record")) from error


def _not_a_record() -> Text:
    return tr("This file is not a saved Kortbord game.")


def replay(record: Mapping[str, Any]) -> AnyGame:
    """The recorded game, played again and checked move by move. It can be played on if it is unfinished."""
    *_, (game, _event) = steps(record)
    return game


def steps(record: Mapping[str, Any]) -> Iterator[tuple[AnyGame, Event | None]]:
    """Yields the game at its start and after each move, with that move. It is the same object every time."""
    with in_plain_words():
        game = _start(record)
        moves = reading.list_of(record["moves"], "moves", lambda move, _: move)
        shuffles = reading.list_of(record["shuffles"], "shuffles", _read_shuffle)
        yield game, None
        for index, move in enumerate(moves):
            try:
                event = game.redo(move, shuffles)
            except IllegalMove as error:
                raise BadValue(f"moves[{index}]", error.text) from error
            yield game, event
        if shuffles:
            raise BadValue(f"shuffles[{len(game.shuffler.outcomes)}]", tr("is never used"))


def _read_shuffle(value: object, place: str) -> Sequence[Any]:
    return reading.list_of(value, place, lambda card, _: card)


def _start(record: Mapping[str, Any]) -> AnyGame:
    with in_plain_words(_not_a_record()):
        version = reading.fields(record, "record", "version")["version"]
        reading.fields(record, "record", "game")
    newer = tr("This game was saved by a newer Kortbord. Update Kortbord to open it.")
    if type(version) is int and version > RECORD_VERSION:
        raise BadRecord("newer_version", newer, f"format version {quoted(version)}")
    reading.whole_number(version, "version", 1, RECORD_VERSION)
    reading.fields(record, "record", "options", "start", "shuffles", "moves")
    with in_plain_words(tr("This file holds a game that this Kortbord does not know.")):
        kind = find_game(record["game"])
    try:
        game = kind.from_position(record["start"])
    except BadValue as error:
        raise error.within("start") from error
    game.options = _read_options(game, reading.fields(record["options"], "options"))
    return game


def _read_options(game: AnyGame, given: Mapping[str, Any]) -> Json:
    """The recorded options, which may say more than the start position does but never something else."""
    for name, value in game.options.items():
        if given.get(name, value) != value:
            wanted = tr("{value} as in the start position", value=repr(value))
            raise reading.expected(f"options.{name}", given[name], wanted)
    more = {name: value for name, value in given.items() if name not in game.options}
    rules = {name: value for name, value in game.options.items() if name not in ("players", "first")}
    resolved = game.resolve_options(game.players, {**rules, **more})
    return {**game.options, **{name: resolved[name] for name in more}}


def loads(data: bytes | str) -> Json:
    """A record from a saved file: UTF-8, UTF-16 or UTF-32, with or without a BOM, any line ends.

    This reads the JSON only; `replay` checks the game.
    """
    try:
        record = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (ValueError, RecursionError) as error:
        broken = isinstance(error, json.JSONDecodeError)
        detail = f"the JSON is broken: {error}" if broken else "it cannot be read as JSON text"
        text = tr("This file is not a saved Kortbord game, or part of it is missing.")
        raise BadRecord("bad_json", text, detail) from error
    with in_plain_words(_not_a_record()):
        return dict(reading.fields(record, "record"))


def dumps(record: Mapping[str, Any]) -> str:
    """A record as text, one key a line, in ASCII so that no editor can damage a name."""
    lines = (
        f" {json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in record.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
