"""The application's storage, on the rows that the page keeps."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from kortbord.app.checking import DAMAGE
from kortbord.app.errors import Damaged, Unavailable
from kortbord.app.host import Fact, Listed, Stored, StoredPlayer, Write
from kortbord.core import tr
from kortbord.pocket import rows
from kortbord.pocket.page import Page, PageFailed
from kortbord.pocket.rows import HIGHEST, KeyRange, Rows, each_whole, numbered, only, under

Changes = Mapping[str, str | None]
"""`None` stands for no row."""
_FACTS_AT_A_TIME = 1000


class RowStorage:
    def __init__(self, page: Page, *, is_upgraded: bool = False) -> None:
        self._page, self._is_upgraded = page, is_upgraded
        self._players: tuple[Rows, list[StoredPlayer]] = {}, []

    async def read(self, code: str, after_seq: int) -> Stored | None:
        entries = numbered(f"entry/{code}", after_seq + 1), numbered(f"entry/{code}", HIGHEST)
        found = await self.rows([*(only(f"{kind}/{code}") for kind in rows.SINGLE_KINDS), entries])
        try:
            return rows.read_table(code, found) if found else None
        except DAMAGE:
            raise Damaged(code) from None

    async def write(self, write: Write) -> bool:
        code, rev, head = write.code, f"rev/{write.code}", f"head/{write.code}"
        players = write.players
        if players is None:
            found = await self.rows([only(head)])
            players = [
                one for *_, seated in each_whole(found, "head", rows.read_head) for one in sorted(seated)
            ]
        changes: dict[str, str | None] = {
            rev: str(write.rev),
            head: json.dumps([write.seq, write.at, players]),
        }
        if write.room is not None:
            changes[f"room/{code}"] = write.room
        if write.forget_before:
            old = await self.rows([(f"entry/{code}/", numbered(f"entry/{code}", write.forget_before - 1))])
            if old:
                past = " ".join(rows.digests(old[key] for key in sorted(old)))
                changes |= dict.fromkeys(old) | {min(old).replace("entry", "past"): past}
        if write.entry is not None:
            changes[numbered(f"entry/{code}", write.seq)] = write.entry
        if write.fact:
            changes[f"ended/{code}/{write.fact.id}"] = ""
        expected = {rev: None if write.follows is None else str(write.follows)}
        return await self.change(code, changes, expected, [write.fact] if write.fact else [])

    async def latest(self, players: Sequence[str] | None, limit: int) -> list[Listed]:
        heads = sorted(each_whole(await self.rows([under("head")]), "head", rows.read_head), reverse=True)
        wanted = [
            (code, at) for at, code, seated in heads if players is None or not seated.isdisjoint(players)
        ]
        rooms = await self.rows([only(f"room/{code}") for code, _ in wanted[:limit]])
        return [Listed(code, at, rooms.get(f"room/{code}", "")) for code, at in wanted[:limit]]

    async def players(self, found_by: Sequence[str] | None) -> list[StoredPlayer]:
        """Every call asks, so they are read again only when one has changed."""
        if (latest := await self.rows([only("players")])) != self._players[0]:
            self._players = (
                latest,
                list(each_whole(await self.rows([under("player")]), "player", rows.read_player)),
            )
        wanted = set(found_by or ())
        return [one for one in self._players[1] if found_by is None or not wanted.isdisjoint(one.found_by)]

    async def write_players(self, players: Sequence[StoredPlayer]) -> bool:
        changes = {key: row for one in players for key, row in rows.player_row(one).items()}
        before = await self.rows([only(key) for key in changes])
        revs = {one.id: one.rev for one in each_whole(before, "player", rows.read_player)}
        follows = all(one.rev == revs.get(one.id, 0) + 1 for one in players)
        expected = {key: before.get(key) for key in changes}
        return follows and await self.change("", changes | rows.players_changed(), expected)

    async def add_facts(self, facts: Sequence[Fact]) -> None:
        await self.change("", {}, {}, facts)

    async def facts(self, about: Sequence[str] | None, after: int, limit: int) -> list[tuple[int, Fact]]:
        found: list[tuple[int, Fact]] = []
        wanted = set(about or ())
        while len(found) < limit:
            some = await self.rows(
                [(numbered("fact", after + 1), numbered("fact", HIGHEST))], _FACTS_AT_A_TIME
            )
            whole = each_whole(some, "fact", rows.read_fact)
            found += [one for one in whole if about is None or not wanted.isdisjoint(one[1].about)]
            if len(some) < _FACTS_AT_A_TIME:
                break
            after = rows.number_of(max(some))
        return found[:limit]

    async def fact(self, id: str) -> Fact | None:
        if not (found := await self.rows([only(f"detail/{id}")])):
            return None
        try:
            number, detail = json.loads(found[f"detail/{id}"])
            key = numbered("fact", number)
        except DAMAGE:
            raise Damaged(id) from None
        for _, fact in each_whole(await self.rows([only(key)]), "fact", rows.read_fact):
            return fact._replace(detail=detail)
        raise Damaged(id)

    async def rows(self, ranges: Sequence[KeyRange], most: int | None = None) -> Rows:
        found: Rows = await self._ask("read", ranges, most)
        return found

    async def change(
        self, code: str, changes: Changes, expected: Changes, facts: Sequence[Fact] = ()
    ) -> bool:
        """All or nothing, and only if the `expected` rows are so. Other tabs are told the table's `code`."""
        if not facts:
            return bool(await self._ask("write", code, changes, expected))
        while True:  # another tab may number a fact first
            here = await self.rows(
                [only(key) for key in ["facts", *expected, *(f"detail/{one.id}" for one in facts)]]
            )
            if any(here.get(key) != row for key, row in expected.items()):
                return False
            added, number = dict(changes), await self._last_fact(here.get("facts", "0"))
            for fact in facts:
                if f"detail/{fact.id}" not in here and f"detail/{fact.id}" not in added:
                    added |= rows.fact_rows(number := number + 1, fact) | {"facts": str(number)}
            if await self.change(code, added, {**expected, "facts": here.get("facts")}):
                return True

    async def _last_fact(self, counted: str) -> int:
        """No game could end while the count was damaged, so then it is made anew."""
        if counted.isdecimal():
            return int(counted)
        return max(map(rows.number_of, await self.rows([under("fact")])), default=0)

    async def _ask(self, name: str, *arguments: object) -> Any:
        if not self._is_upgraded:
            await self._upgrade()
        try:
            return await self._page.call(name, *arguments)
        except PageFailed as error:
            text = tr("This device cannot save or fetch the game just now. Its storage may be full.")
            raise Unavailable(str(error), text) from None

    async def _upgrade(self) -> None:
        """It does no harm if calls, or tabs, do this at the same time, or if it is broken off."""
        plain = RowStorage(self._page, is_upgraded=True)
        if not await plain.rows([only("version")]):
            if heads := await plain.rows([under("head")]):
                from kortbord.pocket import released  # needed once, and every import delays the start

                await released.upgrade_device(plain, [key.partition("/")[2] for key in heads])
            await plain.change("", {"version": rows.VERSION}, {})
        self._is_upgraded = True
