"""Opening a table, and arranging it before the deal. A list of `bots` has a level or `None` for each seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kortbord.games import find_game
from kortbord.tables import refusals
from kortbord.tables.room import Room, Seat, Settings
from kortbord.tables.table import Caller, Table, require_host

LESSON_SEATS = (None, "easy")
_CHANGEABLE_IN_PLAY = {"pace", "hints"}


def open_room(
    game: str, bots: Sequence[str | None], rules: Mapping[str, Any], settings: Mapping[str, Any]
) -> Room:
    seats = [Seat(bot) for bot in bots]
    room = Room(find_game(game).name, seats, chosen_rules=dict(rules), settings=Settings(**settings))
    _check(room)
    return room


def open_lesson(game: str, settings: Mapping[str, Any]) -> Room:
    room = open_room(game, LESSON_SEATS, {}, {**settings, "match": None})
    room.lesson = True
    return room


def arrange(
    table: Table,
    caller: Caller,
    *,
    bots: Sequence[str | None] | None = None,
    rules: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    swap: Sequence[int] | None = None,
) -> Table:
    require_host(caller)
    after = table.draft()
    room = after.room
    changed = {
        name: value for name, value in (settings or {}).items() if getattr(room.settings, name) != value
    }
    if changed.keys() - _CHANGEABLE_IN_PLAY or (bots, rules, swap) != (None, None, None):
        if room.lesson:
            raise refusals.lesson_is_fixed()
        if table.phase != "lobby":
            raise refusals.already_started()
    room.settings = replace(room.settings, **changed)
    if rules is not None:
        room.chosen_rules = dict(rules)
    if bots is not None:
        room.seats = _reseated(room.seats, bots)
    if swap is not None:
        one, other = swap
        room.seats[one], room.seats[other] = room.seat(other), room.seat(one)
    if table.phase == "lobby":
        _check(room)
    return after


def _reseated(old: Sequence[Seat], bots: Sequence[str | None]) -> list[Seat]:
    """People keep their seat if it is still for people, and otherwise move to a free one."""
    seats = [Seat(bot) for bot in bots]
    displaced = []
    for number, seat in enumerate(old):
        if seat.people and number < len(seats) and seats[number].is_free:
            seats[number] = seat
        elif seat.people:
            displaced.append(seat)
    free = [number for number, seat in enumerate(seats) if seat.is_free]
    if len(displaced) > len(free):
        raise refusals.seat_needed()
    for number, seat in zip(free, displaced, strict=False):
        seats[number] = seat
    return seats


def _check(room: Room) -> None:
    room.rules()
    room.goal()
    if all(seat.bot for seat in room.seats):
        raise refusals.no_human_seat()
