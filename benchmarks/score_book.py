"""What a thick score book costs: time through `kortbord.app` at home, with no results stored and with many.

    python -m benchmarks.score_book [--results N] [--moves N] [--postgres]

The two take turns, so a busy machine slows both alike. All the results are copies of one game between the
two who play, at the same table, which is the dearest way to have them.
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing

from kortbord.app import Application, Visitor
from kortbord.app.computing import InlineComputing
from kortbord.server.storage import SqlStorage
from kortbord.store.database import open_database
from kortbord.store.tables import Store
from kortbord.tables import keys
from tests.support.postgres import Postgres

ROUNDS = 20
AT_A_TIME = 1000


class Family:
    """Two people who share a tablet."""

    def __init__(self, storage: SqlStorage) -> None:
        self.storage, self.dice = storage, random.Random(1)
        self.tablet = Visitor(keys.new_token(), at_home=True)
        self.costs: dict[str, list[float]] = defaultdict(list)
        self.restart()

    def restart(self) -> None:
        self.app = Application(self.storage, InlineComputing())

    async def call(self, method: str, path: str, **body) -> dict:
        status, text = await self.app.call(method, path, json.dumps(body).encode(), self.tablet)
        assert status < 300, text
        return json.loads(text)

    async def timed(self, what: str, *calls: tuple[str, str], **body) -> dict:
        started = time.perf_counter()
        answers = [await self.call(*one, **body) for one in calls]
        self.costs[what].append(time.perf_counter() - started)
        return answers[-1]

    async def sit_down(self) -> None:
        opened = await self.call("POST", "/tables", game="skipbo", seats=["human"] * 2, rules={"stock": 5})
        self.code, self.path = opened["code"], f"/tables/{opened['code']}"
        self.players = [
            (await self.call("POST", "/players", key=keys.new_token(), name=name))["player"] for name in "AB"
        ]
        for player in self.players:
            await self.call("POST", f"{self.path}/join", player=player)
        await self.call("POST", f"{self.path}/start")

    async def move(self) -> dict:
        state = await self.call("GET", self.path)
        if state["result"]:
            state = await self.timed(
                "a deal", ("POST", f"{self.path}/next"), game_number=state["table"]["game_number"]
            )
        move = state["legal"][0] if self.dice.random() < 0.8 else self.dice.choice(state["legal"])
        after = await self.timed("a move", ("POST", f"{self.path}/moves"), seq=state["seq"], move=move)
        if after["result"]:
            self.costs["a game's last move"].append(self.costs["a move"].pop())
        return after

    async def fill_book(self, results: int) -> None:
        while not (state := await self.move())["result"]:
            pass
        game = await self.storage.fact(state["table"]["result_id"])
        for start in range(1, results, AT_A_TIME):
            ids = {
                number: keys.id_for(str(number), "copy")
                for number in range(start, min(start + AT_A_TIME, results))
            }
            self.storage.store.facts.add(
                [
                    game._replace(
                        id=id,
                        at=game.at - results + number,
                        about=[self.code, *self.players],
                        body=game.body.replace(game.id, id),
                    )
                    for number, id in ids.items()
                ]
            )
        self.costs.clear()

    async def open_start_page(self, what: str = "the start page") -> None:
        paths = ["/me", "/me/tables", "/waiting", f"/players/{self.players[0]}/record"]
        await self.timed(what, *(("GET", path) for path in paths))

    async def open_book(self) -> None:
        await self.timed("the book", ("GET", "/book"), ("GET", "/book/games?limit=20"))
        await self.timed("a pair's games", ("GET", f"/book/games?limit=20&people={','.join(self.players)}"))
        await self.timed("GET /me/games?limit=20", ("GET", "/me/games?limit=20"))


async def measure(storages: list[SqlStorage], results: int, moves: int) -> None:
    new, old = families = [Family(storage) for storage in storages]
    for family in families:
        await family.sit_down()
    await old.fill_book(results)
    for family in families:
        family.restart()
        await family.open_start_page("the first one after a restart")
    for _ in range(ROUNDS):
        for family in families * (moves // ROUNDS):
            await family.move()
        for family in families:
            await family.open_start_page()
            await family.open_book()
    print(f"{'Median time':32}{'no results':>12}{f'{results:,} results':>16}{'ratio':>8}")
    for what in sorted(new.costs.keys() & old.costs.keys()):
        one, other = (statistics.median(family.costs[what]) * 1000 for family in families)
        print(f"{what:32}{one:9.2f} ms{other:13.2f} ms{other / one:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--results", type=int, default=50_000)
    parser.add_argument("--moves", type=int, default=1500)
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = stack.enter_context(Postgres()) if arguments.postgres else None
        databases = [
            postgres.new_database() if postgres else f"{folder}/{name}.db" for name in ("new", "old")
        ]
        storages = [stack.enter_context(closing(SqlStorage(Store(open_database(one))))) for one in databases]
        asyncio.run(measure(storages, arguments.results, arguments.moves))


if __name__ == "__main__":
    main()
