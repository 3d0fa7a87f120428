"""Finding tables: by code, by who sits there, and at home by nothing at all."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from kortbord.app import errors, stored
from kortbord.app.commands.devices import asking_players
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json, Refusal, tr
from kortbord.tables import keys, showing
from kortbord.tables.table import Table

MOST_SUMMARIES = 100
_GAMES_LOADED = 12  # to say whose turn it is takes a replay, so only the latest tables in play do
_WAITING_SECONDS = 10 * 60


@dataclass
class Pasted:
    text: str


@route("POST", "/find")
async def find(request: Request, body: Pasted) -> Json:
    """The code in a link or a message. Whether there is such a table is not told."""
    if (code := keys.read_code(body.text)) is None:
        text = tr("A table’s code has {letters} letters, and no vowels or digits.", letters=keys.CODE_LENGTH)
        raise Refusal("not_a_code", text)
    return {"code": code}


@route("GET", "/me/tables")
async def my_tables(request: Request, limit: int = MOST_SUMMARIES) -> Json:
    """The tables where the device's players sit. Asking is no sign of life."""
    held = await request.held()
    found = await _latest(request, list(held), limit) if held else []
    return {"tables": await _summaries(request, found, held)}


@route("GET", "/waiting")
async def waiting(request: Request) -> Json:
    """The tables that wait for players, for a phone on the home network. Any other host lists none."""
    latest = await _latest(request, None, _GAMES_LOADED) if request.visitor.at_home else []
    found = []
    at_later_tables: set[str] = set()
    for table, at in latest:
        people = {person.id for _, person in table.room.people()}
        has_been_left = bool(people) and people <= at_later_tables
        is_recent = request.app.clock.now() - at < _WAITING_SECONDS
        if _is_waiting(request, table, is_recent and not has_been_left):
            found.append((table, at))
        at_later_tables |= people
    return {
        "tables": await _summaries(request, found, await request.held()),
        "at_home": request.visitor.at_home,
    }


def _is_waiting(request: Request, table: Table, even_unwatched: bool) -> bool:
    """For a new player, or for somebody who is away and may have lost their seat."""
    app = request.app
    on_a_screen = bool(app.tables.subscriptions(table.code))
    if table.phase == "lobby" and any(seat.is_free for seat in table.room.seats):
        return on_a_screen or even_unwatched
    return on_a_screen and bool(app.presence.away(table))


@route("GET", "/all-tables")
async def all_tables(request: Request, limit: int = MOST_SUMMARIES) -> Json:
    """For the owner: the tables that were last played at, whoever sits there."""
    request.require_owner()
    found = await _latest(request, None, limit)
    return {"tables": await _summaries(request, found, await request.held())}


@route("GET", "/asking")
async def asking(request: Request) -> Json:
    """For the owner: the devices that ask for a player, and the players who ask for a seat."""
    request.require_owner()
    tables = await _latest(request, None, _GAMES_LOADED)
    seats = [
        {"code": table.code, "id": one.id, "name": one.name, "face": one.face}
        for table, _ in tables
        for one in table.room.asking
        if one.teammate is None
    ]
    return {"players": await asking_players(request), "tables": seats}


async def _latest(request: Request, players: Sequence[str] | None, limit: int) -> list[tuple[Table, float]]:
    """A damaged one does not hide the others."""
    found = []
    for code, at, room in await request.app.storage.latest(players, max(1, min(limit, MOST_SUMMARIES))):
        with suppress(errors.Damaged):
            found.append((stored.read_listed(code, room), at))
    return found


async def _summaries(
    request: Request, found: Sequence[tuple[Table, float]], held: Collection[str]
) -> list[Json]:
    in_play = [table.code for table, _ in found if table.phase == "playing"][:_GAMES_LOADED]
    shown = []
    for table, at in found:
        loaded = table
        if table.code in in_play:
            with suppress(errors.Damaged):
                loaded = await request.app.tables.get(table.code)
        summary = showing.summary(loaded, request.app.presence.away(loaded), held)
        shown.append({**summary, "changed_at": stored.iso_time(at)})
    return shown
