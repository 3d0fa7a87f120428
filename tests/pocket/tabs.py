"""The pocket app's Python on its own, with a dict for the page's IndexedDB."""

import json
import secrets
from pathlib import Path

from kortbord.pocket.host import Host
from tests.support.rows import Rows


def fixture(name):
    """`saved-2` is from Save everything, and has that phone's rows. `storage-3` is its local storage."""
    return json.loads((Path(__file__).parent / f"fixtures/{name}.json").read_text(encoding="utf-8"))


def released_file(when):
    """From Save everything in release 7510220, "early" or "late" on one phone. Its rows are that phone's."""
    return fixture(f"saved-7510220-{when}")


class Tab(Rows):
    """Tabs with the same `rows` are on the same device."""

    def __init__(self, rows=None):
        super().__init__(rows)
        self.host = Host(self.answer)

    async def call(self, method, path, status=None, **body):
        answered, answer = await self.host.call(method, path, json.dumps(body))
        assert answered == status if status else answered < 300, answer
        return json.loads(answer)

    async def deal(self):
        """This device's two people at a short Skip-Bo. Returns the table's path."""
        made = await self.call("POST", "/tables", game="skipbo", seats=["human"] * 2, rules={"stock": 2})
        path = f"/tables/{made['code']}"
        for name in ("Åse", "Ola")[len((await self.call("GET", "/me"))["players"]) :]:
            await self.call("POST", "/players", key=secrets.token_hex(16), name=name)
        for player in (await self.call("GET", "/me"))["players"][:2]:
            await self.call("POST", f"{path}/join", player=player["id"])
        await self.call("POST", f"{path}/start")
        return path

    async def move(self, path, pick=0, status=None):
        """The first legal move builds if it can, and the last ones discard."""
        state = await self.call("GET", path)
        legal = state["legal"]
        return await self.call(
            "POST", f"{path}/moves", status, seq=state["seq"], move=legal[pick % len(legal)]
        )

    async def finish(self, path):
        for _ in range(5000):
            if (state := await self.move(path))["result"]:
                return state
        raise AssertionError("the game does not end")

    async def finish_and_deal(self, path):
        number = (await self.finish(path))["table"]["game_number"]
        await self.call("POST", f"{path}/next", game_number=number)

    async def game_ids(self):
        return sorted(game["id"] for game in (await self.call("GET", "/book/games?limit=200"))["games"])

    async def paths(self):
        return [f"/tables/{table['code']}" for table in (await self.call("GET", "/me/tables"))["tables"]]
