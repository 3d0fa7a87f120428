"""The pocket app's storage, through its host."""

import asyncio

import pytest

from tests.app.hosting import in_a_loop
from tests.pocket.tabs import Tab, fixture, released_file


@in_a_loop
async def test_a_later_visit_has_the_score_book_and_old_entries_are_forgotten():
    tab = Tab()
    path = await tab.deal()
    for _ in range(3):
        await tab.finish_and_deal(path)
    later = Tab(tab.rows)
    assert [game["number"] for game in (await later.call("GET", f"{path}/games"))["games"]] == [1, 2, 3]
    assert (await later.call("GET", f"{path}/games/1/record"))["moves"]
    assert (await later.call("GET", path))["view"] == (await tab.call("GET", path))["view"]
    assert not any(key.startswith("entry/") and key.endswith("/000000001") for key in tab.rows)


@in_a_loop
async def test_of_two_tabs_that_move_at_once_only_the_first_gets_through():
    first = Tab()
    path = await first.deal()
    second = Tab(first.rows)
    state = await second.call("GET", path)
    moved = await first.move(path, -1)
    await second.call("POST", f"{path}/moves", 409, seq=state["seq"], move=state["legal"][0])
    assert (await second.call("GET", path))["view"] == moved["view"]
    await first.call("PATCH", f"/players/{state['you']['players'][0]['id']}", name="Mormor")
    assert "Mormor" in [one["name"] for one in (await second.call("GET", "/me"))["players"]]


@in_a_loop
async def test_a_move_that_cannot_be_stored_is_not_made():
    tab = Tab()
    path = await tab.deal()
    before = await tab.call("GET", path)
    tab.is_full = True
    assert "This device" in (await tab.move(path, status=503))["message"]
    assert (await tab.call("GET", path))["view"] == before["view"]


@pytest.mark.parametrize("kind", ["rev", "head", "room", "entry", "player", "fact", "detail", "facts"])
@in_a_loop
async def test_one_damaged_row_harms_nothing_else(kind):
    tab = Tab()
    harmed = await tab.deal()
    await tab.finish(harmed)
    tab.rows[next(key for key in tab.rows if key.partition("/")[0] == kind)] = "{"
    tab = Tab(tab.rows)
    await tab.finish(path := await tab.deal())
    assert path in await tab.paths()
    assert len(await tab.game_ids()) == (1 if kind == "fact" else 2)


class SlowTab(Tab):
    """Lets other calls run between its own, and fills up after so many writes."""

    room_for = 99

    async def answer(self, name, arguments):
        await asyncio.sleep(0)
        self.room_for -= name == "write"
        self.is_full = self.room_for < 0
        return await super().answer(name, arguments)


@in_a_loop
async def test_the_rows_of_release_7510220_open_whole_also_in_two_tabs_after_an_attempt_that_was_cut_off():
    saved = released_file("late")
    cut_off = SlowTab(saved["rows"])
    cut_off.room_for = 2
    await cut_off.call("GET", "/me", 503)
    tab, other = SlowTab(saved["rows"]), SlowTab(saved["rows"])
    tab.room_for = other.room_for = 10_000
    tokens = [key["token"] for keys in saved["keys"].values() for key in keys]
    me, _ = await asyncio.gather(*(one.call("POST", "/me/adopt", tokens=tokens) for one in (tab, other)))
    assert sorted((one["name"], len(one["ids"])) for one in me["players"]) == [("Ola", 1), ("Åse", 4)]
    ase = (await tab.call("GET", "/book"))["people"][0]
    assert (ase["name"]["en"], ase["played"], len(await tab.game_ids())) == ("Åse", 5, 5)
    counted = [tally for table in saved["preferences"]["tallies"].values() for tally in table["tallies"]]
    assert ase["against_bots"] == counted
    assert not any(key.startswith(("game/", "ending/")) for key in tab.rows)
    assert len((await tab.finish("/tables/PZGDDB"))["table"]["sheet"]["games"]) == 3


@pytest.mark.parametrize("way", ["kept", "brought back"])
@in_a_loop
async def test_the_rows_of_version_2_open_whole(way):
    rows = fixture("saved-2")["rows"]
    tab = Tab(rows if way == "kept" else {})
    if way == "brought back":
        assert (await tab.host.restore(rows))["damaged"] == 0
    ase, ola = (await tab.call("GET", "/me"))["players"]
    assert (ase["name"], ola["name"], ola["face"], ola["settings"]["large"]) == ("Åse", "Ola", "troll", True)
    # Of the games with real cards, one was struck out, and in one Ola had another name.
    book = [(one["name"]["en"], one["played"]) for one in (await tab.call("GET", "/book"))["people"]]
    assert book == [("Åse", 3), ("Ola", 2), ("Mormor", 1)]
    record = await tab.call("GET", f"/players/{ase['id']}/record")
    assert record["puzzles"]["2026-12-29"] == {"easy": "solved", "middle": "shown"}
    assert (await tab.call("GET", f"/games/{record['stickers']['hare']}/record"))["moves"]
    against_hare, passed_round, by_message = [await tab.call("GET", path) for path in await tab.paths()]
    assert (against_hare["table"]["game_number"], against_hare["view"]["hand"]) == (3, [1, 3, 6, 7, 8])
    assert (by_message["table"]["by_message"], by_message["view"]["hand"]) == (True, [5, 5, 10, 12, 12])
    assert len(passed_round["you"]["players"]) == 2
    for path in await tab.paths():
        await tab.move(path)
