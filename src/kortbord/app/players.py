"""Players in storage. Nothing is cached, so a device that is removed is refused from that moment."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from kortbord.app import stored
from kortbord.app.errors import Damaged
from kortbord.app.host import Clock, Storage
from kortbord.app.live import LiveTables
from kortbord.people import devices, refusals
from kortbord.people.player import Player, by_device, by_id
from kortbord.tables import keys, seating
from kortbord.tables.notices import Kind
from kortbord.tables.refusals import NotFound
from kortbord.tables.table import Table

_TABLES_TOLD = 100


class Players:
    def __init__(self, storage: Storage, clock: Clock, tables: LiveTables) -> None:
        self._storage, self._clock, self._tables = storage, clock, tables

    async def held_by(self, token: str | None) -> frozenset[str]:
        """The ids of a device's players."""
        rows = await self._storage.players([by_device(keys.digest(token))]) if token else []
        return frozenset(row.id for row in rows)

    async def find(self, found_by: Sequence[str] | None) -> list[Player]:
        """The oldest first. A damaged one does not hide the others."""
        return [player for player, _ in await self._read(found_by)]

    async def _read(self, found_by: Sequence[str] | None) -> list[tuple[Player, int]]:
        found = []
        for row in await self._storage.players(found_by):
            with suppress(Damaged):
                found.append((stored.read_player(row), row.rev))
        return sorted(found, key=lambda one: (one[0].made_at, one[0].id))

    async def create(self, player: Player) -> None:
        """One that has been made already is left as it is."""
        await self._storage.write_players([stored.player_row(player, 1, self._clock.now())])

    async def change(self, found_by: Sequence[str], action: Callable[[Player], None]) -> list[Player]:
        """Stores what `action` does to each of them, all or nothing. It is asked again if one is newer."""
        while True:
            found, now, changed = await self._read(found_by), self._clock.now(), []
            for player, rev in found:
                before = stored.player_row(player, rev + 1, now)
                action(player)
                if (after := stored.player_row(player, rev + 1, now)) != before:
                    changed.append(after)
            if not changed or await self._storage.write_players(changed):
                return [player for player, _ in found]

    async def change_devices(
        self, found_by: Sequence[str], action: Callable[[Player], None], notice: Kind
    ) -> list[Player]:
        """Like `change`, and their tables are told. That also makes each open page show its rights anew."""
        changed = set()

        def noting(player: Player) -> None:
            before = list(player.devices)
            action(player)
            if player.devices != before:
                changed.add(player.id)

        found = await self.change(found_by, noting)
        await self.tell_tables(changed, partial(seating.note_devices, players=changed, kind=notice))
        return found

    async def tell_tables(self, players: Collection[str], action: Callable[[Table], Table]) -> None:
        """The tables keep their times, since nobody has played at them."""
        for code, at, room in await self._storage.latest(list(players), _TABLES_TOLD) if players else ():
            with suppress(Damaged, NotFound):
                listed = stored.read_listed(code, room)
                if action(listed) is not listed:
                    await self._tables.change(code, action, at)

    async def reissue(self, entries: Collection[str]) -> str:
        """For the operator: takes a person off all devices. Returns the secret of their `#pair=` link."""
        secret = keys.new_token()
        renew = partial(devices.replace_devices, digest=keys.digest(secret), now=self._clock.now())
        if not await self.change_devices(list(map(by_id, entries)), renew, "devices_replaced"):
            raise refusals.no_player()
        return secret
