"""Save everything and Bring back: in any order and any number of times, everything is there exactly once."""

import json
import random
from collections import Counter
from itertools import permutations

import pytest

from kortbord.app import stored
from kortbord.tables import playing
from tests.app.hosting import in_a_loop
from tests.pocket.tabs import Tab, released_file

NOTHING_NEW = {"games": 0, "tables": [], "damaged": 0}


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    dice, deal = random.Random(1), playing._deal
    monkeypatch.setattr(playing, "_deal", lambda draft, seed=None: deal(draft, dice.getrandbits(32)))


async def moment(tab, path):
    """Which table that is, and where its game stands."""
    table = stored.read_table(path[-6:], await tab.storage().read(path[-6:], 0))
    return table.room.opened_with, table.seq, json.dumps(table.play.game.record())


async def holdings(tab):
    """Its games and puzzles, its tables, and its players."""
    facts = Counter(fact.id for _, fact in await tab.storage().facts(None, 0, 9999))
    tables = Counter([await moment(tab, path) for path in await tab.paths()])
    players = {one["id"]: (one["name"], one["settings"]) for one in (await tab.call("GET", "/me"))["players"]}
    return facts, tables, players


class Family:
    """Three phones that play, save and bring back at random. It notes which moment led to which."""

    def __init__(self, seed):
        self.dice, self.phones = random.Random(seed), [Tab() for _ in range(3)]
        self.files, self.came_from = [], {}

    async def step(self):
        dice, phone = self.dice, self.dice.choice(self.phones)
        paths, kind = (
            await phone.paths(),
            dice.choice(["play"] * 4 + ["deal", "puzzle", "rename"] + ["bring"] * 3),
        )
        if kind == "bring" and self.files:
            await phone.host.restore(dice.choice(self.files)[0])
        elif kind == "deal" or not paths:
            await phone.deal()
        elif kind == "play":
            await self._play(phone, dice.choice(paths), dice.choice([1, 3, 60]))
        else:
            player = f"/players/{dice.choice((await phone.call('GET', '/me'))['players'])['id']}"
            if kind == "puzzle":
                await phone.call(
                    "POST", f"{player}/puzzles", days={f"2026-12-2{dice.randrange(3)}": {"easy": "solved"}}
                )
            else:
                await phone.call("PATCH", player, settings={"large": dice.choice([True, False, None])})
        self.files.append((dict(phone.rows), await holdings(phone)))

    async def _play(self, phone, path, steps):
        for _ in range(steps):
            before, state = await moment(phone, path), await phone.call("GET", path)
            if state["result"]:
                await phone.call("POST", f"{path}/next", game_number=state["table"]["game_number"])
            else:
                await phone.move(path, 0 if self.dice.random() < 0.8 else -1)
            self.came_from[await moment(phone, path)] = before

    def furthest(self, moments):
        passed = set()
        for one in moments:
            while one := self.came_from.get(one):
                passed.add(one)
        return moments - passed


@pytest.mark.parametrize("seed", range(6))
@in_a_loop
async def test_any_files_in_any_order_give_every_fact_once_and_every_table_as_far_as_it_was_played(seed):
    family = Family(seed)
    for _ in range(24):
        await family.step()
    files = family.dice.sample(family.files, 5) + family.files[-1:]
    facts = {fact for _, held in files for fact in held[0]}
    tables = family.furthest({table for _, held in files for table in held[1]})
    outcomes = []
    for _ in range(2):
        phone = Tab()
        for rows, _ in family.dice.sample(files * 2, len(files) * 2):
            assert (await phone.host.restore(rows))["damaged"] == 0
        outcomes.append(await holdings(phone))
        assert outcomes[-1][:2] == (Counter(facts), Counter(tables))
        assert await phone.host.restore(files[0][0]) == NOTHING_NEW
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("games_since", [0, 3])
@in_a_loop
async def test_a_table_that_was_played_on_in_two_places_is_kept_twice_and_its_shared_game_once(games_since):
    here = Tab()
    path = await here.deal()
    await here.finish_and_deal(path)
    there = Tab(dict(here.rows))
    await here.move(path, -1)
    theirs = await there.move(path, -2)
    for _ in range(games_since):  # so that the moves where they parted are forgotten here
        await here.finish_and_deal(path)
    mine = await here.call("GET", path)

    (other,) = (await here.host.restore(there.rows))["tables"]
    assert (await here.call("GET", path))["view"] == mine["view"]
    assert (await here.call("GET", f"/tables/{other}"))["view"] == theirs["view"]
    assert len(await here.game_ids()) == 1 + games_since
    await there.move(path)
    assert (await here.host.restore(there.rows))["tables"] == [other]


