"""Opening a table, and arranging it before the deal. A list of `bots` has a level or `None` for each seat.

A rule whose value is a list has one entry a seat, and the entry follows the person.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kortbord.core import Result, reading
from kortbord.games import find_game
from kortbord.tables import refusals
from kortbord.tables.finished import Finished
from kortbord.tables.room import Room, Seat, Settings
from kortbord.tables.table import Caller, Table, require_host

LESSON_SEATS = (None, "hare")
HANDICAP = "stock"
"""The rule that can be set for each seat, in the games that have it."""
_CHANGEABLE_IN_PLAY = {"hints", "ask_first", "open_hands"}


def open_room(
    game: str, bots: Sequence[str | None], rules: Mapping[str, Any], settings: Mapping[str, Any]
) -> Room:
    seats = [Seat(bot) for bot in bots]
    kind = find_game(game)
    known = reading.known_options(rules, *kind.rule_options(kind.seat_counts[0]))
    room = Room(kind.name, seats, chosen_rules=dict(known), settings=Settings(**settings))
    check(room)
    return room


def open_lesson(game: str, settings: Mapping[str, Any]) -> Room:
    room = open_room(game, LESSON_SEATS, {}, {**settings, "match": None})
    room.lesson = True
    return room


def arrange(
    table: Table,
    caller: Caller,
    *,
    game: str | None = None,
    bots: Sequence[str | None] | None = None,
    rules: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    swap: Sequence[int] | None = None,
    remove_seat: int | None = None,
    first: int | None = None,
) -> Table:
    """`rules` changes those that it names, and `None` puts one back to its default."""
    require_host(caller)
    after = table.draft()
    room = after.room
    changed = {
        name: value for name, value in (settings or {}).items() if getattr(room.settings, name) != value
    }
    if changed.keys() - _CHANGEABLE_IN_PLAY or (game, bots, rules, swap, remove_seat) != (None,) * 5:
        if room.lesson:
            raise refusals.lesson_is_fixed()
        if table.phase != "lobby":
            raise refusals.already_started()
    if game is not None:
        change_game(room, game, caller)
        if (bots, swap, remove_seat) == (None, None, None):
            _drop_extra_seats(room)
    room.settings = replace(room.settings, **changed)
    if first is not None:
        room.seat(first)
        room.chosen_first = first
    if bots is not None:
        origins = _origins(room.seats, bots)
        kept = [None if old is None or not room.seats[old].people else room.seats[old] for old in origins]
        _reorder(room, origins, [seat or Seat(bot) for seat, bot in zip(kept, bots, strict=True)])
    if swap is not None:
        if not set(swap) <= set(range(len(room.seats))):
            raise refusals.no_seat()
        one, other = swap
        order = [{one: other, other: one}.get(number, number) for number in range(len(room.seats))]
        _reorder(room, order, [room.seats[old] for old in order])
    if remove_seat is not None:
        if room.seat(remove_seat).people:
            raise refusals.seat_needed()
        order = [number for number in range(len(room.seats)) if number != remove_seat]
        _reorder(room, order, [room.seats[old] for old in order])
    if table.phase == "lobby":
        resized = len(room.seats) != len(table.room.seats)
        if resized or changed.keys() - _CHANGEABLE_IN_PLAY:
            end_match(room, caller)
        check(room)
        _choose_rules(room, rules or {})
    return after


def _choose_rules(room: Room, rules: Mapping[str, Any]) -> None:
    """Only the new choices must suit the seats. Earlier ones are kept for when they do again."""
    given = {name: value for name, value in rules.items() if value is not None}
    room.kind.resolve_options(len(room.seats), {**room.rules(), **given})
    room.chosen_rules = {name: one for name, one in room.chosen_rules.items() if name not in rules} | given


def stocks(rules: Mapping[str, Any], seats: int) -> list[int]:
    """Each seat's own, or none in a game that has no such rule."""
    sizes = rules.get(HANDICAP, [])
    return list(sizes) if isinstance(sizes, list) else [sizes] * seats


