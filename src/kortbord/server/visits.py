"""One caller's errand at one table: finding it, knowing who asks, and answering with what they may see."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from fastapi import Response

from kortbord.core import Refusal
from kortbord.server.errors import WireError
from kortbord.server.house import House
from kortbord.tables import keys, refusals
from kortbord.tables.table import Caller, Table


@dataclass(slots=True)
class Visit:
    house: House
    typed_code: str
    token: str | None
    address: str

    async def look(self) -> tuple[Table, Caller | None]:
        """With no token, the caller is a spectator."""
        table = await self._find(self.house.hall.get)
        return table, None if self.token is None else self.greet(table)

    async def look_seated(self) -> tuple[Table, Caller]:
        table = await self._find(self.house.hall.get)
        return table, self.greet(table)

    async def act(self, action: Callable[[Table, Caller], Table]) -> Table:
        """The token is checked against the very table that is changed, so a revoked one never slips in."""
        return await self.change(lambda table: action(table, self.greet(table)))

    async def change(self, action: Callable[[Table], Table]) -> Table:
        return await self._find(partial(self.house.hall.change, action=action))

    def greet(self, table: Table) -> Caller:
        caller = table.caller(self.token)
        self.house.hall.see(table.code, caller.id)
        return caller

    def away(self, table: Table) -> frozenset[int]:
        self.house.hall.count_heads(table.code)  # an open socket counts, however late the chores run
        return self.house.presence.away(table)

    def reply(self, table: Table, after_seq: int = 0) -> Response:
        caller = table.find(self.token and keys.digest(self.token))
        return Response(self.house.hall.state(table, caller, after_seq), media_type="application/json")

    async def _find(self, fetch: Callable[[str], Awaitable[Table]]) -> Table:
        code, guesses = keys.read_code(self.typed_code), self.house.limits.guesses
        try:
            guesses.check(self.address)
        except WireError:
            # Right codes are refused too, or the guessing would go on. Those with a seat play on.
            if not await self._has_seat(code):
                raise
        try:
            if code is None:
                raise refusals.no_table()
            return await fetch(code)
        except refusals.NotFound as error:
            if error.code == "no_table":
                guesses.spend(self.address)
            raise

    async def _has_seat(self, code: str | None) -> bool:
        if code is None or self.token is None:
            return False
        try:
            (await self.house.hall.get(code)).caller(self.token)
        except Refusal:
            return False
        return True
