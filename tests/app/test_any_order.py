"""People do anything in any order, requests come twice, answers are lost, and the server restarts.

After each request, every player that a device has gained and every seat that a person has gained must have
one of the causes that the manual lists. Each device must be shown just the hands and games of its players.
"""

import asyncio
import json
import random
from collections import Counter
from dataclasses import dataclass

import pytest

import kortbord
from kortbord.app import Application, Visitor
from kortbord.app.errors import Unavailable
from kortbord.app.host import Clock
from kortbord.app.request import Request
from kortbord.tables import keys
from tests.app.hosting import Storage, in_a_loop, link

AWAY_SECONDS = 15
STEPS = 260


class Ledger(Storage):
    """It can also store a change and then fail, as a database that is lost in mid-commit does."""

    def __init__(self):
        super().__init__()
        self.entries, self.fail_next = {}, False

    async def write(self, write):
        if stored := await super().write(write):
            if write.entry:
                assert write.seq not in self.entries
                self.entries[write.seq] = json.loads(write.entry)
            if self.fail_next:
                self.fail_next = False
                raise Unavailable("the connection was lost")
        return stored

    def moves_of(self, game_number):
        games = []
        for entry in self.entries.values():
            if "deal" in entry:
                games.append([])
            elif "undo" in entry:
                games[-1].pop()
            else:
                games[-1].append(entry["move"])
        return games[game_number - 1]


@dataclass
class Secret:
    """A link or a key, which any device may come across."""

    text: str
    players: set
    made_at: float
    uses: int = 0


@dataclass
class Sent:
    name: str
    device: Visitor
    method: str
    path: str
    body: dict | None
    secret: Secret | None
    done: bool = False