def shorten_stock(room: Room, seat: int, size: int | None) -> None:
    sizes = stocks(room.rules(), len(room.seats))
    if size and sizes and size < sizes[seat] and not room.lesson:
        room.chosen_rules[HANDICAP] = [*sizes[:seat], size, *sizes[seat + 1 :]]


def change_game(room: Room, game: str, caller: Caller) -> None:
    """The table remembers the rules of each game that it has played."""
    kind = find_game(game)
    if kind.name == room.game:
        return
    end_match(room, caller)
    room.announce("game", room.person(caller.id)[0], caller.name, caller.name)
    room.other_rules[room.game] = room.chosen_rules
    room.game, room.chosen_rules = kind.name, room.other_rules.pop(kind.name, {})
    if room.settings.match is not None:
        room.settings.match = {}


def _drop_extra_seats(room: Room) -> None:
    """The last seats without people go, until the game can be played by those that are left."""
    order = list(range(len(room.seats)))
    empty = [number for number in order if not room.seats[number].people]
    while empty and len(order) not in room.kind.seat_counts:
        order.remove(empty.pop())
    _reorder(room, order, [room.seats[old] for old in order])


def end_match(room: Room, caller: Caller) -> None:
    """Clears the score sheet. The games stay in the score book."""
    if room.sheet and (room.deal_seq is None or room.match_goes_on()):
        room.announce("match_ended", room.person(caller.id)[0], caller.name, caller.name)
    room.sheet = []


def free_seat(room: Room, number: int) -> None:
    """Whoever sits there next does not inherit the last person's handicap."""
    seats = [Seat() if at == number else seat for at, seat in enumerate(room.seats)]
    _reorder(room, [None if at == number else at for at in range(len(seats))], seats)


def _origins(old: Sequence[Seat], bots: Sequence[str | None]) -> list[int | None]:
    """For each new seat, the old one that it goes on from. People keep their order, and move least."""
    taken = [number for number, seat in enumerate(old) if seat.people]
    open_seats = [number for number, bot in enumerate(bots) if bot is None]
    if len(taken) > len(open_seats):
        raise refusals.seat_needed()
    moved = {}
    for index, number in enumerate(taken):
        spare = len(open_seats) - (len(taken) - index)
        _, place = min((abs(seat - number), at) for at, seat in enumerate(open_seats[: spare + 1]))
        moved[open_seats[place]], open_seats = number, open_seats[place + 1 :]
    rest = (number for number in range(len(old)) if number not in taken)
    return [moved[number] if number in moved else next(rest, None) for number in range(len(bots))]


def _reorder(room: Room, origins: Sequence[int | None], seats: list[Seat]) -> None:
    """Puts in new seats, and moves what belongs to each: its rules, and its column on the score sheet."""
    before = len(room.seats)
    for rules in (room.chosen_rules, *room.other_rules.values()):
        for name, value in rules.items():
            if isinstance(value, list) and len(value) == before and all(type(one) is int for one in value):
                rules[name] = [max(value) if old is None else value[old] for old in origins]
    order = [old for old in origins if old is not None]
    if len(order) == len(origins) == before and all(len(game.seats) == before for game in room.sheet):
        room.sheet = [_in_order(game, order) for game in room.sheet]
    room.chosen_first = origins.index(room.chosen_first) if room.chosen_first in order else None
    room.seats = seats


def _in_order(game: Finished, order: Sequence[int]) -> Finished:
    winners = tuple(seat for seat, old in enumerate(order) if old in game.result.winners)
    result = Result(winners, game.result.reason, tuple(game.result.scores[old] for old in order))
    return replace(game, seats=tuple(game.seats[old] for old in order), result=result)


def check(room: Room) -> None:
    """Refuses a table that could not be dealt."""
    room.rules()
    room.goal()
    if all(seat.bot for seat in room.seats):
        raise refusals.no_human_seat()
