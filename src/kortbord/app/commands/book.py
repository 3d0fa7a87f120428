"""The score book: what it adds up to, and what people write in it themselves."""

import datetime
from dataclasses import dataclass
from itertools import combinations, dropwhile, islice

from kortbord.app import errors, stored
from kortbord.app.books import read_game
from kortbord.app.commands.bodies import Keyed, Making
from kortbord.app.commands.games import page, shown_game
from kortbord.app.commands.players import read_date
from kortbord.app.host import Fact
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json, Result, reading
from kortbord.games import find_game
from kortbord.people import facts, handicap, refusals, results
from kortbord.people.book import Book
from kortbord.people.facts import Join
from kortbord.people.player import by_id
from kortbord.tables import keys
from kortbord.tables.finished import Finished, Occupant
from kortbord.tables.keys import is_id
from kortbord.tables.names import clean_name

_MOST_LISTED = 200
_HIGHEST_SCORE = 9_999


@route("GET", "/book")
async def statistics(request: Request, game: str | None = None) -> Json:
    book, held = await request.book(), await request.held()
    totals = book.totals(find_game(game).name if game else None)
    records = totals.records
    ranked = sorted(records, key=lambda who: (-records[who].won, records[who].played, who))[:_MOST_LISTED]
    entries = {who: sorted(book.entries(who)) for who in ranked}
    known = await _known(request, book, [entry for some in entries.values() for entry in some])
    players = {one.id for one in await request.app.players.find([by_id(who) for who in ranked])}

    def person(who: str) -> Json:
        named = next((known[one] for one in (who, *entries[who]) if one in known), Occupant())
        return {
            **named.to_dict(0),
            "id": who,
            "nameless": not any(named.names),
            "mine": not held.isdisjoint(entries[who]),
            "unclaimed": who not in players,
            "entries": [
                {"id": one, "name": "".join(known.get(one, named).names)}
                for one in entries[who]
                if one != who
            ],
            **records[who].to_dict(),
        }

    beaten = totals.beaten
    return {
        "family": request.visitor.at_home,
        "played": totals.played,
        "people": [person(who) for who in ranked],
        "pairs": [
            {"who": [one, other], "won": [beaten[one, other], beaten[other, one]]}
            for one, other in combinations(ranked, 2)
            if beaten[one, other] or beaten[other, one]
        ],
        "deepest": totals.highest[False]._asdict() if False in totals.highest else None,
        "biggest": totals.highest[True]._asdict() if True in totals.highest else None,
    }


async def _known(request: Request, book: Book, entries: list[str]) -> dict[str, Occupant]:
    """What each entry is called now. Outside the family, others are known only as they sat at the table."""
    visible = entries if request.visitor.at_home else set(entries) & await request.held()
    players = await request.app.players.find([by_id(entry) for entry in visible])
    known = {one.id: Occupant((one.id,), (one.name,), one.face) for one in players}
    for entry in entries:
        if entry not in known and entry in book.last_game and (game := read_game(book.last_game[entry])):
            seat = next(seat for seat in game.seats if entry in seat.people)
            names = dict(zip(seat.people, seat.names, strict=False))
            known[entry] = Occupant((entry,), (names.get(entry, ""),), seat.face)
    return known


@route("GET", "/book/games")
async def books_games(
    request: Request,
    people: str = "",
    game: str | None = None,
    code: str | None = None,
    before: str | None = None,
    limit: int = 20,
) -> Json:
    """The games that all of `people` (ids, with commas) sat in. `before` is a game's id."""
    if code is None:
        book = await request.book()
    else:
        book = await request.app.books.about([(await request.look(watch=True))[0].code])
    lines = book.lines_of(list(filter(None, people.split(",", 9))), find_game(game).name if game else None)
    if before is not None:
        lines = islice(dropwhile(lambda line: line.id != before, lines), 1, None)
    limit = min(limit, _MOST_LISTED)
    return await page(list(islice(lines, max(limit, 0) + 1))[::-1], limit)


@route("GET", "/tables/{code}/suggestion")
async def suggest_stock(request: Request) -> Json:
    table, _ = await request.look(watch=True)
    return {"suggestion": handicap.suggestion(await request.book(), table.room)}


@dataclass
class Sitter:
    player: str | None = None
    name: str = ""


@dataclass
class RealGame(Making):
    game: str
    seats: list[Sitter]
    winners: list[int]
    scores: list[int] | None = None
    date: str | None = None


