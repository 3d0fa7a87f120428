"""Making and describing players, and what is theirs alone: their record and their puzzles."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from kortbord import bots
from kortbord.app import errors, stored
from kortbord.app.commands.bodies import FromDevice, Keyed, Making
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.games import find_game
from kortbord.people import refusals
from kortbord.people.facts import Balance, Puzzle, Tally
from kortbord.people.player import Device, Player, by_id
from kortbord.people.totals import Record
from kortbord.tables import keys, seating

MOST_ON_A_DEVICE = 30
_MOST_PUZZLES = 1_500
_MOST_TALLIES = 40
_LONGEST_LEVEL = 64


@route("GET", "/me")
async def me(request: Request) -> Json:
    """The people who play on this device. Entries that have been joined are one of them."""
    request.forget_held()
    held, book = await request.players(), await request.book()
    people: dict[str, list[Player]] = {}
    for player in sorted(held, key=lambda one: book.person(one.id) != one.id):
        people.setdefault(book.person(player.id), []).append(player)
    visitor = request.visitor
    return {
        "players": [_person(request, entries) for entries in people.values()],
        "at_home": visitor.at_home,
        "is_owner": visitor.is_owner,
        "has_owner": visitor.has_owner,
    }


def _person(request: Request, entries: list[Player]) -> Json:
    devices = {device.digest: device for player in entries for device in player.devices}
    return {
        **entries[0].to_dict(),
        "ids": [player.id for player in entries],
        "settings": entries[0].settings,
        "devices": [
            {
                "id": one.id,
                "kind": one.kind,
                "label": one.label,
                "since": stored.iso_time(one.since),
                "this": at == request.digest,
            }
            for at, one in devices.items()
        ],
    }


async def own_entries(request: Request, player: str) -> list[str]:
    """The device's entries that are this person."""
    await request.own_player(player)
    return sorted((await request.book()).entries(player) & await request.held())


def if_still_own(request: Request, action: Callable[[Player], None]) -> Callable[[Player], None]:
    """The device is checked against the very player that is changed, so a removed one cannot slip in."""

    def checked(player: Player) -> None:
        if not player.has(request.digest):
            raise refusals.not_your_player()
        action(player)

    return checked


@route("GET", "/players")
async def family(request: Request) -> Json:
    if not request.visitor.at_home:
        raise refusals.not_at_home()
    book = await request.book()
    everyone = await request.app.players.find(None)
    return {"players": [one.to_dict() for one in everyone if book.person(one.id) == one.id]}


@dataclass(kw_only=True)
class Description(Keyed):
    name: str | None = None
    face: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class NewPlayer(Making, Description, FromDevice):
    pass


def new_player(id: str, device: Device, about: Description) -> Player:
    player = Player(id, device.since, devices=[device])
    player.describe(device.since, about.name, about.face, about.settings)
    return player


@route("POST", "/players", limit="players")
async def make_player(request: Request, body: NewPlayer) -> Json:
    device = request.device(body.device)
    player = new_player(keys.id_for(body.key, f"player {device.digest}"), device, body)
    made_here = [one for one in await request.players() if one.old_table is None and one.id != player.id]
    if len(made_here) >= MOST_ON_A_DEVICE:
        raise refusals.too_many_players(MOST_ON_A_DEVICE)
    await request.app.players.create(player)
    return {**await me(request), "player": player.id}


@route("PATCH", "/players/{player}")
async def describe(request: Request, body: Description, player: str) -> Json:
    """The name, face and pace follow into the player's tables."""
    entries, players = await own_entries(request, player), request.app.players
    change = if_still_own(
        request, lambda one: one.describe(request.app.clock.now(), body.name, body.face, body.settings)
    )
    for now in await players.change([by_id(player)], change):
        if body.name is not None or body.face is not None or "pace" in body.settings:
            await players.tell_tables(
                entries, partial(seating.describe, players=entries, now=now.at_a_table())
            )
    return await me(request)


@route("GET", "/players/{player}/record")
async def players_record(request: Request, player: str) -> Json:
    """The path, the album and the puzzle streak are all derived from this."""
    if not request.visitor.at_home:
        await request.own_player(player)
    book = await request.book()
    record = book.totals().records.get(book.person(player), Record())
    return {**record.to_dict(), "stickers": record.stickers, "puzzles": book.puzzles(player)}


@dataclass
class Puzzles(Keyed):
    days: dict[str, dict[str, Literal["solved", "shown"]]]


@route("POST", "/players/{player}/puzzles", limit="records")
async def note_puzzles(request: Request, body: Puzzles, player: str) -> Json:
    await request.own_player(player)
    puzzles = [Puzzle(player, date, *one) for date, day in body.days.items() for one in day.items()]
    if len(puzzles) > _MOST_PUZZLES or any(len(one.level) > _LONGEST_LEVEL for one in puzzles):
        raise errors.bad_request("body.days", f"can have {_MOST_PUZZLES} levels of {_LONGEST_LEVEL} letters")
    for date in body.days:
        if read_date(date, "body.days").isoformat() != date:
            raise errors.bad_request("body.days", "must be written as 2026-12-24")
    known = (await request.book()).puzzles(player)
    new = [one for one in puzzles if one.level not in known.get(one.date, ())]
    await request.require_room(len(new))
    await request.app.books.add(*new)
    return await players_record(request, player)


def read_date(text: str, place: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise errors.bad_request(place, "must be written as 2026-12-24") from None


@dataclass
class Tallies(Keyed):
    tallies: tuple[Tally, ...]


@route("POST", "/players/{player}/balance", limit="records")
async def open_with(request: Request, body: Tallies, player: str) -> Json:
    """What a browser of an earlier release had counted. The same tallies count once."""
    await request.own_player(player)
    if len(body.tallies) > _MOST_TALLIES:
        raise errors.bad_request("body.tallies", f"can have at most {_MOST_TALLIES} items")
    for one in body.tallies:
        one.game, one.level = find_game(one.game).name, bots.find_level(one.level)
        if not 0 <= one.streak <= one.won <= one.played < 10**9:
            raise errors.bad_request("body.tallies", "must have streak <= won <= played")
    await request.require_room()
    await request.app.books.add(Balance(player, body.tallies))
    return await players_record(request, player)
