"""Taking, sharing, moving and giving up seats."""

import asyncio

from fastapi import APIRouter, Request, Response

from kortbord import bots
from kortbord.server import network
from kortbord.server.api import shapes
from kortbord.server.api.shapes import State, Visiting, house_of
from kortbord.server.errors import json_response
from kortbord.tables import keys, seating
from kortbord.tables.table import Table

router = APIRouter(prefix="/api/tables/{code}")


async def _link(request: Request, table: Table, fragment: str = "") -> Response:
    """A secret goes after the #, which browsers send to no server and so to no log."""
    base = house_of(request).site.url_to_share(request.scope["scheme"], request.headers.get("host", ""))
    return json_response(await asyncio.to_thread(network.link, f"{base}/t/{table.code}{fragment}"))


@router.post("/join", response_model=shapes.Joined)
async def join(visit: Visiting, body: shapes.Joining | None = None) -> Response:
    """The first to join is the host."""
    wish, token = body or shapes.Joining(), keys.new_token()
    table = await visit.change(
        lambda table: seating.join(table, token, wish.name or "", wish.seat, wish.invitation)
    )
    visit.token = token
    caller = visit.greet(table)
    return json_response({"seat": caller.seat, "token": token, "id": caller.id})


@router.patch("/me", response_model=State)
async def rename(visit: Visiting, body: shapes.Naming) -> Response:
    return visit.reply(await visit.act(lambda table, caller: seating.rename(table, caller, body.name)))


@router.get("/invite")
async def invite(request: Request, visit: Visiting) -> Response:
    table, _ = await visit.look()
    return await _link(request, table)


@router.post("/links")
async def seat_link(request: Request, visit: Visiting, body: shapes.LinkKind) -> Response:
    """To `move` the caller to another device, or to `share` their seat with another person."""
    if body.kind == "move":
        table, _ = await visit.look_seated()
        return await _link(request, table, f"#seat={visit.token}")
    invitation = keys.new_token()
    table = await visit.act(lambda table, caller: seating.invite(table, caller, invitation))
    return await _link(request, table, f"#share={invitation}")


@router.post("/seats/{seat}/stand-in", response_model=State)
async def stand_in(visit: Visiting, seat: int, body: shapes.StandIn) -> Response:
    bot = None if body.bot is None else bots.find_level(body.bot)
    return visit.reply(
        await visit.act(lambda table, caller: seating.stand_in(table, caller, seat, bot, visit.away(table)))
    )


@router.post("/seats/{seat}/reassign")
async def reassign(request: Request, visit: Visiting, seat: int) -> Response:
    token = keys.new_token()
    table = await visit.act(
        lambda table, caller: seating.reassign(table, caller, seat, token, visit.away(table))
    )
    return await _link(request, table, f"#seat={token}")


@router.delete("/people/{person}", response_model=State)
async def remove(visit: Visiting, person: int) -> Response:
    return visit.reply(
        await visit.act(lambda table, caller: seating.remove(table, caller, person, visit.away(table)))
    )


@router.post("/host", response_model=State)
async def take_over(visit: Visiting) -> Response:
    return visit.reply(
        await visit.act(lambda table, caller: seating.take_over(table, caller, visit.away(table)))
    )
