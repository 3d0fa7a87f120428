"""Sitting down, sharing a seat, and leaving it. `away` is the ids of the people who are away.

The host arranges the table, but cannot hand out a person's cards: only a seat's own people can invite
somebody into it, and a seat that a person has left stays with a bot until the next deal.
"""

from collections.abc import Collection, Set
from dataclasses import replace

from kortbord.tables import keys, lobby, refusals
from kortbord.tables.notices import Kind
from kortbord.tables.playing import FILLING_BOT
from kortbord.tables.room import Person, Room, Seat
from kortbord.tables.table import Caller, Table, require_host

MOST_IN_A_SEAT = 30
INVITATIONS_KEPT = 5
ASKING_KEPT = 6
REMOVED_KEPT = 60


def is_away(seat: Seat, away: Set[str]) -> bool:
    return bool(seat.people) and all(person.id in away for person in seat.people)


def join(
    table: Table,
    person: Person,
    held: Collection[str] = (),
    seat: int | None = None,
    invitation: str | None = None,
    stock: int | None = None,
) -> Table:
    """`held` is all the players of the device that asks, and `stock` the newcomer's own stock size."""
    if table.find([person.id]):
        return table
    room = table.room
    must_ask = person.id in room.removed or (room.settings.ask_first and invitation is None)
    if must_ask and room.host is not None and room.host not in held:
        raise refusals.ask_first()
    if invitation is not None:
        return _share(table, _inviter(room, invitation), person, held)
    after, seat = table.draft(), _free_seat(room, seat)
    _add(after.room, seat, person)
    lobby.shorten_stock(after.room, seat, stock)
    return after


def _share(table: Table, inviter: str, person: Person, held: Collection[str]) -> Table:
    seat, teammate = table.room.person(inviter)
    if table.phase == "playing" and _hands_seen(table.room, [person.id, *held]) - {seat}:
        raise refusals.already_seated()
    if len(table.room.seats[seat].people) >= MOST_IN_A_SEAT:
        raise refusals.seat_crowded(MOST_IN_A_SEAT)
    after = table.draft()
    after.room.announce("shared", seat, _add(after.room, seat, person).name, teammate.name)
    return after


def _add(room: Room, seat: int, person: Person) -> Person:
    person = replace(person, name=room.free_name(person.name, person.id), teammate=None)
    room.seats[seat].people.append(person)
    room.asking = [one for one in room.asking if one.id != person.id]
    room.removed = [one for one in room.removed if one != person.id]
    room.host = room.host or person.id
    return person


def _free_seat(room: Room, wanted: int | None) -> int:
    free = [number for number, seat in enumerate(room.seats) if seat.is_free]
    if not free:
        raise refusals.table_full()
    if wanted is not None and not room.seat(wanted).is_free:
        raise refusals.seat_taken()
    return free[0] if wanted is None else wanted


def _hands_seen(room: Room, players: Collection[str]) -> set[int]:
    """The seats that any of these players has, or has had during this game."""
    left = {number for number, seat in enumerate(room.seats) if set(seat.left) & set(players)}
    return left | {number for number, person in room.people() if person.id in players}


def _inviter(room: Room, invitation: str) -> str:
    digest = keys.digest(invitation)
    for _, person in room.people():
        if digest in person.invitation_digests:
            return person.id
    raise refusals.bad_invitation()


def invite(table: Table, player: str, invitation: str) -> Table:
    """The invitation belongs to the person, so it follows them to another seat and leaves with them."""
    after = table.draft()
    _, person = after.room.person(player)
    person.invitation_digests = [*person.invitation_digests, keys.digest(invitation)][-INVITATIONS_KEPT:]
    return after


def ask_to_join(table: Table, person: Person, held: Collection[str], *, is_owner: bool = False) -> Table:
    """For a free seat or a bot's, which the host's device, the owner and the first to come get at once.

    With a `teammate`, it is for a share in that seat.
    """
    room = table.room
    if table.find([person.id]):
        return table
    # Nobody waits for an answer that cannot be yes.
    if person.teammate is not None:
        _share(table, person.teammate, person, held)
    else:
        seat = _seat_for(table, person.id, held)
        if is_owner or room.host is None or room.host in held:
            return _let_in(table, seat, person)
    after = table.draft()
    after.room.asking = [*(one for one in room.asking if one.id != person.id), person][-ASKING_KEPT:]
    return after


