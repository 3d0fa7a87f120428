"""Merges a saved file into this device. Files may come in any order, and any number of times."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from kortbord.app import stored
from kortbord.app.checking import DAMAGE, is_whole
from kortbord.app.errors import Damaged
from kortbord.app.host import Fact, StoredPlayer
from kortbord.core import Json
from kortbord.people.player import Player
from kortbord.pocket import released, rows
from kortbord.pocket.rows import THIS_PHONE, Rows, each_whole
from kortbord.pocket.storage import RowStorage
from kortbord.tables import keys

_FACTS_AT_A_TIME = 100


@dataclass
class _Contents:
    """What is whole in a file, and how many tables, players and results are not."""

    tables: dict[str, Rows] = field(default_factory=dict)
    players: list[StoredPlayer] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    damaged: int = 0


async def restore(saved: Json, storage: RowStorage) -> Json:
    """Says how much was new, and which tables changed. Each step is whole, so it may be broken off."""
    file = _read({key: row if type(row) is str else "" for key, row in saved.items()})
    for player in file.players:
        await _merge_player(player, storage)
    known = {key.partition("/")[2] for key in await storage.rows([rows.under("detail")])}
    unknown = [fact for fact in file.facts.values() if fact.id not in known]
    new = list(filter(is_whole, unknown))  # a fact is never replaced, so a damaged one must not take its id
    for start in range(0, len(new), _FACTS_AT_A_TIME):
        await storage.add_facts(new[start : start + _FACTS_AT_A_TIME])
    copies = defaultdict(list)
    for key, room in (await storage.rows([rows.under("room")])).items():
        code = key.partition("/")[2]
        copies[_origin(code, room)].append(code)
    tables = [await _merge_table(code, table, copies, storage) for code, table in file.tables.items()]
    return {
        "games": sum(fact.kind == "game" for fact in new),
        "tables": [code for code in tables if code],
        "damaged": file.damaged + len(unknown) - len(new),
    }


def _read(saved: Rows) -> _Contents:
    file, tables = _Contents(), defaultdict[str, Rows](dict)
    for key, row in saved.items():
        kind, code, *_ = *key.split("/"), ""
        if kind in rows.SINGLE_KINDS + rows.MANY_KINDS:
            tables[code][key] = row
    for code, table in tables.items():
        if upgraded := released.upgrade(code, table):
            file.damaged += released.games_missing(code, table)
            table, new = upgraded
            file.players += new.players
            file.facts |= {fact.id: fact for fact in new.facts}
        if _is_playable(code, table):
            file.tables[code] = table
        else:
            file.damaged += 1
    players = list(filter(_is_readable, each_whole(saved, "player", rows.read_player)))
    file.players += players
    facts = {}
    for _, fact in each_whole(saved, "fact", rows.read_fact):
        with suppress(*DAMAGE):
            facts[fact.id] = fact._replace(detail=json.loads(saved[f"detail/{fact.id}"])[1])
    file.facts |= facts
    kinds = Counter(key.partition("/")[0] for key in saved)
    file.damaged += kinds["player"] - len(players) + max(kinds["fact"], kinds["detail"]) - len(facts)
    return file


def _is_playable(code: str, table: Rows) -> bool:
    try:
        rows.read_head(f"head/{code}", table[f"head/{code}"])
        stored.read_table(code, rows.read_table(code, table))
        _history(table)
    except DAMAGE:
        return False
    return keys.read_code(code) == code


def _is_readable(row: StoredPlayer) -> bool:
    with suppress(Damaged):
        return stored.read_player(row).id == row.id
    return False


async def _merge_player(row: StoredPlayer, storage: RowStorage) -> None:
    saved = replace(stored.read_player(row), pairing=None, asking=[])
    its_row = rows.only(f"player/{row.id}")
    while True:
        found = list(each_whole(await storage.rows([its_row]), "player", rows.read_player))
        here = stored.read_player(found[0]) if found and _is_readable(found[0]) else None
        merged = _merged(here, saved) if here else saved
        rev = found[0].rev + 1 if found else 1
        if merged == here or await storage.write_players([stored.player_row(merged, rev, row.at)]):
            return


def _merged(here: Player, saved: Player) -> Player:
    """For a name or a setting the latest change wins. No other phone that was removed here comes back."""

    def values(player: Player) -> Json:
        settings = {f"settings.{name}": value for name, value in player.settings.items()}
        return {"name": player.name, "face": player.face, **settings}

    def latest(name: str) -> Player:
        return max(
            here, saved, key=lambda one: (one.changed_at.get(name, 0), json.dumps(values(one).get(name)))
        )

    names = sorted({*values(here), *values(saved), *here.changed_at, *saved.changed_at})
    settings = {name: values(latest(name)).get(name) for name in names if name.startswith("settings.")}
    own = (one for one in saved.devices if one.kind == "token" or one.digest == keys.digest(THIS_PHONE))
    return replace(
        here,
        made_at=min(here.made_at, saved.made_at),
        name=latest("name").name,
        face=latest("face").face,
        settings={name.partition(".")[2]: value for name, value in settings.items() if value is not None},
        changed_at={name: latest(name).changed_at[name] for name in names if name in latest(name).changed_at},
        devices=[*here.devices, *(device for device in own if not here.has(device.digest))],
    )


def _origin(code: str, room: str) -> str:
    """The same for all copies of one table, whatever their codes."""
    with suppress(*DAMAGE):
        return str(json.loads(room)["opened_with"] or code)
    return code


async def _merge_table(
    code: str, saved: Rows, copies: dict[str, list[str]], storage: RowStorage
) -> str | None:
    """The code under which it was written, or `None` if the device has all of it."""
    codes = copies[_origin(code, saved[f"room/{code}"])]
    while True:
        here = {one: await storage.rows(rows.of_table(one)) for one in codes}
        whole = {one: table for one, table in here.items() if _is_playable(one, table)}
        if any(_has_all_of(table, saved) for table in whole.values()):
            return None
        # A copy that was played on in another way stays, and this one is put beside it.
        earlier = [one for one, table in whole.items() if _has_all_of(saved, table)]
        place = earlier[0] if earlier else await _free_code(code, storage)
        old, rev = here.get(place, {}), f"rev/{place}"
        moved = {key.replace(code, place, 1): row for key, row in saved.items()}
        moved[rev] = str(max(int(moved[rev]), int(old.get(rev, 0)) + 1))  # so that open pages see it as news
        if await storage.change(place, dict.fromkeys(old) | moved, {rev: old.get(rev)}):
            codes += [] if earlier else [place]
            return place


async def _free_code(code: str, storage: RowStorage) -> str:
    for attempt in count():
        other = keys.code_for(code, attempt) if attempt else code
        if not await storage.rows(rows.of_table(other)):
            break
    return other


class _History(NamedTuple):
    """Of one copy of a table."""

    reached: tuple[int, float]
    """Its `seq`, and the time of its last change."""
    has_people: bool
    games: set[str]
    digests: dict[int, str]
    """Of each entry that it knows of."""


def _history(table: Rows) -> _History:
    seq, at, people = next(json.loads(row) for key, row in table.items() if key.startswith("head/"))
    found = _History((seq, float(at)), bool(people), set(), {})
    for key, row in table.items():
        if key.startswith("ended/"):
            found.games.add(key.rpartition("/")[2])
        elif key.startswith(("entry/", "past/")):
            digests = row.split() if key.startswith("past/") else rows.digests([row])
            found.digests.update(enumerate(digests, rows.number_of(key)))
    return found


def _has_all_of(later_rows: Rows, earlier_rows: Rows) -> bool:
    """Whether one copy is the other, or that played on. One that everybody has left cannot stand for any."""
    later, earlier = _history(later_rows), _history(earlier_rows)
    return (
        later.reached >= earlier.reached
        and later.has_people >= earlier.has_people
        and later.games >= earlier.games
        and all(later.digests.get(seq, digest) == digest for seq, digest in earlier.digests.items())
    )
