"""A made-up game with none of the optional parts works everywhere, once it is in the registry."""

import ast
import asyncio
import json
from pathlib import Path
from typing import NamedTuple

import pytest

import kortbord
from kortbord import arena, bots, coach, core
from kortbord.app.application import Application
from kortbord.app.computing import InlineComputing
from kortbord.app.host import Visitor
from kortbord.bots.judging import Judge
from kortbord.core import Event, IllegalMove, Refusal, Result, Shuffler, verbatim
from kortbord.core.options import Number
from kortbord.envs.encoding import Encoding
from kortbord.envs.pettingzoo import env
from kortbord.games import GAMES, Part
from kortbord.skittunnan import match
from kortbord.terminal.presenter import PRESENTERS, Presenter
from kortbord.training import Trainer, trainer
from tests.support.rows import Rows


class View(NamedTuple):
    seat: int | None
    turn: int
    players: int
    sticks: int

    @classmethod
    def from_dict(cls, view):
        return cls(*(view[field] for field in cls._fields))

    def to_dict(self):
        return {"game": "nim", **self._asdict()}


class Nim(core.Game):
    """Take one stick or two; whoever takes the last wins."""

    name, title, seat_counts, match_rules, view_type = "nim", "Nim", (2, 3), match, View

    def __init__(self, players=2, *, seed=None, first=0, **options):
        self.shuffler = Shuffler(seed)
        self._begin(
            self._lay_out({"players": players, "turn": first, **self.resolve_options(players, options)})
        )

    @classmethod
    def rule_options(cls, players):
        return {"sticks": Number(4 * players, 1, 10 * players)}

    @classmethod
    def _sample(cls, view, seed):
        return cls.from_position(view)

    def legal_moves(self):
        return ["1", "2"][: self.sticks]

    def play(self, move):
        if move not in self.legal_moves():
            raise IllegalMove("too_many", verbatim("Take one or two."))
        self.sticks -= int(move)
        self.moves.append(move)
        if self.sticks:
            self.turn = (self.turn + 1) % self.players
        else:
            self.result = Result(
                (self.turn,), "out", tuple(int(seat != self.turn) for seat in range(self.players))
            )

    def narrate(self, move):
        seat = self.turn
        self.play(move)
        return Event(seat, move, "take", None, ends_turn=True, revealed=False)

    def view(self, seat):
        return View(seat, self.turn, self.players, self.sticks)

    def cards_left(self):
        return [self.sticks] * self.players

    def _describe(self):
        return {"players": self.players, "turn": self.turn, "sticks": self.sticks}

    def _lay_out(self, position):
        self.players, self.turn, self.sticks = position["players"], position["turn"], position["sticks"]
        return {"players": self.players, "first": self.turn, "sticks": self.sticks}

    def _own_piles(self):
        pass


@pytest.fixture
def nim(monkeypatch):
    monkeypatch.setitem(GAMES, "nim", Nim)


def test_it_plays_in_the_arena_at_every_level(nim):
    bots.warm_up()
    assert arena.run("nim", ["easy", "random"], 100).games == 100
    standings = arena.tournament("Nim", bots.LEVELS, 10, seed=1, options={"sticks": 5})
    assert [bot.games for bot in standings.bots] == [10 * (len(bots.LEVELS) - 1)] * len(bots.LEVELS)


def test_a_table_plays_it_to_the_end_and_refuses_only_the_hint(nim):
    async def play():
        app, visitor = Application(Rows().storage(), InlineComputing()), Visitor()
        running = asyncio.create_task(app.run())

        async def call(method, path, **body):
            _, answer = await app.call(method, path, json.dumps(body).encode() if body else b"", visitor)
            return json.loads(answer)

        opened = await call("POST", "/tables", game="nim", seats=["human", "bot:expert"])
        table = f"/tables/{opened['code']}"
        visitor = Visitor(token=(await call("POST", f"{table}/join", name="Åse"))["token"])
        state, hints = await call("POST", f"{table}/start"), set()
        assert json.dumps(Nim.describe(2)["options"]) in json.dumps(state)
        while not state["result"]:
            if state["legal"]:
                hints.add((await call("GET", f"{table}/hint"))["code"])
                await call("POST", f"{table}/moves", seq=state["seq"], move="1")
            await asyncio.sleep(0.01)
            state = await call("GET", table)
        assert hints == {"missing_part"}
        record = await call("GET", f"{table}/record")
        assert kortbord.replay(record).result.to_dict() == state["result"]
        assert (await call("GET", "/book"))["played"] == 1
        running.cancel()

    asyncio.run(play())


@pytest.mark.parametrize(
    "use",
    [
        lambda: coach.review(Nim().record()),
        lambda: env("nim"),
        Nim.lesson,
        lambda: PRESENTERS.load("nim"),
        lambda: trainer("nim"),
    ],
    ids=["coach", "envs", "lesson", "terminal", "training"],
)
def test_a_missing_part_is_refused_in_plain_words(nim, use):
    with pytest.raises(Refusal, match="Nim does not offer this"):
        use()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("part", "protocol"),
    [
        ("bots", bots.GameBots),
        ("advice", bots.GameAdvice),
        ("advice", Judge),
        ("terminal", Presenter),
        ("envs", Encoding),
        ("training", Trainer),
    ],
)
def test_the_real_games_parts_have_all_that_their_protocols_name(name, part, protocol):
    wanted = {member for member in [*vars(protocol), *protocol.__annotations__] if not member.startswith("_")}
    assert wanted
    assert wanted <= set(dir(Part(part).load(name)))


def test_one_shared_line_names_the_games():
    """Help texts give examples, the package's exports are a convenience, and old data is as it was."""
    package, naming = Path(kortbord.__file__).parent, set()
    for path in package.rglob("*.py"):
        file = path.relative_to(package)
        if {*file.with_suffix("").parts} & {*GAMES, "puzzles", "upgrading"} or str(file) == "__init__.py":
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            for value in (getattr(node, field, None) for field in ("value", "module", "name")):
                if isinstance(value, str) and set(value.split(".")) & set(GAMES):
                    naming.add((file.as_posix(), node.lineno))
    assert [file for file, _ in naming] == ["games.py"]
