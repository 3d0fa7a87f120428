"""Opening, arranging and playing at a table."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from kortbord import bots
from kortbord.app.commands.bodies import Keyed
from kortbord.app.decoding import given, left_out
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json, reading
from kortbord.tables import lobby, playing
from kortbord.tables.room import Room
from kortbord.tables.table import Table

_SEATS = ["human", *(f"bot:{level}" for level in bots.NAMES)]


@dataclass
class AtSeq(Keyed):
    seq: int


@dataclass
class Move(AtSeq):
    move: str


@route("POST", "/tables/{code}/moves")
async def make_move(request: Request, body: Move) -> Json:
    """Answers once the move is stored. `seq` is that of the state in which it was chosen."""
    return await request.do(lambda table, caller: playing.move(table, caller, body.seq, body.move), body.seq)


@route("POST", "/tables/{code}/undo")
async def undo(request: Request, body: AtSeq) -> Json:
    return await request.do(lambda table, caller: playing.undo(table, caller, body.seq), body.seq)


@route("GET", "/tables/{code}")
async def look(request: Request, after: int = 0, watch: int = 0) -> Json:
    """With no token, or with `watch=1` and no seat, what a spectator sees. The log begins after `after`."""
    table, _ = await request.look(watch=bool(watch))
    return await request.state(table, after)


@dataclass
class Settings:
    hints: bool = left_out()
    metres: bool = left_out()
    match: dict[str, Any] | None = left_out()  # noqa: RUF009
    ask_first: bool = left_out()
    open_hands: bool = left_out()


@dataclass
class NewTable(Keyed):
    game: str
    seats: list[str] = field(default_factory=lambda: ["human", "bot:normal"])
    rules: dict[str, Any] | None = None
    settings: Settings = field(default_factory=Settings)
    lesson: bool = False
    fit: bool = False
    """Rules that do not suit this number of seats are kept for later, and not refused."""


@route("POST", "/tables", status=201, limit="tables")
async def open_table(request: Request, body: NewTable) -> Json:
    return {"code": (await request.app.tables.create(_room(body), body.key)).code}


@route("POST", "/preview")
async def preview(request: Request, body: NewTable) -> Json:
    """The state of such a table, for choosing options before it is opened. Nothing is stored."""
    return await request.state(Table("", _room(body)))


def _room(body: NewTable) -> Room:
    if body.lesson:
        return lobby.open_lesson(body.game, given(body.settings))
    room = lobby.open_room(body.game, _read_seats(body.seats), body.rules or {}, given(body.settings))
    if not body.fit:
        room.kind.resolve_options(len(room.seats), room.chosen_rules)
    return room


def _read_seats(seats: list[str]) -> list[str | None]:
    """Each seat's bot. Only built-in levels are known here, so no request can start a program."""
    kinds = reading.list_of(seats, "seats", lambda seat, place: reading.one_of(seat, place, _SEATS))
    return [kind.partition(":")[2] or None for kind in kinds]


@dataclass
class Arrangement(Keyed):
    game: str | None = None
    seats: list[str] | None = None
    rules: dict[str, Any] | None = None
    settings: Settings = field(default_factory=Settings)
    swap: tuple[int, int] | None = None
    remove_seat: int | None = None
    first: int | None = None


@route("PATCH", "/tables/{code}")
async def arrange(request: Request, body: Arrangement) -> Json:
    """For the host. Hints, `ask_first` and `open_hands` can change in play, the rest only before the deal."""
    seats = None if body.seats is None else _read_seats(body.seats)
    return await request.do(
        lambda table, caller: lobby.arrange(
            table,
            caller,
            game=body.game,
            bots=seats,
            rules=body.rules,
            settings=given(body.settings),
            swap=body.swap,
            remove_seat=body.remove_seat,
            first=body.first,
        ),
    )


@dataclass
class Start(Keyed):
    animals: bool = False
    """Free seats go to the weakest animals."""


@route("POST", "/tables/{code}/start")
async def start(request: Request, body: Start) -> Json:
    """For the host. Bots take the free seats."""
    filling = bots.OPPONENTS if body.animals else ()
    return await request.do(lambda table, caller: playing.start(table, caller, filling))


@dataclass
class NextGame(Keyed):
    game_number: int
    game: str | None = None
    onward: bool = False
    """Each animal gives its seat to the next one on the path."""


@route("POST", "/tables/{code}/next")
async def next_game(request: Request, body: NextGame) -> Json:
    """Deals the game after number `game_number`."""
    others = dict(pairwise(bots.OPPONENTS)) if body.onward else None
    return await request.do(
        lambda table, caller: playing.next_game(table, body.game_number, caller, body.game, other_bots=others)
    )


@dataclass
class Return(Keyed):
    game_number: int | None = None
    keep: bool = False
    abandon: bool = False


@route("POST", "/tables/{code}/lobby")
async def back_to_lobby(request: Request, body: Return) -> Json:
    """For the host. `keep` keeps a match going, and `abandon` stops a game in play."""
    return await request.do(
        lambda table, caller: playing.back_to_lobby(
            table, caller, body.game_number, keep=body.keep, abandon=body.abandon
        ),
    )


@dataclass
class Seen(Keyed):
    result: str | None = None


@route("POST", "/tables/{code}/seen")
async def see_result(request: Request, body: Seen) -> Json:
    return await request.do(lambda table, caller: playing.see_result(table, caller, body.result))


@route("GET", "/tables/{code}/hint")
async def hint(request: Request) -> Json:
    return await request.app.advice.hint(*await request.look_seated())


@dataclass
class Reaction(Keyed):
    reaction: Literal["clap", "laugh", "wow", "oops", "think", "heart"]
    seat: int | None = None


@route("POST", "/tables/{code}/reactions", status=204, limit="reactions")
async def react(request: Request, body: Reaction) -> None:
    table, caller = await request.look_seated()
    seat = body.seat if body.seat in caller.seats else caller.seat
    request.app.announce(["reaction", table.code, seat, body.reaction])
