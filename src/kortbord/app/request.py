"""One call: who asks, which table it is about, and an answer with what they may see."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from kortbord.app import errors
from kortbord.app.host import Visitor
from kortbord.app.services import Services
from kortbord.core import Json
from kortbord.people import refusals as people_refusals
from kortbord.people.book import Book
from kortbord.people.player import Device, DeviceKind, Player, by_device
from kortbord.tables import keys, refusals
from kortbord.tables.names import LONGEST_NAME, clean_name
from kortbord.tables.room import Room
from kortbord.tables.table import Caller, Table

MOST_WRITTEN = 10_000


class _RoomChanged(Exception):
    """A player's devices may have changed with it."""


class Request:
    def __init__(self, app: Services, visitor: Visitor, typed_code: str = "") -> None:
        self.app, self.visitor, self.typed_code = app, visitor, typed_code
        self.key: str | None = None
        """Names the request, so that it is done once."""
        self._held: frozenset[str] | None = None

    @cached_property
    def code(self) -> str:
        if (code := keys.read_code(self.typed_code)) is None:
            raise refusals.no_table()
        return code

    @property
    def digest(self) -> str:
        if self.visitor.token is None:
            raise refusals.no_token()
        return keys.digest(self.visitor.token)

    def device(self, label: str = "", kind: DeviceKind = "browser") -> Device:
        return Device(self.digest, kind, clean_name(label[:LONGEST_NAME]), self.app.clock.now())

    async def held(self) -> frozenset[str]:
        """The ids of the device's players."""
        if self._held is None:
            self._held = await self.app.players.held_by(self.visitor.token)
        return self._held

    def forget_held(self) -> None:
        """The device has gained or lost a player."""
        self._held = None

    async def players(self) -> list[Player]:
        return await self.app.players.find([by_device(self.digest)]) if self.visitor.token else []

    async def own_player(self, player: str) -> Player:
        for one in await self.players():
            if one.id == player:
                return one
        raise people_refusals.not_your_player()

    async def book(self) -> Book:
        """The family's for one of the family, and for anybody else that of their own players."""
        return await self.app.books.about(None if self.visitor.at_home else await self.held())

    async def require_room(self, facts: int = 1) -> None:
        """For what people write in the book themselves. A stranger's has a limit."""
        if not self.visitor.at_home and (await self.book()).written + facts > MOST_WRITTEN:
            raise people_refusals.book_is_full()

    def require_owner(self) -> None:
        if not self.visitor.is_owner:
            raise refusals.not_owner()

    async def look(self, *, watch: bool = False) -> tuple[Table, Caller | None]:
        """With no token the caller is a spectator, and with `watch` also one who has no seat."""
        table = await self.app.tables.get(self.code)
        if self.visitor.token is None or (watch and not table.find(await self.held())):
            return table, None
        return table, self._caller(table, await self.held())

    async def look_seated(self) -> tuple[Table, Caller]:
        table = await self.app.tables.get(self.code)
        return table, self._caller(table, await self.held())

    async def change(self, action: Callable[[Table], Table]) -> Table:
        """Like `act`, for somebody who need not have a seat. Both do it once for the request's key."""
        return await self.app.tables.change(self.code, lambda table: table.once(self.key, action))

    async def act(self, action: Callable[[Table, Caller], Table]) -> Table:
        """The seat is checked against the very table that is changed, so nobody who was removed slips in."""
        # Looking the device up costs a fifth of a move, and its open page has done so already.
        for page in self.app.tables.subscriptions(self.code):
            if room := page.checked_for(self.visitor):
                with suppress(_RoomChanged):
                    return await self._act_as(page.held, action, room)
                break
        return await self._act_as(await self.held(), action)

    async def _act_as(
        self, held: frozenset[str], action: Callable[[Table, Caller], Table], only_in: Room | None = None
    ) -> Table:
        def as_caller(table: Table) -> Table:
            if only_in is not None and table.room is not only_in:
                raise _RoomChanged
            return table.once(self.key, lambda _: action(table, self._caller(table, held)))

        table = await self.app.tables.change(self.code, as_caller)
        self._held = held
        return table

    async def do(self, action: Callable[[Table, Caller], Table], after_seq: int = 0) -> Json:
        """The usual command: `act`, and answer with the state."""
        return await self.state(await self.act(action), after_seq)

    def _caller(self, table: Table, held: frozenset[str]) -> Caller:
        """Asking is also a sign of life."""
        if self.visitor.token is None:
            raise refusals.no_token()
        caller = table.caller(held)
        self.app.tables.see(table.code, caller.ids)
        return caller

    def away(self, table: Table) -> frozenset[str]:
        self.app.tables.update_presence(table.code)  # a subscriber counts, however late the chores run
        return self.app.presence.away(table)

    async def state(self, table: Table, after_seq: int = 0) -> Json:
        """The usual answer. Its log holds what came after `after_seq`."""
        state = self.app.tables.state(table, table.find(await self.held()), after_seq)
        for subscription in self.app.tables.subscriptions(table.code) if self.visitor.client else ():
            subscription.skip_if_answered(self.visitor, table, after_seq)
        return state

    async def link(self, path: str) -> Json:
        """A secret goes after the #, which browsers send to no server and so to no log."""
        if self.visitor.link is None:
            raise errors.not_found()
        return await self.visitor.link(path)
