"""Turns by message. Only the pocket app's own page uses these: the phone holds the whole deck anyway."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kortbord import bots
from kortbord.app import errors, turn_links
from kortbord.app.commands.bodies import FromDevice, Making
from kortbord.app.commands.players import Description, me, new_player
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.games import find_game
from kortbord.people import devices, facts
from kortbord.people.facts import Join
from kortbord.people.player import by_id
from kortbord.tables import by_message, keys, refusals, seating
from kortbord.tables.by_message import Copy, News
from kortbord.tables.names import clean_face, clean_name, unique_name
from kortbord.tables.room import Person, Room, Seat
from kortbord.tables.table import Table

_MOST_OTHERS = 3


@dataclass
class Other:
    """Somebody from the score book, by their id, or a new name."""

    name: str
    id: str | None = None
    face: str | None = None


@dataclass
class NewGame(Making):
    game: str
    player: str
    others: list[Other]
    bots: list[str] = field(default_factory=list)
    rules: dict[str, Any] = field(default_factory=dict)


@route("POST", "/turns")
async def deal_by_message(request: Request, body: NewGame) -> Json:
    request.require_owner()
    own, book = (await request.own_player(body.player)).at_a_table(), await request.book()
    people = [own]
    for other in body.others:
        name = unique_name(clean_name(other.name), [person.name for person in people])
        people.append(Person(other.id or facts.unclaimed_id(name, own.id), name, clean_face(other.face)))
    ids = {person.id for person in people if keys.is_id(person.id)}
    if not 0 < len(body.others) <= _MOST_OTHERS or len(ids) < len(people):
        raise errors.bad_request("body.others", f"must be 1 to {_MOST_OTHERS} other people")
    # The others' books know this player by the entry that sat with them last.
    entries = book.entries(own.id) & await request.held()
    if last := next(book.lines_of([own.id, people[1].id]), None):
        own.id = next((one for seat in last.people for one in seat if one in entries), own.id)
    seats = [*(Seat(people=[one]) for one in people), *(Seat(bots.find_level(bot)) for bot in body.bots)]
    kind = find_game(body.game)
    record = kind(len(seats), **kind.resolve_options(len(seats), body.rules)).record()
    return await _take_in(request, Copy(keys.id_for(body.key, "by message")[:16], seats, record))


@dataclass
class Message:
    text: str


@route("POST", "/turns/open")
async def open_link(request: Request, body: Message) -> Json:
    request.require_owner()
    return await _take_in(request, turn_links.read(body.text))


async def _take_in(request: Request, copy: Copy) -> Json:
    """The state of this phone's table for that game, with `news` of what the copy was to it."""
    own, book = {one.id: one for one in await request.players()}, await request.book()
    news: list[tuple[Table, News]] = []

    def take_in(table: Table) -> Table:
        after, what = by_message.take_in(table, copy)
        news.append((table, what))
        for entry in own if after is not table else ():  # a link has no pace, and may have an old name
            player = own.get(book.person(entry), own[entry])
            after.room = seating.describe(after, [entry], player.at_a_table()).room
        return after

    opened = await request.app.tables.create(Room(copy.record["game"], copy.seats), copy.id)
    table = await request.app.tables.change(opened.code, take_in)
    before, what = news[-1]
    if (undone := before.room.finished) and undone.id != (table.room.finished and table.room.finished.id):
        await request.app.books.retract(undone.id, undone)
    return {**await request.state(table), "news": what}


@dataclass
class Claim(FromDevice):
    seat: int
    player: str | None = None
    """Which of this phone's players it is. With none, the name in the seat becomes a new one."""


@route("POST", "/tables/{code}/turn/claim")
async def claim_seat(request: Request, body: Claim) -> Json:
    """A seat has the same id on every phone, so the phone gains that entry and joins it to its player."""
    request.require_owner()
    table, _ = await request.look(watch=True)
    if table.room.by_message is None or not (people := table.room.seat(body.seat).people):
        raise refusals.nobody_there()
    person, device, players = people[0], request.device(body.device), request.app.players
    own = await request.own_player(body.player) if body.player else None
    about = Description(
        name=person.name, face=person.face, settings=own.settings if own else {"pace": "normal"}
    )
    await players.create(entry := new_player(person.id, device, about))
    await players.change_devices([by_id(person.id)], partial(devices.add, device=device), "device_allowed")
    if own and own.id != person.id:
        await request.app.books.add(Join(person.id, own.id))
    await request.change(lambda table: seating.describe(table, [person.id], (own or entry).at_a_table()))
    return {**await me(request), "player": own.id if own else person.id}


@route("GET", "/tables/{code}/turn")
async def turn_link(request: Request, taken: int = 0) -> Json:
    """What follows `#/turn/` in a link whose other parts take `taken` letters."""
    request.require_owner()
    table, _ = await request.look(watch=True)
    if (copy := by_message.copy_of(table)) is None or table.bot_to_move:
        raise refusals.stale()
    return {"seq": table.seq, "text": turn_links.write(copy, turn_links.LONGEST_LINK - taken)}
