"""Every way in which a device gains a player that it did not make: token, link, paper key, or the owner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kortbord.app import errors
from kortbord.app.commands.bodies import FromDevice, Keyed, Making, is_secret
from kortbord.app.commands.players import if_still_own, me, own_entries
from kortbord.app.request import Request
from kortbord.app.routes import route
from kortbord.core import Json
from kortbord.people import devices, refusals
from kortbord.people.facts import Join
from kortbord.people.player import ASKING, Device, Player, by_device, by_id, by_pairing
from kortbord.tables import keys
from kortbord.tables.names import as_read

_MOST_TOKENS = 200
_MOST_TABLES = 100


async def _gained(request: Request, players: Sequence[Player]) -> Json:
    answer = await me(request)
    return {**answer, "player": next(one["id"] for one in answer["players"] if players[0].id in one["ids"])}


@dataclass
class Tokens(FromDevice):
    tokens: list[str]


@route("POST", "/me/adopt", limit="records")
async def adopt(request: Request, body: Tokens) -> Json:
    """Gains the players of tokens from `join`, of this release or an earlier one."""
    if len(body.tokens) > _MOST_TOKENS:
        raise errors.bad_request("body.tokens", f"can have at most {_MOST_TOKENS} items")
    digests = [keys.digest(token) if is_secret(token) else "" for token in body.tokens]
    gain = partial(devices.add, device=request.device(body.device))
    found = await request.app.players.change([by_device(digest) for digest in digests], gain)
    await request.app.books.add(*_same_names(found))
    adopted = [next((one.id for one in found if one.has(digest)), None) for digest in digests]
    return {**await me(request), "adopted": adopted}


def _same_names(players: Sequence[Player]) -> list[Join]:
    """One browser's old entries of one name are one person, unless two of them sat at one table."""
    old = [player for player in reversed(players) if player.old_table]
    seats = Counter((as_read(player.name), player.old_table) for player in old)
    latest: dict[str, str] = {}
    joins = [
        Join(player.id, latest.setdefault(as_read(player.name), player.id))
        for player in old
        if seats[as_read(player.name), player.old_table] == 1
    ]
    return [one for one in joins if one.player != one.into]


@route("POST", "/players/{player}/pairing")
async def offer_pairing(request: Request, body: Making, player: str) -> Json:
    """A link that one device can claim, within ten minutes."""
    secret = keys.id_for(body.key, "pairing")
    offer = partial(devices.offer_pairing, digest=keys.digest(secret), now=request.app.clock.now())
    entries = await own_entries(request, player)
    await request.app.players.change(list(map(by_id, entries)), if_still_own(request, offer))
    return await request.link(f"/#pair={secret}")


@dataclass
class Claim(FromDevice):
    secret: str


@route("POST", "/me/pair", limit="records")
async def claim_pairing(request: Request, body: Claim) -> Json:
    claim = partial(devices.claim_pairing, device=request.device(body.device))
    wanted = [by_pairing(keys.digest(body.secret))]
    if not (found := await request.app.players.change_devices(wanted, claim, "new_device")):
        raise refusals.bad_pairing()
    return await _gained(request, found)


@route("POST", "/players/{player}/paper")
async def write_down(request: Request, body: Making, player: str) -> Json:
    """A key to keep on paper. It is a device like any other, and replaces the earlier one."""
    letters = keys.letters_for(body.key, "paper", keys.PAPER_LENGTH)
    paper = Device(keys.digest(letters), "paper", since=request.app.clock.now())
    entries, write = await own_entries(request, player), partial(devices.write_down, paper=paper)
    await request.app.players.change(list(map(by_id, entries)), if_still_own(request, write))
    return {"letters": letters}


@dataclass
class Paper(FromDevice):
    letters: str
    code: str | None = None
    """Release 7510220 stored its spare keys for each table."""


@route("POST", "/me/paper", limit="records")
async def type_paper_key(request: Request, body: Paper) -> Json:
    if (letters := keys.read_paper(body.letters)) is None:
        raise refusals.not_a_paper_key()
    wanted = [
        by_device(keys.digest(one)) for one in (letters, f"{keys.read_code(body.code or '')} {letters}")
    ]
    gain = partial(devices.add, device=request.device(body.device))
    if not (found := await request.app.players.change_devices(wanted, gain, "new_device")):
        raise refusals.bad_paper_key()
    return await _gained(request, found)


@route("DELETE", "/players/{player}/devices/{device}")
async def remove_device(request: Request, player: str, device: str) -> Json:
    entries, remove = await own_entries(request, player), partial(devices.remove, device_id=device)
    await request.app.players.change_devices(
        list(map(by_id, entries)), if_still_own(request, remove), "device_removed"
    )
    return await me(request)


@dataclass
class Asking(FromDevice):
    code: str | None = None
    """A table where the player sits. Somebody far away knows no other players."""


@route("POST", "/players/{player}/ask", limit="records")
async def ask_to_come_back(request: Request, body: Asking, player: str) -> Json:
    """Asks the owner to let this device play as somebody whose own is lost. The owner's need not wait."""
    visitor, device = request.visitor, request.device(body.device)
    if not visitor.has_owner:
        raise refusals.no_owner()
    if not visitor.at_home:
        tables = await request.app.storage.latest([_checked(player)], _MOST_TABLES)
        if keys.read_code(body.code or "") not in [table.code for table in tables]:
            raise refusals.no_player()  # and not whether there is such a table
    if not await request.app.players.change([by_id(_checked(player))], partial(devices.ask, device=device)):
        raise refusals.no_player()
    if visitor.is_owner:
        await _allow(request, player, device)
    return await is_answered(request, player)


@route("GET", "/players/{player}/ask")
async def is_answered(request: Request, player: str) -> Json:
    for one in await request.app.players.find([by_id(_checked(player))]):
        waiting = devices.waiting(one, request.app.clock.now())
        check = next((device.check for device in waiting if device.digest == request.digest), None)
        if check or one.has(request.digest):
            return {**await me(request), "check": check}
    raise refusals.not_allowed()


async def asking_players(request: Request) -> list[Json]:
    return [
        {"player": one.id, "name": one.name, "face": one.face}
        | {"device": device.id, "label": device.label, "check": device.check}
        for one in await request.app.players.find([ASKING])
        for device in devices.waiting(one, request.app.clock.now())
    ]


@dataclass
class Verdict(Keyed):
    allow: bool


@route("POST", "/players/{player}/asks/{device}", status=204)
async def answer_device(request: Request, body: Verdict, player: str, device: str) -> None:
    """For the owner. A device that no longer waits is left at that."""
    request.require_owner()
    if not body.allow:
        await request.app.players.change(
            [by_id(_checked(player))], partial(devices.turn_away, device_id=device)
        )
        return
    for one in await request.app.players.find([by_id(_checked(player))]):
        for waiting in devices.waiting(one, request.app.clock.now()):
            if waiting.id == device:
                await _allow(request, player, waiting)


async def _allow(request: Request, player: str, device: Device) -> None:
    """The person comes back whole, with all their entries."""
    entries = await request.app.books.entries(player)
    gain = partial(devices.add, device=replace(device, since=request.app.clock.now()))
    await request.app.players.change_devices(list(map(by_id, entries)), gain, "device_allowed")


def _checked(player: str) -> str:
    if not keys.is_id(player):
        raise refusals.no_player()
    return player
