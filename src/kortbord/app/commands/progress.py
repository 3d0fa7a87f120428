"""How a player is getting on: their last games as the coach sees them, and new tries at their mistakes."""

from itertools import islice

from kortbord.app import decoding
from kortbord.app.books import read_games
from kortbord.app.commands.games import record, shown_game
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.games import find_game

LAST_GAMES = 10
_LOOKED_THROUGH = 100
"""Games with real cards have no moves to judge, and are passed over."""


@route("GET", "/players/{player}/games")
async def last_games(request: Request, player: str, game: str = "") -> Json:
    """The player's last games that the coach can judge, the latest first, each with the player's `seat`."""
    await request.own_player(player)
    book = await request.book()
    entries, lines = book.entries(player), book.lines_of([player], find_game(game).name)
    games = [
        shown_game(found, line.at)
        | {"seat": next(seat for seat, people in enumerate(line.people) if entries.intersection(people))}
        async for line, found in read_games(list(islice(lines, _LOOKED_THROUGH)))
        if line.counts and found.recorded
    ]
    return {"games": games[:LAST_GAMES]}


@route("GET", "/games/{result}/seats/{seat}", limit="records")
async def assessment(request: Request, result: str, seat: int) -> Json:
    """How well one seat played: its good turns, its kinds of mistake, and those worth another try."""
    return await request.app.advice.assessment(decoding.encode(await record(request, result)).encode(), seat)


@route("GET", "/games/{result}/tries/{move}", limit="records")
async def try_again(request: Request, result: str, move: int, moves: str = "") -> Json:
    """The position after that many moves, and the coach's verdict on `moves` (with commas) from there."""
    data = decoding.encode(await record(request, result)).encode()
    return await request.app.advice.retry(data, move, tuple(filter(None, moves.split(","))))
