"""Taking, sharing and giving up seats."""

from dataclasses import dataclass, replace
from functools import partial

from kortbord import bots
from kortbord.app.commands.bodies import Keyed, Making
from kortbord.app.commands.players import Description, new_player
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.people import refusals as people_refusals
from kortbord.people.player import Player
from kortbord.tables import keys, refusals, seating
from kortbord.tables.names import clean_name
from kortbord.tables.table import Table


@dataclass
class Joining(Keyed):
    name: str | None = None
    player: str | None = None
    seat: int | None = None
    invitation: str | None = None
    ask: bool = False
    """Wait for the host's answer, for a free seat or a bot's."""
    teammate: str | None = None
    """With `ask`: wait for this player's answer, to share their seat. Between phones there are no links."""


@route("POST", "/tables/{code}/join")
async def join(request: Request, body: Joining) -> Json:
    """The first to join is the host. With no token it makes a player, and answers with their token."""
    has_token = request.visitor.token is not None
    if not has_token:
        request.visitor = request.visitor._replace(token=body.key or keys.new_token())
    await request.app.tables.get(request.code)
    if not has_token and not await request.held():
        await _make_player(request, body)
    player, held = await _who(request, body.player), await request.held()
    person = player.at_a_table()
    if body.name is not None:
        person.name = clean_name(body.name)

    def sit_down(table: Table) -> Table:
        if body.ask:
            return seating.ask_to_join(
                table, replace(person, teammate=body.teammate), held, is_owner=request.visitor.is_owner
            )
        return seating.join(table, person, held, body.seat, body.invitation, player.stock)

    table = await request.change(sit_down)
    caller = table.find([player.id]) if body.ask else table.caller([player.id])
    request.app.tables.see(table.code, [player.id])
    return {"seat": caller and caller.seat, "token": request.visitor.token, "player": player.id}


async def _make_player(request: Request, body: Joining) -> None:
    """Only for one who could sit down, so that a refusal leaves nothing behind."""
    device = request.device(kind="token")
    player = new_player(keys.id_for(device.digest, "player"), device, Description(name=body.name))
    if not body.ask:
        table = await request.app.tables.get(request.code)
        seating.join(table, player.at_a_table(), (), body.seat, body.invitation)
    request.visitor.charge("players")
    await request.app.players.create(player)
    request.forget_held()


async def _who(request: Request, wanted: str | None) -> Player:
    """One who sits here already under an old entry stays in that seat."""
    players = await request.players()
    if not players:
        raise people_refusals.unknown_device()
    player = players[0] if wanted is None else await request.own_player(wanted)
    if len(players) > 1:
        table, entries = await request.app.tables.get(request.code), (await request.book()).entries(player.id)
        return next((one for one in players if one.id in entries and table.find([one.id])), player)
    return player


@dataclass
class Verdict(Keyed):
    admit: bool


@route("POST", "/tables/{code}/asking/{player}")
async def answer_asking(request: Request, body: Verdict, player: str) -> Json:
    held, is_owner = await request.held(), request.visitor.is_owner
    answer = partial(seating.answer, player=player, admit=body.admit, held=held, is_owner=is_owner)
    return await request.state(await request.change(answer))


@route("GET", "/tables/{code}/invite")
async def invite(request: Request) -> Json:
    table, _ = await request.look(watch=True)
    return await request.link(f"/t/{table.code}")


@dataclass
class Inviting(Making):
    player: str | None = None


@route("POST", "/tables/{code}/invitation")
async def share_seat(request: Request, body: Inviting) -> Json:
    """A link with which somebody joins that player's seat, as a team."""
    secret = keys.id_for(body.key, "invitation")
    if body.player is not None and body.player not in await request.held():
        raise refusals.no_person()
    table = await request.act(lambda table, caller: seating.invite(table, body.player or caller.id, secret))
    return await request.link(f"/t/{table.code}#share={secret}")


@dataclass
class StandIn(Keyed):
    bot: str | None


@route("POST", "/tables/{code}/seats/{seat}/stand-in")
async def stand_in(request: Request, body: StandIn, seat: int) -> Json:
    bot = None if body.bot is None else bots.find_level(body.bot)
    return await request.do(
        lambda table, caller: seating.stand_in(table, caller, seat, bot, request.away(table))
    )


@route("DELETE", "/tables/{code}/players/{player}")
async def remove(request: Request, player: str) -> Json:
    return await request.do(lambda table, caller: seating.remove(table, caller, player, request.away(table)))


@route("POST", "/tables/{code}/host")
async def take_over(request: Request, body: Keyed) -> Json:
    return await request.do(lambda table, caller: seating.take_over(table, caller, request.away(table)))