class World:
    def __init__(self, seed):
        self.dice, self.now, self.storage = random.Random(seed), 1.0, Ledger()
        self.devices = [self.new_device(is_owner=number == 0) for number in range(5)]
        self.sent, self.book, self.asked, self.pages = [], [], set(), {}
        self.secrets = {"pair": [], "paper": [], "share": []}
        self.done = Counter()
        self.start_server()

    def new_device(self, is_owner=False):
        """All but the owner's are far away, as through the tunnel."""
        return Visitor(self.key(), is_owner=is_owner, at_home=is_owner, has_owner=True, link=link)

    def start_server(self):
        clock = Clock(lambda: self.now, lambda: self.now, lambda _: asyncio.sleep(0))
        self.app, self.pages = Application(self.storage, self, clock, away_seconds=AWAY_SECONDS), {}

    async def run(self, kind, job, level, view, legal):
        """Stands in for the bots."""
        return self.pick(legal)

    def pick(self, legal):
        return legal[0] if self.dice.random() < 0.8 else self.dice.choice(legal)

    def key(self):
        return f"{self.dice.getrandbits(128):032x}"

    async def call(self, method, path, device=None, body=None):
        status, text = await self.app.call(method, path, json.dumps(body or {}).encode(), device)
        assert status < 500 or json.loads(text)["code"] == "storage_unavailable", text
        return status, json.loads(text)

    async def get(self, path, device=None):
        return (await self.call("GET", path, device))[1]

    async def table(self):
        """Unlike a call, it makes nobody present."""
        return await self.app.tables.get(self.code)

    async def holdings(self):
        """Pairs of a device's digest and a player."""
        players = await self.app.players.find(None)
        return {
            (one.digest, player.id) for player in players for one in player.devices if one.kind != "paper"
        }

    async def open(self, game, rules):
        body = {
            "game": game,
            "seats": ["human", "human", "human", "bot:easy"],
            "rules": rules,
            "key": self.key(),
        }
        body["settings"] = {"match": self.dice.choice([None, {}])}
        first, again = [await self.call("POST", "/tables", body=body) for _ in range(2)]
        assert (first, len(await self.storage.latest(None, 9))) == (again, 1)
        self.code = first[1]["code"]
        self.path = f"/tables/{self.code}"

    async def send(self, sent):
        """A request that a table has carried out changes nothing when it comes again."""
        before, held = await self.table(), await self.holdings()
        known = {player.id for player in await self.app.players.find(None)}
        status, answer = await self.call(sent.method, sent.path, sent.device, sent.body)
        after = await self.table()
        await self.check_gains(sent, held, known)
        self.check_seats(sent, before, after)
        changed = after.rev != before.rev
        assert not (changed and 400 <= status < 500), sent
        if sent.path.startswith(self.path) and sent.body:
            assert not (changed and sent.done), sent
            sent.done |= changed
        self.done[sent.name] += status < 300
        if sent.name in ("move", "undo") and status not in (401, 503):
            entry = self.storage.entries.get(sent.body["seq"] + 1, {})
            if entry.get("receipt") != keys.receipt(sent.body["key"]):
                assert status != 200
            elif sent.body["seq"] + 1 >= (await self.storage.read(self.code, 0)).entries[0][0]:
                assert status == 200
        if status < 300:
            self.hear(sent, answer, held)

    async def check_gains(self, sent, before, known):
        sender = keys.digest(sent.device.token)
        gains = await self.holdings() - before
        for digest, player in gains:
            self.done[f"gained by {sent.name}"] += 1
            if sent.name == "allow":
                entries = (await self.app.books.about(None)).entries(player)
                assert sent.device.is_owner
                assert any((digest, entry) in self.asked for entry in entries)
                continue
            assert digest == sender
            if sent.name == "new player":
                assert player not in known
            elif sent.name == "ask the owner":
                assert sent.device.is_owner
            else:
                assert (sent.name in ("pair", "paper"), player in sent.secret.players) == (True, True), sent
                assert sent.name == "paper" or (
                    self.now <= sent.secret.made_at + 600 and not sent.secret.uses
                )
        if gains and sent.secret:
            sent.secret.uses += 1
        for _, player in before - await self.holdings():
            assert (sent.name, (sender, player) in before) == ("remove device", True)

    def check_seats(self, sent, before, after):
        """A hand that a person has held goes to another only by an invitation from that seat."""
        if not before.phase == after.phase == "playing":
            self.have_held = [{one.id for one in seat.people} for seat in after.room.seats]
            return
        for have_held, old, new in zip(self.have_held, before.room.seats, after.room.seats, strict=True):
            if newcomers := {one.id for one in new.people} - have_held:
                assert not have_held or (
                    sent.name == "share" and sent.secret.players & {one.id for one in old.people}
                )
                assert not any(newcomers & others for others in self.have_held)
                have_held |= newcomers

    def hear(self, sent, answer, held):
        sender = keys.digest(sent.device.token)
        if sent.name == "ask the owner":
            self.asked.add((sender, sent.path.split("/")[2]))
        if sent.name.startswith("offer "):
            kind, text = (
                sent.name.removeprefix("offer "),
                answer.get("letters") or answer["url"].partition("=")[2],
            )
            # Only the players that the device held can be in what it offers.
            players = {player for digest, player in held if digest == sender}
            self.secrets[kind].append(Secret(text, players, self.now))

    async def wishes(self, device):
        """All that the device could ask for now, sensible or not: weight, method, path, body."""
        dice, at = self.dice, self.path
        state = await self.get(f"{at}?watch=1", device)
        table, seq = state["table"], state["seq"]
        everyone = await self.app.players.find(None)
        own = [one["id"] for one in (await self.get("/me", device))["players"]]
        if not own:
            return {"new player": (1, "POST", "/players", {"name": dice.choice(["Ola", "Åse", ""])})}
        other = dice.choice(everyone)
        player = dice.choice(own) if dice.random() < 0.85 else other.id
        seated = dice.choice([one["id"] for seat in table["seats"] for one in seat["people"]] or own)
        seat, number = dice.randrange(len(table["seats"])), table["game_number"]
        asker = dice.choice(table["asking"] or [{"id": player}])["id"]
        target = next(one for one in everyone if one.id == player)
        wishes = {
            "new player": (0.5, "POST", "/players", {}),
            "rename": (1, "PATCH", f"/players/{player}", {"name": dice.choice(["Ola", "Kari"])}),
            "offer pair": (1.5, "POST", f"/players/{player}/pairing", {}),
            "offer paper": (1, "POST", f"/players/{player}/paper", {}),
            "offer share": (2, "POST", f"{at}/invitation", {"player": player}),
            "adopt": (1, "POST", "/me/adopt", {"tokens": [other.id, keys.digest(self.devices[0].token)]}),
            "ask the owner": (1.5, "POST", f"/players/{seated}/ask", {"code": self.code}),
            "join entries": (1, "POST", "/book/joins", {"player": player, "into": other.id}),
            "part entries": (1, "DELETE", f"/book/joins/{other.id}", None),
            "join": (2 if state["you"] else 12, "POST", f"{at}/join", {"player": player}),
            "ask the host": (3, "POST", f"{at}/join", {"player": player, "ask": True}),
            "answer": (6, "POST", f"{at}/asking/{asker}", {"admit": dice.random() < 0.8}),
            "remove": (2, "DELETE", f"{at}/players/{seated}", None),
            "stand in": (
                2,
                "POST",
                f"{at}/seats/{seat}/stand-in",
                {"bot": dice.choice([None, None, "easy"])},
            ),
            "take over": (2, "POST", f"{at}/host", {}),
            "swap": (1, "PATCH", at, {"swap": [0, seat]}),
            "seats": (
                1,
                "PATCH",
                at,
                {"seats": dice.choices(["human", "human", "bot:easy"], k=dice.randint(3, 4))},
            ),
            "start": (5, "POST", f"{at}/start", {}),
            "next": (3, "POST", f"{at}/next", {"game_number": number}),
            "lobby": (1, "POST", f"{at}/lobby", {"game_number": number, "abandon": dice.random() < 0.4}),
            "undo": (
                1 if (state["you"] or {}).get("undo") is None else 20,
                "POST",
                f"{at}/undo",
                {"seq": seq},
            ),
        }
        if target.devices:
            wishes["remove device"] = (
                3,
                "DELETE",
                f"/players/{player}/devices/{dice.choice(target.devices).id}",
                None,
            )
        for one in everyone:
            for asking in one.asking:
                wishes["allow"] = (
                    4,
                    "POST",
                    f"/players/{one.id}/asks/{asking.id}",
                    {"allow": dice.random() < 0.7},
                )
        if state["legal"]:
            wishes["move"] = (30, "POST", f"{at}/moves", {"seq": seq, "move": self.pick(state["legal"])})
        for kind, path, field in [("pair", "/me/pair", "secret"), ("paper", "/me/paper", "letters")]:
            if self.secrets[kind]:
                wishes[kind] = (1.5, "POST", path, {field: self.secrets[kind][-1].text})
        if self.secrets["share"]:
            wishes["share"] = (
                3,
                "POST",
                f"{at}/join",
                {"player": player, "invitation": self.secrets["share"][-1].text},
            )
        return wishes

    async def act(self):
        device = self.dice.choice(self.devices)
        wishes = await self.wishes(device)
        [name] = self.dice.choices(list(wishes), [wish[0] for wish in wishes.values()])
        _, method, path, body = wishes[name]
        secret = self.secrets[name][-1] if name in self.secrets else None
        self.sent.append(
            Sent(name, device, method, path, body if body is None else {**body, "key": self.key()}, secret)
        )
        self.storage.fail_next = path.startswith(self.path) and self.dice.random() < 0.05
        await self.send(self.sent[-1])
        self.storage.fail_next = False

    async def step(self):
        luck = self.dice.random()
        if luck < 0.2 and self.sent:
            await self.send(self.dice.choice(self.sent[-self.dice.choice([1, 3, 30]) :]))
        elif luck < 0.22:
            self.app.bots.stop()
            self.start_server()
        elif luck < 0.28:
            self.everybody_goes_away(self.dice.choice([0, 400]))
        elif luck < 0.29:
            self.devices[self.dice.randrange(1, len(self.devices))] = self.new_device()
        elif luck < 0.31:
            await self.play_on()
        else:
            await self.act()
        for _ in range(self.dice.choice([0, 20])):
            await asyncio.sleep(0)

    def everybody_goes_away(self, seconds=0):
        for page in self.pages.values():
            page.close()
        self.pages = {}
        self.now += seconds
        for _ in range(AWAY_SECONDS + 2):
            self.now += 1
            self.app.presence.tick()

    async def play_on(self):
        """Everybody plays for a while, so that games end."""
        for _ in range(150):
            seq = (await self.table()).seq
            for device in self.devices:
                if (state := await self.get(self.path, device)).get("legal"):
                    move = {"seq": state["seq"], "move": self.pick(state["legal"])}
                    assert (await self.call("POST", f"{self.path}/moves", device, move))[0] in (200, 409)
            for _ in range(10):
                await asyncio.sleep(0)
            if seq == (await self.table()).seq:
                return

    async def check_what_is_shown(self, device):
        """Over a subscription that may have been open for long, and in the score book."""
        own = {player for digest, player in await self.holdings() if digest == keys.digest(device.token)}
        if device not in self.pages:
            self.pages[device] = self.app.subscription()
            await self.pages[device].hello(Request(self.app, device, self.code), watch=True)
        self.pages[device].wake()
        state = await self.pages[device].next()
        if state["table"]["phase"] == "playing":
            seats = {
                at
                for at, seat in enumerate(state["table"]["seats"])
                if own & {one["id"] for one in seat["people"]}
            }
            assert {view["seat"] for view in [state["view"], *state.get("views", {}).values()]} == (
                seats or {None}
            )
        listed = {game["id"] for game in (await self.get("/book/games?limit=99", device))["games"]}
        sat_in = {
            game["id"] for game in self.book if any(own & set(seat["people"]) for seat in game["players"])
        }
        assert device.at_home or listed & {game["id"] for game in self.book} == sat_in

    async def check(self):
        table = await self.table()
        room = table.room
        people = [person.id for _, person in room.people()]
        assert len(set(people)) == len(people)
        assert room.host in people or (room.host, people) == (None, [])
        assert table.phase == "lobby" or not any(seat.is_free for seat in room.seats)

        games = (await self.get(f"{self.path}/games"))["games"]
        assert games[: len(self.book)] == self.book
        for game in games[len(self.book) :]:
            record = await self.get(f"{self.path}/games/{game['number']}/record")
            assert record["moves"] == self.storage.moves_of(game["number"])
            assert kortbord.replay(record).result.to_dict() == game["result"]
            self.done["finished game"] += 1
        self.book = games
        if table.phase == "playing":
            assert table.play.game.record()["moves"] == self.storage.moves_of(room.game_number)
            assert (await self.call("GET", f"{self.path}/games/{room.game_number}/record"))[0] == 404
        await self.check_what_is_shown(self.dice.choice(self.devices))

    async def play_to_the_end(self):
        """Every device is gone. The owner plays as the host, and lets bots play on."""
        self.everybody_goes_away()
        owner = self.new_device(is_owner=True)
        if host := (await self.table()).room.host:
            assert (await self.call("POST", f"/players/{host}/ask", owner))[0] == 200
            await self.call("POST", f"{self.path}/start", owner)
            for seat in range(4):
                await self.call("POST", f"{self.path}/seats/{seat}/stand-in", owner, {"bot": "easy"})
        for _ in range(20_000):
            await asyncio.sleep(0)
            if (await self.table()).phase in (("over",) if host else ("over", "lobby")):
                return
        raise AssertionError("the game did not end")


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 1}), ("skittunnan", {})])
@in_a_loop
async def test_no_order_of_events_gives_away_a_hand_or_a_history_changes_what_was_stored_or_stops_the_game(
    game, rules
):
    done = Counter()
    for seed in range(6):
        world = World(seed)
        await world.open(game, rules)
        for _ in range(STEPS):
            await world.step()
            await world.check()
        await world.play_to_the_end()
        await world.check()
        world.app.bots.stop()
        done += world.done
    ways = {name.removeprefix("gained by ") for name in done if name.startswith("gained by ")}
    assert ways == {"new player", "pair", "paper", "ask the owner", "allow"}
    assert len(done) >= 30, done
