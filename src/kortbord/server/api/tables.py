"""Opening, arranging and playing at a table."""

from fastapi import APIRouter, Request, Response

from kortbord.server.api import shapes
from kortbord.server.api.shapes import State, Visiting, house_of
from kortbord.server.errors import json_response
from kortbord.server.limits import address_of
from kortbord.tables import lobby, playing

router = APIRouter(prefix="/api/tables")


@router.post("/{code}/moves", response_model=State)
async def make_move(visit: Visiting, body: shapes.Move) -> Response:
    """Answers once the move is stored. `seq` is that of the state in which it was chosen."""
    table = await visit.act(lambda table, caller: playing.move(table, caller, body.seq, body.move))
    return visit.reply(table, body.seq)


@router.get("/{code}", response_model=State)
async def look(visit: Visiting) -> Response:
    """With no token, what a spectator sees."""
    table, _ = await visit.look()
    return visit.reply(table)


@router.post("", status_code=201, response_model=shapes.Created)
async def open_table(request: Request, body: shapes.NewTable) -> Response:
    if body.lesson:
        room = lobby.open_lesson(body.game, body.settings.given())
    else:
        room = lobby.open_room(
            body.game, shapes.read_seats(body.seats), body.rules or {}, body.settings.given()
        )
    house = house_of(request)
    house.limits.tables.take(address_of(request.client))
    table = await house.open_table(room)
    return json_response({"code": table.code}, 201)


@router.patch("/{code}", response_model=State)
async def arrange(visit: Visiting, body: shapes.Arrangement) -> Response:
    """For the host. Pace and hints can change at any time, the rest only before the deal."""
    bots = None if body.seats is None else shapes.read_seats(body.seats)
    table = await visit.act(
        lambda table, caller: lobby.arrange(
            table, caller, bots=bots, rules=body.rules, settings=body.settings.given(), swap=body.swap
        )
    )
    return visit.reply(table)


@router.post("/{code}/start", response_model=State)
async def start(visit: Visiting) -> Response:
    """For the host. Free seats are given to bots."""
    return visit.reply(await visit.act(playing.start))


@router.post("/{code}/next", response_model=State)
async def next_game(visit: Visiting, body: shapes.NextGame) -> Response:
    """Deals the game after number `game_number`."""
    return visit.reply(await visit.act(lambda table, _: playing.next_game(table, body.game_number)))


@router.post("/{code}/lobby", response_model=State)
async def back_to_lobby(visit: Visiting) -> Response:
    return visit.reply(await visit.act(playing.back_to_lobby))


@router.post("/{code}/undo", response_model=State)
async def undo(visit: Visiting, body: shapes.AtSeq) -> Response:
    return visit.reply(await visit.act(lambda table, caller: playing.undo(table, caller, body.seq)), body.seq)


@router.get("/{code}/hint")
async def hint(visit: Visiting) -> Response:
    return json_response(await visit.house.advisers.hint(*await visit.look_seated()))


@router.post("/{code}/reactions", status_code=204)
async def react(visit: Visiting, body: shapes.Reaction) -> None:
    table, caller = await visit.look_seated()
    visit.house.limits.messages.take((table.code, caller.id))
    visit.house.react(table.code, caller.seat, body.reaction)