@route("POST", "/book/games", limit="records")
async def write_in(request: Request, body: RealGame) -> Json:
    """A game with real cards. Outside the family, a device writes only for its own players."""
    kind, count = find_game(body.game), len(body.seats)
    reading.whole_number(count, "seats", min(kind.seat_counts), max(kind.seat_counts))
    winners = sorted({reading.whole_number(one, "winners", 0, count - 1) for one in body.winners})
    reading.whole_number(len(winners), "winners", 1, count)
    scores = reading.list_of(
        body.scores or [0] * count,
        "scores",
        lambda one, at: reading.whole_number(one, at, 0, _HIGHEST_SCORE),
        count,
    )
    book, held = await request.book(), await request.held()
    named = [seat.player for seat in body.seats if seat.player and is_id(seat.player)]
    known = await _known(request, book, named if request.visitor.at_home else list(held.intersection(named)))
    seats = tuple(_sitter(request, seat, known) for seat in body.seats)
    people = [book.person(seat.people[0]) for seat in seats]
    if len(set(people)) < count:
        raise errors.bad_request("body.seats", "has one person twice")
    if not request.visitor.at_home and held.isdisjoint(seat.people[0] for seat in seats):
        raise refusals.not_your_player()
    await request.require_room()
    at = request.app.clock.now()
    if body.date is not None:
        noon = datetime.datetime.combine(read_date(body.date, "body.date"), datetime.time(12), datetime.UTC)
        at = min(at, max(noon.timestamp(), 0))
    result = Result(tuple(winners), "out", tuple(scores))
    game = Finished(keys.id_for(body.key, "real cards"), kind.name, seats, result, {}, recorded=False)
    await request.app.storage.add_facts([stored.fact(game.id, at, game)])
    return shown_game(game, at)


def _sitter(request: Request, seat: Sitter, known: dict[str, Occupant]) -> Occupant:
    if seat.player is not None:
        if seat.player not in known:
            raise refusals.no_player() if request.visitor.at_home else refusals.not_your_player()
        return known[seat.player]
    if not (name := clean_name(seat.name)):
        raise errors.bad_request("body.seats", "each needs a player or a name")
    return Occupant((facts.unclaimed_id(name, "" if request.visitor.at_home else request.digest),), (name,))


@route("DELETE", "/book/games/{result}", status=204)
async def strike_out(request: Request, result: str) -> None:
    _, game = await request.app.books.fact(result)
    if game.code is not None:
        raise refusals.not_written_in()
    if not request.visitor.at_home and (await request.held()).isdisjoint(facts.about(game)):
        raise refusals.not_your_player()
    await request.app.books.retract(result, game)


@dataclass
class Joining(Keyed):
    player: str
    into: str


@route("POST", "/book/joins", status=204, limit="records")
async def join_entries(request: Request, body: Joining) -> None:
    """Says that two entries are one person. It changes the book, and gives no device a hand."""
    book, join = await request.book(), Join(body.player, body.into)
    await _require_both(request, join)
    if not all(map(is_id, facts.about(join))) or len(await _known(request, book, facts.about(join))) < 2:
        raise refusals.no_player()
    if book.person(join.player) == book.person(join.into):
        return
    if next(book.lines_of([join.player, join.into]), None):
        raise refusals.played_together()
    await request.require_room()
    await request.app.books.add(join, key=body.key or keys.new_token())


@route("DELETE", "/book/joins/{player}", status=204)
async def part_entries(request: Request, player: str) -> None:
    joins = (await request.book()).joins()
    for fact, join in joins.items():
        if join.player == player:
            await _require_both(request, join)
            await request.app.books.retract(fact, join)


async def _require_both(request: Request, join: Join) -> None:
    if not (await request.held()).issuperset(facts.about(join)):
        request.require_owner()


@dataclass
class Copy:
    at: float
    body: str
    detail: str


@route("GET", "/games/{result}/copy")
async def copy_game(request: Request, result: str) -> Json:
    """A result as another phone's book takes it."""
    found, _ = await request.app.books.fact(result)
    return {"at": found.at, "body": found.body, "detail": found.detail}


@dataclass
class Copying(Keyed):
    copy: Copy
    mine: dict[str, str]
    """For entries in that game, which of this device's players they are."""


@route("POST", "/book/copies", status=204)
async def take_copy(request: Request, body: Copying) -> None:
    """For the owner: a game that was played at another phone's table."""
    request.require_owner()
    given, held = (
        Fact("a copy", "game", body.copy.at, (), body.copy.body, body.copy.detail),
        await request.held(),
    )
    game, ending = stored.read_fact(given), stored.read_ending(given)
    if not isinstance(game, Finished) or not all(map(is_id, [game.id, *facts.about(game)])):
        raise errors.bad_request("body.copy", "is no game")
    with stored.damage_of(game.id):
        stored.iso_time(given.at)
        results.state_at_end(game, ending, ())
    joins = [Join(*one) for one in body.mine.items() if one[0] in facts.about(game) and one[0] not in held]
    if not held.issuperset(join.into for join in joins):
        raise refusals.not_your_player()
    await request.app.books.add(*joins)
    await request.app.storage.add_facts([stored.fact(game.id, given.at, game, ending)])
