"""Today's puzzle."""

from kortbord.app import errors
from kortbord.app.commands.players import read_date
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.skipbo import Game


@route("GET", "/puzzles/{date}/{level}", limit="records")
async def puzzle(request: Request, date: str, level: str) -> Json:
    """The Skip-Bo puzzle of a date (2026-12-24) and level (easy, middle, hard), with a shortest solution."""
    from kortbord import puzzles  # it loads the Skip-Bo bots, which would delay the pocket app's start

    day = read_date(date, "date")
    if level not in puzzles.DEPTHS:
        raise errors.bad_request("level", f"must be one of {', '.join(puzzles.DEPTHS)}")
    found = await request.app.advice.puzzle(day, level)
    game = Game.from_position(found.position)
    return {"view": game.view(0).to_dict(), "legal": game.legal_moves(), "solution": list(found.solution)}
