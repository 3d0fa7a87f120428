"""What the hosting phone's Python lets a guest do and see."""

import asyncio
import json
import re
import secrets

import pytest

from kortbord.app import limits
from kortbord.app.routes import ROUTES
from kortbord.pocket.rows import THIS_PHONE
from tests.app.hosting import in_a_loop
from tests.pocket.tabs import Tab


@pytest.fixture(autouse=True)
def no_time_passes(monkeypatch):
    """So that no allowance grows back, however slow the machine is."""
    monkeypatch.setattr(limits, "time", type("Stopped", (), {"monotonic": staticmethod(lambda: 1000.0)}))


class HostingTab(Tab):
    def __init__(self):
        super().__init__()
        self.updates = asyncio.Queue()

    def update(self, number, message):
        self.updates.put_nowait(message)

    async def open_table(self, game="skipbo"):
        """The phone's own Kari sits there, and one seat is free."""
        code = (await self.call("POST", "/tables", game=game, seats=["human"] * 2))["code"]
        self.kari = (await self.call("POST", "/players", key="k" * 32, name="Kari"))["player"]
        await self.call("POST", f"/tables/{code}/join", player=self.kari)
        return code


class Guest:
    def __init__(self, tab, code, device="ola"):
        self.tab, self.who, self.table = tab, {"device": device, "code": code}, f"/tables/{code}"

    async def send(self, method, path, text="{}", watches=False):
        status, answer = await self.tab.host.call(method, path, text, watches, self.who)
        return status, json.loads(answer)

    async def call(self, method, path, **body):
        status, answer = await self.send(method, path, json.dumps(body))
        assert status < 300, answer
        return answer

    async def sit_down(self, home="ola-at-home"):
        made = await self.call(
            "POST", "/players", key=secrets.token_hex(16), name="Ola", settings={"home": home}
        )
        await self.call("POST", f"{self.table}/join", player=made["player"])
        return made["player"]


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
@in_a_loop
async def test_a_guest_is_sent_its_own_view_and_one_with_no_seat_a_spectators(game):
    tab = HostingTab()
    ola = Guest(tab, code := await tab.open_table(game))
    await ola.sit_down()
    assert (await tab.call("POST", f"{ola.table}/start"))["view"]["seat"] == 0
    watchers = [(Guest(tab, code, device), False) for device in ("per", THIS_PHONE, "")]
    for number, (guest, watches) in enumerate([(ola, False), (ola, True), *watchers]):
        await tab.host.greet(number, code, 0, watches, guest.who)
        _, answer = await guest.send("GET", f"{ola.table}?watch=1", watches=watches)
        for state in answer, await tab.updates.get():
            assert state["view"]["seat"] == (1 if number == 0 else None)
            assert not state.get("views")


@in_a_loop
async def test_no_command_takes_a_guest_to_another_table_or_player_or_changes_a_row():
    tab = HostingTab()
    other = await tab.deal()
    await tab.finish_and_deal(other)
    ola = Guest(tab, await tab.open_table())
    await ola.sit_down()
    before, answered = dict(tab.rows), set()
    parts = {"code": other.removeprefix("/tables/"), "player": tab.kari, "result": "unknown"}
    for route in ROUTES:
        path = re.sub(r"\{(\w+)\}", lambda name: parts.get(name[1], "1"), route.path)
        for query in "", f"?code={parts['code']}":
            status, answer = await ola.send(route.method, path + query)
            assert parts["code"] not in json.dumps(answer)
            assert "Åse" not in json.dumps(answer, ensure_ascii=False)
            if status < 300:
                answered.add(f"{route.method} {path}{query}")
    assert answered == {"GET /me", "GET /book/games"}
    assert tab.rows == before
    assert (await ola.call("GET", f"{ola.table}?code={parts['code']}"))["table"]["code"] == ola.who["code"]
    assert (await ola.send("GET", f"{ola.table}/../..{other}"))[0] == 404


@in_a_loop
async def test_a_guest_that_sends_too_much_is_refused_and_the_others_play_on():
    tab = HostingTab()
    ola = Guest(tab, code := await tab.open_table())
    await ola.sit_down()
    await tab.call("POST", f"{ola.table}/start")

    async def refusal(method, path, text="{}", times=1):
        return [await ola.send(method, path, text) for _ in range(times)][-1][1]["code"]

    moves = f"{ola.table}/moves"
    assert await refusal("POST", moves, " " * 16_385) == "too_large"
    assert await refusal("POST", moves, "[" * 5000) == "too_deep"
    assert await refusal("POST", moves, '{"seq": "\ud800"') == "bad_request"
    assert await refusal("POST", f"{ola.table}/reactions", '{"reaction": "wow"}', 41) == "too_many_requests"
    assert await refusal("GET", f"{ola.table}/hint", times=41) == "too_many_requests"
    assert await refusal("GET", "/me", times=300) == "too_many_requests"
    await tab.host.greet(1, code, 0, False, ola.who)
    assert (await tab.updates.get())["code"] == "too_many_requests"
    assert await Guest(tab, code, "per").call("GET", f"{ola.table}?watch=1")


@in_a_loop
async def test_an_id_from_home_opens_no_hand_and_joins_nobody_who_plays_here():
    tab = HostingTab()
    code = await tab.open_table()
    ola = await Guest(tab, code).sit_down()
    for claimed in tab.kari, ola, "ola-at-home", ["odd"]:
        per = Guest(tab, code, f"per {claimed}")
        await per.call("POST", "/players", key="p" * 32, name="Per", settings={"home": claimed})
        assert (await per.call("GET", f"{per.table}?watch=1"))["you"] is None
    names = [player["name"] for player in (await tab.call("GET", "/players"))["players"]]
    assert sorted(names) == ["Kari", "Ola", *["Per"] * 4]


@in_a_loop
async def test_a_guest_who_has_also_been_the_host_is_one_person_in_the_book():
    olas_phone, karis_phone = Tab(), HostingTab()
    game = (await olas_phone.finish(await olas_phone.deal()))["table"]["result_id"]
    home = next(one["id"] for one in (await olas_phone.call("GET", "/me"))["players"] if one["name"] == "Ola")
    await karis_phone.call(
        "POST", "/book/copies", copy=await olas_phone.call("GET", f"/games/{game}/copy"), mine={}
    )
    as_guest = await Guest(karis_phone, await karis_phone.open_table()).sit_down(home)
    assert (await karis_phone.call("GET", f"/players/{as_guest}/record"))["played"] == 1
