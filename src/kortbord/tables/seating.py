"""Who sits where. `away` is the ids of the people who are away.

A hand reaches a new token in two ways only: one of the seat's own people invites it, or the seat is away and
is given to somebody else with a notice to the whole table.
"""

from collections.abc import Set

from kortbord.tables import keys, refusals
from kortbord.tables.names import clean_name
from kortbord.tables.playing import FILLING_BOT
from kortbord.tables.room import Room, Seat
from kortbord.tables.table import Caller, Table, require_host

MOST_IN_A_SEAT = 30
INVITATIONS_KEPT = 5


def is_away(seat: Seat, away: Set[int]) -> bool:
    return bool(seat.people) and all(person.id in away for person in seat.people)


def join(
    table: Table, token: str, name: str, seat: int | None = None, invitation: str | None = None
) -> Table:
    name = clean_name(name)
    after = table.draft()
    room = after.room
    if invitation is None:
        seat = _free_seat(room, seat)
    else:
        seat, inviter = _invited_to(room, invitation)
        room.announce("shared", seat, name, inviter)
    person = room.add_person(seat, name, keys.digest(token))
    if room.host is None:
        room.host = person.id
    return after


def _free_seat(room: Room, wanted: int | None) -> int:
    free = [number for number, seat in enumerate(room.seats) if seat.is_free]
    if not free:
        raise refusals.table_full()
    if wanted is not None and not room.seat(wanted).is_free:
        raise refusals.seat_taken()
    return free[0] if wanted is None else wanted


def _invited_to(room: Room, invitation: str) -> tuple[int, str]:
    digest = keys.digest(invitation)
    for seat, person in room.people():
        if digest in person.invitation_digests:
            if len(room.seats[seat].people) >= MOST_IN_A_SEAT:
                raise refusals.seat_crowded(MOST_IN_A_SEAT)
            return seat, person.name
    raise refusals.bad_invitation()


def invite(table: Table, caller: Caller, invitation: str) -> Table:
    """The invitation belongs to the person, so it follows them to another seat and leaves with them."""
    after = table.draft()
    _, person = after.room.person(caller.id)
    person.invitation_digests = [*person.invitation_digests, keys.digest(invitation)][-INVITATIONS_KEPT:]
    return after


def rename(table: Table, caller: Caller, name: str) -> Table:
    after = table.draft()
    after.room.person(caller.id)[1].name = clean_name(name)
    return after


def stand_in(table: Table, caller: Caller, number: int, bot: str | None, away: Set[int]) -> Table:
    """Lets a bot play for a seat's people, or with `None` hands the seat back."""
    after = table.draft()
    seat = after.room.seat(number)
    if number != caller.seat:
        require_host(caller)
    if not seat.people:
        raise refusals.nobody_there()
    if bot and number != caller.seat and not is_away(seat, away):
        raise refusals.not_away()
    if seat.stand_in == bot:
        return table
    seat.stand_in = bot
    after.room.announce("stand_in" if bot else "back", number, seat.names, caller.name)
    return after


def reassign(table: Table, caller: Caller, number: int, token: str, away: Set[int]) -> Table:
    require_host(caller)
    seat = table.room.seat(number)
    if number == caller.seat or not is_away(seat, away):
        raise refusals.not_away()
    if seat.sealed and table.phase == "playing":
        raise refusals.seat_sealed()
    return reissue(table, number, token, by=caller.name)


def reissue(table: Table, number: int, token: str, by: str = "") -> Table:
    """Makes `token` the only way into the seat. Whoever runs the server may do this unasked."""
    after = table.draft()
    room = after.room
    seat = room.seat(number)
    if not seat.people:
        raise refusals.nobody_there()
    room.announce("reassigned", number, seat.names, by)
    holder = next((person for person in seat.people if person.id == room.host), seat.people[0])
    seat.people, seat.stand_in = [], None
    person = room.add_person(number, holder.name, keys.digest(token))
    if room.host == holder.id:
        room.host = person.id
    return after


def remove(table: Table, caller: Caller, person_id: int, away: Set[int]) -> Table:
    if person_id != caller.id:
        require_host(caller)
    after = table.draft()
    room = after.room
    number, person = room.person(person_id)
    seat = room.seats[number]
    seat.people.remove(person)
    for other in seat.people:
        other.invitation_digests = []  # or the removed person could come straight back
    if number != caller.seat and person_id not in away:
        seat.sealed = True
    if not seat.people:
        room.seats[number] = Seat(None if table.phase == "lobby" else seat.stand_in or FILLING_BOT)
    room.announce("removed", number, person.name, caller.name)
    if room.host == person_id:
        left = sorted((other.id in away, other.id) for _, other in room.people())
        room.host = left[0][1] if left else None
    return after


def take_over(table: Table, caller: Caller, away: Set[int]) -> Table:
    if caller.is_host:
        return table
    if table.room.host not in away:
        raise refusals.not_away()
    after = table.draft()
    after.room.host = caller.id
    after.room.announce("host", caller.seat, caller.name, caller.name)
    return after
