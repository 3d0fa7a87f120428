"""A Cloudflare quick tunnel to one local port, started again for as long as it is wanted."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from kortbord.server.home import cloudflared

State = Literal["off", "missing", "starting", "on", "mending"]

# cloudflared keeps the address if it reconnects by itself, so it gets time for that. But it also retries for
# ever at a tunnel that Cloudflare has dropped, as after a laptop's sleep.
RECONNECT_SECONDS = 90.0
_LONGEST_PAUSE_SECONDS = 60


class Status(NamedTuple):
    state: State
    url: str | None
    changed: bool
    """The address has changed, so links that were given out earlier lead nowhere."""


class Tunnel:
    def __init__(self, port: int, on_change: Callable[[Status], None]) -> None:
        self.port = port
        self.state: State = "off"
        self._changed = False
        self._address: str | None = None
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None

    @property
    def url(self) -> str | None:
        return self._address if self.state == "on" else None

    @property
    def status(self) -> Status:
        return Status(self.state, self.url, self._changed)

    @property
    def name(self) -> str | None:
        """What its visitors send as Host."""
        return self._address and self._address.removeprefix("https://")

    def start(self) -> None:
        if self.state in ("off", "missing"):
            program = cloudflared.find()
            self._become("starting" if program else "missing")
            if program:
                self._task = asyncio.create_task(self._keep_open(program))

    async def stop(self) -> None:
        task, self._task = self._task, None
        if self.state != "off":
            self._become("off")
        if task:
            task.cancel()
            await asyncio.wait([task])

    async def _keep_open(self, program: str) -> None:
        pause = 1
        while True:
            began = time.monotonic()
            with suppress(OSError, ValueError):  # no start, no connection in time, or an endless line
                async with cloudflared.running(program, self.port) as log:
                    await self._follow(log)
            self._note_fault()
            if time.monotonic() - began > _LONGEST_PAUSE_SECONDS:
                pause = 1
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _follow(self, log: asyncio.StreamReader) -> None:
        address = None
        async with asyncio.timeout(RECONNECT_SECONDS) as deadline:
            async for raw in log:
                line = raw.decode(errors="replace")
                if not address and (found := cloudflared.ADDRESS.search(line)):
                    address = found[0]  # it leads nowhere until a connection is registered
                elif address and cloudflared.CONNECTED.search(line):
                    self._note_connected(address, deadline)
                elif self.state == "on" and cloudflared.DISCONNECTED.search(line):
                    deadline.reschedule(asyncio.get_running_loop().time() + RECONNECT_SECONDS)
                    self._note_fault()

    def _note_connected(self, address: str, deadline: asyncio.Timeout) -> None:
        deadline.reschedule(None)
        if self.state != "on":
            self._changed |= self._address not in (None, address)
            self._address = address
            self._become("on")

    def _note_fault(self) -> None:
        if self.state != "mending":
            self._become("mending")

    def _become(self, state: State) -> None:
        self.state = state
        self._on_change(self.status)
