"""Finished games: lists of them, their records, and what can be made of one.

A game's id is told only to those who may see the game, so knowing it is enough.
"""

from collections.abc import Sequence

from kortbord.app import decoding, errors, stored
from kortbord.app.books import read_games
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.people import refusals as people_refusals
from kortbord.people import results
from kortbord.people.lines import Line
from kortbord.tables import refusals, showing
from kortbord.tables.finished import Finished


def shown_game(game: Finished, at: float) -> Json:
    return {**showing.finished_game(game), "finished_at": stored.iso_time(at)}


async def page(lines: Sequence[Line], limit: int | None) -> Json:
    """The last `limit` of them, oldest first."""
    if limit is not None and limit < 1:
        raise errors.bad_request("limit", "must be at least 1")
    shown = lines[-limit:] if limit else list(lines)
    games = [shown_game(game, line.at) async for line, game in read_games(shown)]
    return {"games": games, "more": len(shown) < len(lines)}


async def _tables_games(request: Request) -> list[Line]:
    return sorted((await request.app.books.about([request.code])).games(), key=lambda line: line.number)


@route("GET", "/tables/{code}/games")
async def games(request: Request, before: int | None = None, limit: int | None = None) -> Json:
    """The table's finished games, oldest first: all of them, or the last `limit` before that number."""
    await request.look(watch=True)
    return await page(
        [one for one in await _tables_games(request) if before is None or one.number < before], limit
    )


@route("GET", "/me/games")
async def my_games(request: Request, before: str | None = None, limit: int | None = None) -> Json:
    """The games of the token's player at all tables. `before` is a `number` or an id from the list."""
    if not (held := await request.held()):
        raise people_refusals.unknown_device() if request.visitor.token else refusals.no_token()
    lines = (await request.app.books.about(held)).games()
    numbers = {line.id: number for number, line in enumerate(lines, 1)}
    if before is not None:
        if before not in numbers and not (before.isascii() and before.isdigit() and len(before) < 10):
            raise errors.bad_request("before", "must be the number or the id of one of these games")
        lines = lines[: max((numbers.get(before) or int(before)) - 1, 0)]
    found = await page(lines, limit)
    return {**found, "games": [{**game, "number": numbers[game["id"]]} for game in found["games"]]}


@route("GET", "/tables/{code}/games/{number}/record")
@route("GET", "/tables/{code}/record")
async def tables_record(request: Request, number: int | None = None) -> Json:
    """A finished game, the last one unless a number is given, and never one in play."""
    table, _ = await request.look(watch=True)
    if table.room.finished is None or (table.room.lesson and table.phase == "playing"):
        raise refusals.no_record()  # a lesson's record would show the very deal that is in play
    if number is None:
        return await record(request, table.room.finished.id)
    for line in await _tables_games(request):
        if line.number == number:
            return await record(request, line.id)
    raise refusals.no_game()


@route("GET", "/games/{result}/record")
async def record(request: Request, result: str) -> Json:
    game, ending, at = await request.app.books.game(result)
    return {**results.record(game, ending), "finished_at": stored.iso_time(at)}


@route("GET", "/games/{result}", limit="records")
async def last_state(request: Request, result: str) -> Json:
    """The state in which that game ended."""
    (game, ending, _), held = await request.app.books.game(result), await request.held()
    with stored.damage_of(result):
        return results.state_at_end(game, ending, held)


@route("GET", "/games/{result}/replay", limit="records")
async def games_replay(request: Request, result: str) -> bytes:
    return await request.app.advice.replay(decoding.encode(await record(request, result)).encode())


@route("GET", "/games/{result}/review", limit="records")
async def games_review(request: Request, result: str) -> bytes:
    return await request.app.advice.review(decoding.encode(await record(request, result)).encode())


@route("POST", "/replays", limit="records")
async def replay(request: Request, body: bytes, review: int = 0) -> bytes:
    """Every position of a saved record, or with `review=1` the coach's review of it."""
    advice = request.app.advice
    return await (advice.review if review else advice.replay)(body)
