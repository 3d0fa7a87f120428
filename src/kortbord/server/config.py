"""Limits and retention. Each is set by `--set NAME=VALUE`, or by the environment variable `KORTBORD_NAME`."""

import difflib
import math
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any

from kortbord.core import Refusal, quoted, verbatim

_SWITCHES = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def _setting(default: float, about: str, least: float = 1) -> Any:
    return field(default=default, metadata={"about": about, "least": least})


@dataclass(frozen=True)
class Config:
    keep_unfinished_days: float = _setting(0.0, "days an unfinished game or match is kept; 0 is for ever", 0)
    keep_finished_days: float = _setting(0.0, "days a finished table is kept; 0 is for ever", 0)
    keep_unused_days: float = _setting(30.0, "days a table or player with no game is kept; 0 is for ever", 0)
    away_seconds: float = _setting(15.0, "silence after which a player is away", 0.1)
    client_seconds: float = _setting(10.0, "time a client gets to send a request, or to read a message", 0.1)
    body_bytes: int = _setting(16_384, "size of a request's body")
    record_bytes: int = _setting(524_288, "size of an uploaded record")
    message_bytes: int = _setting(4_096, "size of a socket message")
    nesting: int = _setting(16, "depth of JSON in a request or message")
    requests_per_second: float = _setting(
        1_000.0, "requests from one address; ten seconds' worth at once", 0.1
    )
    messages_per_second: float = _setting(
        20.0, "messages and reactions from one client; ten seconds' worth", 0.1
    )
    tables_per_day: float = _setting(10_000.0, "new tables from one address; a day's worth at once")
    players_per_day: float = _setting(100_000.0, "new players and devices from one address; likewise")
    guesses_per_minute: float = _setting(20.0, "unknown table codes from one address; five minutes' worth")
    records_per_minute: float = _setting(300.0, "replays and reviews for one address; a minute's worth")
    tables: int = _setting(1_000_000, "tables in the database")
    players: int = _setting(10_000_000, "players in the database")
    connections: int = _setting(10_000, "open HTTP connections to one process")
    connections_per_address: int = _setting(2_500, "the same from one address; left to a trusted proxy")
    sockets: int = _setting(10_000, "open WebSockets to one process")
    sockets_per_address: int = _setting(2_500, "the same from one address")
    sockets_per_table: int = _setting(500, "the same at one table, beyond which only players get one")
    cached_tables: int = _setting(2_000, "tables kept in memory, beyond which unwatched ones are let go")
    bot_seconds: float = _setting(10.0, "time a bot gets for a move before a simpler one takes over", 0.1)
    warm_up: bool = _setting(True, "load the expert bot as the server starts, not when first needed")


def read_config(environment: Mapping[str, str], assignments: Iterable[str] = ()) -> Config:
    known = {setting.name: setting for setting in fields(Config)}
    given = {name: text for name in known if (text := environment.get(f"KORTBORD_{name.upper()}"))}
    for assignment in assignments:
        name, _, text = assignment.partition("=")
        name = name.strip().lower().replace("-", "_").removeprefix("kortbord_")
        if name not in known:
            guess = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, known, 1))
            raise bad_setting(f"There is no setting {quoted(name)}.{guess} 'kortbord settings' lists them.")
        given[name] = text
    return Config(**{name: _read(known[name], text.strip().lower()) for name, text in given.items()})


def _read(setting: Field[Any], text: str) -> Any:
    kind, least = setting.type, setting.metadata["least"]
    if kind is bool:
        if text not in _SWITCHES:
            raise bad_setting(f"{setting.name} must be true or false, not {quoted(text)}.")
        return _SWITCHES[text]
    try:
        number = int(text) if kind is int else float(text)
    except ValueError:
        number = math.nan
    if not least <= number < math.inf:
        wanted = "a whole number" if kind is int else "a number"
        raise bad_setting(f"{setting.name} must be {wanted}, at least {least}, not {quoted(text)}.")
    return number


def bad_setting(message: str) -> Refusal:
    """Operators are told in English."""
    return Refusal("bad_setting", verbatim(message))
