"""An application on a host that a test steers: its clock moves when told, and its storage can fail."""

import asyncio
import functools
import json

from kortbord.app.memory import InlineComputing, MemoryStorage

from kortbord.app import Application, Visitor
from kortbord.app.errors import Unavailable
from kortbord.app.host import Clock
from kortbord.app.request import Request


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def settle():
    for _ in range(200):
        await asyncio.sleep(0)


class Storage(MemoryStorage):
    broken = False
    reads = 0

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

    async def call(self, method, path, token=None, client=None, **body):
        status, text = await self.app.call(method, path, json.dumps(body).encode(), Visitor(token, client))
        return status, json.loads(text)

    async def ok(self, *arguments, **body):
        status, answer = await self.call(*arguments, **body)
        assert status < 300, answer
        return answer

    async def game(self, game="skipbo", seats=("human", "human"), **more):
        """The table's path, and its people's tokens."""
        path = "/tables/" + (await self.ok("POST", "/tables", game=game, seats=seats, **more))["code"]
        tokens = [(await self.ok("POST", f"{path}/join"))["token"] for _ in range(seats.count("human"))]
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
        await subscription.hello(Request(self.app, Visitor(token, client), path.rpartition("/")[2]))

        async def collect():
            while True:
                heard.append(await subscription.next())

        self.listening = [*getattr(self, "listening", []), asyncio.create_task(collect())]
        await settle()
        return heard
