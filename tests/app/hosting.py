"""An application on a host that a test steers: its clock moves when told, and its storage can fail."""

import asyncio
import functools
import json
import secrets
from typing import NamedTuple

from kortbord.app import Application, Visitor
from kortbord.app.computing import InlineComputing
from kortbord.app.errors import Unavailable
from kortbord.app.host import Clock
from kortbord.app.request import Request
from kortbord.pocket.page import Page
from kortbord.pocket.storage import RowStorage
from tests.support.rows import Rows


class Someone(NamedTuple):
    device: Visitor
    id: str


def new_key():
    return secrets.token_urlsafe(18)


async def link(path):
    return {"url": path}


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def settle():
    for _ in range(200):
        await asyncio.sleep(0)


class Storage(RowStorage):
    broken = False
    reads = 0

    def __init__(self):
        self.page = Rows()
        super().__init__(Page(self.page.answer))

    async def read(self, code, after_seq):
        self.reads += 1
        return await super().read(code, after_seq)

    async def write(self, write):
        if self.broken:
            raise Unavailable("the disk is full")
        return await super().write(write)


class Computing(InlineComputing):
    def __init__(self):
        self.asked = []
        self.before = lambda *_: None

    async def run(self, kind, job, *arguments):
        self.asked.append((kind, arguments[0]))
        await asyncio.sleep(0)
        self.before(kind, *arguments)
        return await super().run(kind, job, *arguments)


class Host:
    def __init__(self, storage=None, **options):
        self.now, self.storage, self.computing = 1000.0, storage or Storage(), Computing()
        clock = Clock(lambda: self.now, lambda: self.now, self._sleep)
        self.app = Application(self.storage, self.computing, clock, **options)

    async def _sleep(self, seconds):
        until = self.now + seconds
        while self.now < until:
            await asyncio.sleep(0)

    async def wait(self, seconds, step=1):
        for _ in range(round(seconds / step)):
            self.now += step
            await settle()

    async def call(self, method, path, who=None, client=None, **body):
        """`who` is a token, or a whole `Visitor`."""
        visitor = who if isinstance(who, Visitor) else Visitor(who, client)
        status, text = await self.app.call(
            method, path, json.dumps(body).encode(), visitor._replace(link=link)
        )
        return status, json.loads(text)

    async def refused(self, *arguments, **body):
        status, answer = await self.call(*arguments, **body)
        assert status >= 400, answer
        return answer["code"]

    async def player(self, name, who=None, **settings):
        """A new player, on a new device unless one is given."""
        who = who or Visitor(new_key())
        return Someone(
            who,
            (await self.ok("POST", "/players", who, key=new_key(), name=name, settings=settings))["player"],
        )

    async def seated(self, people, game="skipbo", bots=(), **more):
        """The path of a table where these have been dealt a game."""
        seats = ["human"] * len(people) + [f"bot:{bot}" for bot in bots]
        path = "/tables/" + (await self.ok("POST", "/tables", game=game, seats=seats, **more))["code"]
        for one in people:
            await self.ok("POST", f"{path}/join", one.device, player=one.id)
        await self.ok("POST", f"{path}/start", people[0].device)
        return path

    async def finish(self, path, devices):
        """Each seat's device makes its first legal move until the game is over."""
        for _ in range(20_000):
            if (state := await self.ok("GET", path))["result"]:
                self.now += 1
                return state
            turn = state["view"]["turn"]
            if turn < len(devices) and not state["table"]["seats"][turn]["stand_in"]:
                await self.move(path, devices[turn])
            elif all(seat["bot"] or seat["stand_in"] for seat in state["table"]["seats"]):
                self.now += 1  # bots alone give way to people
            await asyncio.sleep(0)
        raise AssertionError("the game did not end")

    async def ok(self, *arguments, **body):
        status, answer = await self.call(*arguments, **body)
        assert status < 300, answer
        return answer

    async def game(self, game="skipbo", seats=("human", "human"), pace="instant", **more):
        """The table's path, and its people's tokens."""
        path = "/tables/" + (await self.ok("POST", "/tables", game=game, seats=seats, **more))["code"]
        joined = [await self.ok("POST", f"{path}/join") for _ in range(seats.count("human"))]
        tokens = [one["token"] for one in joined]
        await self.ok("PATCH", f"/players/{joined[0]['player']}", tokens[0], settings={"pace": pace})
        await self.ok("POST", f"{path}/start", tokens[0])
        return path, tokens

    async def move(self, path, token, client=None, which=0):
        state = await self.ok("GET", path, token)
        return await self.call(
            "POST", f"{path}/moves", token, client, seq=state["seq"], move=state["legal"][which]
        )

    async def listen(self, path, token, client=None):
        """A list that fills with what a subscriber is sent."""
        subscription, heard = self.app.subscription(), []
        visitor = token if isinstance(token, Visitor) else Visitor(token, client)
        await subscription.hello(Request(self.app, visitor, path.rpartition("/")[2]), watch=True)

        async def collect():
            while True:
                heard.append(await subscription.next())

        self.listening = [*getattr(self, "listening", []), asyncio.create_task(collect())]
        await settle()
        return heard
