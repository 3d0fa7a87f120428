"""The rows of text that the page keeps in IndexedDB. Saved files hold the same rows.

| Key              | Holds                                                                   |
|------------------|-------------------------------------------------------------------------|
| `version`        | that the rows of release 7510220 have been upgraded                     |
| `rev/CODE`       | a table's revision, which every write must match                        |
| `head/CODE`      | `[seq, time of the last change, the ids of those who sit there]`        |
| `room/CODE`      | its room, in the application's stored form                              |
| `entry/CODE/SEQ` | a deal, a move or an undo                                               |
| `past/CODE/SEQ`  | short digests of the forgotten entries from there on, to compare copies |
| `ended/CODE/ID`  | nothing: that game ended at this copy of the table                      |
| `players`        | something new each time that a player changes                           |
| `player/ID`      | `[rev, time, what it is found by, body]`                                |
| `facts`          | the last number that a fact was given                                   |
| `fact/NUMBER`    | `[id, kind, time, what it is about, body]`                              |
| `detail/ID`      | `[number, detail]` of that fact                                         |

Numbers have nine digits, so that keys sort.
"""

import json
import secrets
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from kortbord.app.checking import DAMAGE
from kortbord.app.host import Fact, Stored, StoredPlayer

T = TypeVar("T")
Rows = dict[str, str]
KeyRange = tuple[str, str]
VERSION = "2"
THIS_PHONE = "this phone"
"""The page's token. It is the same on every phone, so that their saved files merge; no guest can send it."""
HIGHEST = 999_999_999
SINGLE_KINDS = ("rev", "head", "room")
MANY_KINDS = ("entry", "past", "ended", "game", "ending")
"""The last two are release 7510220's."""


def only(key: str) -> KeyRange:
    return key, key


def under(path: str) -> KeyRange:
    return f"{path}/", f"{path}/~"


def of_table(code: str) -> list[KeyRange]:
    return [
        *(only(f"{kind}/{code}") for kind in SINGLE_KINDS),
        *(under(f"{kind}/{code}") for kind in MANY_KINDS),
    ]


def numbered(path: str, number: int) -> str:
    return f"{path}/{number:09}"


def number_of(key: str) -> int:
    return int(key.rpartition("/")[2])


def each_whole(rows: Rows, kind: str, read: Callable[[str, str], T]) -> Iterator[T]:
    """In the order of their keys. A damaged row does not hide the others."""
    for key in sorted(rows):
        if key.startswith(f"{kind}/"):
            with suppress(*DAMAGE):
                yield read(key, rows[key])


def read_head(key: str, row: str) -> tuple[float, str, set[str]]:
    _, at, players = json.loads(row)
    return float(at), key.partition("/")[2], set(players)


def read_table(code: str, rows: Rows) -> Stored:
    entries = sorted((number_of(key), data) for key, data in rows.items() if key.startswith("entry/"))
    return Stored(
        int(rows[f"rev/{code}"]), int(json.loads(rows[f"head/{code}"])[0]), rows[f"room/{code}"], entries
    )


def digests(entries: Iterable[str]) -> list[str]:
    return [f"{zlib.crc32(entry.encode(errors='replace')) & 0xFFFF:x}" for entry in entries]


def player_row(player: StoredPlayer) -> Rows:
    return {f"player/{player.id}": json.dumps([player.rev, player.at, list(player.found_by), player.body])}


def players_changed() -> Rows:
    return {"players": secrets.token_hex(8)}


def read_player(key: str, row: str) -> StoredPlayer:
    rev, at, found_by, body = json.loads(row)
    return StoredPlayer(key.partition("/")[2], int(rev), float(at), list(map(str, found_by)), str(body))


def fact_rows(number: int, fact: Fact) -> Rows:
    return {
        numbered("fact", number): json.dumps([fact.id, fact.kind, fact.at, list(fact.about), fact.body]),
        f"detail/{fact.id}": json.dumps([number, fact.detail]),
    }


def read_fact(key: str, row: str) -> tuple[int, Fact]:
    id, kind, at, about, body = json.loads(row)
    return number_of(key), Fact(str(id), str(kind), float(at), list(map(str, about)), str(body))
