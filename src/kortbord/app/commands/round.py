"""Seeing the last round again."""

from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.tables import refusals
from kortbord.tables.round import last_round


@route("GET", "/tables/{code}/round", limit="records")
async def see_round(request: Request, seat: int | None = None) -> Json:
    """As one of the device's own seats saw it, or with none as a spectator did."""
    table, caller = await request.look(watch=True)
    if seat is not None and not (caller and seat in caller.seats):
        raise refusals.no_seat()
    return {"steps": last_round(table.in_play(), seat)}