@in_a_loop
async def test_a_table_that_was_left_comes_back():
    tab = Tab()
    path = await tab.deal()
    saved, before = dict(tab.rows), await tab.call("GET", path)
    for player in before["you"]["players"]:
        await tab.call("DELETE", f"{path}/players/{player['id']}")
    assert await tab.paths() == []
    await tab.host.restore(saved)
    (back,) = await tab.paths()
    assert (await tab.call("GET", back))["views"] == before["views"]


@in_a_loop
async def test_the_latest_name_wins_and_a_device_that_was_removed_stays_away():
    tab = Tab()
    await tab.deal()
    path = f"/players/{(await tab.call('GET', '/me'))['players'][0]['id']}"
    await tab.call("POST", f"{path}/paper", key="k" * 32)
    early = dict(tab.rows)
    (_, paper) = (await tab.call("PATCH", path, name="Mormor"))["players"][0]["devices"]
    now = await tab.call("DELETE", f"{path}/devices/{paper['id']}")
    assert await tab.host.restore(early) == NOTHING_NEW
    assert await tab.call("GET", "/me") == now
    other = Tab(early)
    await other.host.restore(tab.rows)
    assert (await other.call("GET", "/me"))["players"][0]["name"] == "Mormor"


@in_a_loop
async def test_a_phone_of_release_7510220_agrees_with_its_old_files_and_with_its_second_copy_of_a_table():
    early, late = (released_file(when)["rows"] for when in ("early", "late"))
    copied = {key.replace("PZGDDB", "BBBBBB"): row for key, row in early.items() if "PZGDDB" in key}
    phone = Tab(late | copied)
    games = await phone.game_ids()
    assert len(games) == 5
    for rows in (early, late):
        outcome = await phone.host.restore(rows)
        assert (outcome["games"], outcome["tables"], outcome["damaged"]) == (0, [], 0)
    for files in permutations([early, late, phone.rows]):
        new = Tab()
        for rows in files:
            await new.host.restore(rows)
        assert await new.game_ids() == games
        assert sum(key.startswith("rev/") for key in new.rows) == 4


@pytest.mark.parametrize("row", [None, "", "[]", 7])
@pytest.mark.parametrize(
    "kind", ["rev", "head", "room", "entry", "player", "fact", "detail", "game", "ending"]
)
@in_a_loop
async def test_a_cut_or_damaged_row_is_told_of_and_a_whole_file_mends_it(kind, row):
    old, new = Tab(), Tab()
    if kind in ("game", "ending"):
        old.rows = released_file("early")["rows"]
    else:
        await old.finish(await old.deal())
        await old.deal()
    key = next(key for key in old.rows if key.startswith(f"{kind}/"))
    first = await new.host.restore(
        {name: one for name, one in {**old.rows, key: row}.items() if one is not None}
    )
    assert first["tables"]
    assert first["damaged"] == ((kind, row) != ("player", None))  # the page counts the rows for that one
    await new.host.restore(old.rows)
    whole = Tab()
    await whole.host.restore(old.rows)
    assert await holdings(new) == await holdings(whole)
    for game in await new.game_ids():
        assert (await new.call("GET", f"/games/{game}/record"))["moves"]
