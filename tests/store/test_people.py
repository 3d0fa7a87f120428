"""Players and facts: one suite for both databases and the pocket app's rows."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kortbord.app import stored
from kortbord.app.host import Fact, StoredPlayer
from kortbord.server.storage import SqlStorage
from tests.support.rows import Rows
from tests.tables.sitting import in_lobby


def player(id, rev, *found_by):
    return StoredPlayer(id, rev, 1.0, found_by, f"{id} {rev}")


def fact(id, *about):
    return Fact(id, "game", 1.0, about, f"body {id}", f"detail {id}")


async def players_are_found_and_changed_all_or_none(storage):
    async def found(*names):
        return sorted(one.body for one in await storage.players(names or None))

    assert await storage.write_players([player("a", 1, "phone", "tablet"), player("b", 1, "tablet")])
    assert await asyncio.gather(found("phone"), found("phone", "tablet"), found("\0")) == [
        ["a 1"],
        ["a 1", "b 1"],
        [],
    ]
    for late in (player("b", 1), player("b", 3), player("c", 2)):
        assert not await storage.write_players([player("a", 2), late])
    assert await storage.write_players([player("a", 2, "paper")])
    assert [await found(name) for name in ("phone", "paper")] == [[], ["a 2"]]
    assert await found() == ["a 2", "b 1"]


async def facts_are_added_once_and_read_in_order(storage):
    await storage.add_facts([fact("1", "a", "b"), fact("2", "b"), fact("1", "c")])
    await storage.add_facts([fact("2", "a")._replace(body="another"), fact("3", "a")])
    await storage.add_facts([])
    everything = await storage.facts(None, 0, 9)
    assert [(one.body, one.detail) for _, one in everything] == [(f"body {id}", None) for id in "123"]
    for about, after, limit, ids in [
        ("ab", 0, 9, "123"),
        ("a", 0, 9, "13"),
        ("ab", everything[0][0], 1, "2"),
        ("c", 0, 9, ""),
    ]:
        assert "".join(one.id for _, one in await storage.facts(list(about), after, limit)) == ids
    assert (await storage.fact("2")).detail == "detail 2"
    assert await storage.fact("4") is await storage.fact("\0") is None


async def tables_are_found_by_who_sits_there_now(storage):
    async def codes(players, limit=9):
        return [one.code for one in await storage.latest(players, limit)]

    write = stored.change(None, in_lobby(), 0)._replace(players=["a", "b"])
    for at, code in enumerate(["BBBBBB", "CCCCCC", "DDDDDD"], 1):
        assert await storage.write(write._replace(code=code, at=at))
    later = write._replace(follows=write.rev, rev=write.rev + 1)
    assert await storage.write(later._replace(code="BBBBBB", at=4, room=None, status=None, players=None))
    assert await storage.write(later._replace(code="CCCCCC", at=5, players=["b"]))
    assert not await storage.write(later._replace(code="CCCCCC", players=["a"], fact=fact("lost", "a")))
    assert await storage.facts(None, 0, 9) == []
    assert await codes(["a"]) == ["BBBBBB", "DDDDDD"]
    assert await codes(["a", "b"], 2) == await codes(None, 2) == ["CCCCCC", "BBBBBB"]
    assert await codes([]) == []


PROMISES = [
    players_are_found_and_changed_all_or_none,
    facts_are_added_once_and_read_in_order,
    tables_are_found_by_who_sits_there_now,
]


@pytest.mark.parametrize("promise", PROMISES)
def test_in_sql(promise, store):
    with closing(SqlStorage(store)) as storage:
        asyncio.run(promise(storage))


@pytest.mark.parametrize("promise", PROMISES)
def test_in_the_pocket_app(promise):
    asyncio.run(promise(Rows().storage()))


def test_a_reader_that_follows_the_numbers_misses_no_fact_that_several_processes_add(open_store, where):
    stores, seen, after = [open_store(where) for _ in range(3)], [], 0

    def add(number):
        stores[number % 3].facts.add([fact(str(number // 2), "a")])

    with ThreadPoolExecutor(3 if "://" in where else 1) as threads:  # a SQLite file has one server
        adding = [threads.submit(add, number) for number in range(120)]
        is_done = False
        while not is_done:
            is_done = all(one.done() for one in adding)
            for number, found in stores[0].facts.after(None, after, 99):
                after = number
                seen.append(int(found.id))
    assert [one.exception() for one in adding] == [None] * 120
    assert sorted(seen) == list(range(60))