def answer(table: Table, player: str, admit: bool, held: Collection[str], *, is_owner: bool = False) -> Table:
    """By the device with the players `held`. Only a seat's own person can let anybody share it.

    Whoever asked may say no too. Somebody who has had their answer already is left at that.
    """
    person = next((one for one in table.room.asking if one.id == player), None)
    if person is None:
        return table
    if admit and person.teammate is not None:
        if person.teammate not in held:
            raise refusals.not_your_seat()
        return _share(table, person.teammate, person, ())
    if not (is_owner or person.teammate in held or (player in held and not admit)):
        require_host(table.caller(held))
    if admit:
        return _let_in(table, _seat_for(table, player, ()), person)
    after = table.draft()
    after.room.asking.remove(person)
    return after


def _let_in(table: Table, seat: int, person: Person) -> Table:
    after = table.draft()
    after.room.seats[seat] = Seat(left=after.room.seats[seat].left)
    seated = _add(after.room, seat, person)
    if table.room.seats[seat].bot:
        after.room.announce("joined", seat, seated.name)
    return after


def _seat_for(table: Table, player: str, held: Collection[str]) -> int:
    """A free seat, or else a bot's. In play, nobody gets a second hand, or one that another has left."""
    room = table.room
    if room.lesson and room.host is not None:
        raise refusals.lesson_is_fixed()
    seats = [number for number, seat in enumerate(room.seats) if not seat.people]
    if not seats:
        raise refusals.table_full()
    if table.phase == "playing":
        if seen := _hands_seen(room, [player, *held]):
            seats = [number for number in seats if seen == {number} and player in room.seats[number].left]
        else:
            seats = [number for number in seats if not room.seats[number].left]
        if not seats:
            raise refusals.already_seated() if seen else refusals.seat_sealed()
    return min(seats, key=lambda number: (not room.seats[number].is_free, not room.seats[number].was_free))


def describe(table: Table, players: Collection[str], now: Person) -> Table:
    """Gives those players the name, face and pace of `now`."""
    after = table.draft()
    for _, person in after.room.people():
        if person.id in players:
            person.name, person.face = after.room.free_name(now.name, person.id), now.face
            person.pace = now.pace
    return table if after.room == table.room else after


def note_devices(table: Table, players: Collection[str], kind: Kind) -> Table:
    """Tells the table that those players' devices have changed."""
    after = table.draft()
    for seat, person in after.room.people():
        if person.id in players:
            after.room.announce(kind, seat, person.name, None)
            if kind in ("device_removed", "devices_replaced"):
                person.invitation_digests = []  # or that device could come straight back
    return table if after.room == table.room else after


def stand_in(table: Table, caller: Caller, number: int, bot: str | None, away: Set[str]) -> Table:
    """Lets a bot play for a seat's people, or with `None` hands the seat back."""
    after = table.draft()
    seat = after.room.seat(number)
    if number not in caller.seats:
        require_host(caller)
    if not seat.people:
        raise refusals.nobody_there()
    if bot and number not in caller.seats and not is_away(seat, away):
        raise refusals.not_away()
    if seat.stand_in == bot:
        return table
    seat.stand_in = bot
    kind: Kind = "stand_in" if bot else "bot_out" if is_away(seat, away - set(caller.ids)) else "back"
    after.room.announce(kind, number, seat.names, caller.name)
    return after


def remove(table: Table, caller: Caller, player: str, away: Set[str]) -> Table:
    """Somebody leaves, or the host removes them. One who is gone already stays gone."""
    leaves = player in caller.ids
    if not leaves:
        require_host(caller)
    if not table.find([player]):
        return table
    after = table.draft()
    room = after.room
    number, person = room.person(player)
    seat = room.seats[number]
    seat.people.remove(person)
    for other in seat.people:
        other.invitation_digests = []  # or the removed person could come straight back
    if table.phase == "playing":
        seat.left.append(player)
    if not seat.people and table.phase == "lobby":
        lobby.free_seat(room, number)
    elif not seat.people:
        room.seats[number] = Seat(seat.stand_in or FILLING_BOT, left=seat.left)
    if not leaves:
        room.removed = [*room.removed, player][-REMOVED_KEPT:]
    room.announce("left" if leaves else "removed", number, person.name, caller.name, player)
    if room.host == player:
        room.host = None
        if others := sorted(room.people(), key=lambda one: one[1].id in away):
            _make_host(room, *others[0])
    return after


def take_over(table: Table, caller: Caller, away: Set[str]) -> Table:
    if caller.is_host:
        return table
    if table.room.host not in away:
        raise refusals.not_away()
    after = table.draft()
    _make_host(after.room, *after.room.person(caller.id))
    return after


def _make_host(room: Room, seat: int, person: Person) -> None:
    room.host = person.id
    room.announce("host", seat, person.name, person.name)
