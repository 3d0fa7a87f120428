"""A running Kortbord, and the calls by which a host drives them."""

import asyncio
import gzip
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, unquote

from kortbord.app import commands, decoding, errors  # noqa: F401 (importing the commands lists their routes)
from kortbord.app.bot_turns import BotTurns
from kortbord.app.host import Clock, Computing, Storage, Visitor
from kortbord.app.request import Request
from kortbord.app.routes import find_route
from kortbord.app.services import Services
from kortbord.app.subscription import Subscription
from kortbord.core import Refusal
from kortbord.tables.table import Table

_TIDY_SECONDS = 20


class Application(Services):
    def __init__(
        self,
        storage: Storage,
        computing: Computing,
        clock: Clock | None = None,
        *,
        count: Callable[[str, str], None] = lambda what, level: None,
        **options: Any,
    ) -> None:
        """`count` is for metrics. The `options` are those of `Services`."""
        super().__init__(storage, computing, clock, **options)
        self._count = count
        self.bots = BotTurns(self.tables, computing, self.clock, count)
        self.tables.on_change = self._changed
        # Among several processes, the one that made the last move plays the bot that follows.
        if options.get("tell_others") is None:
            self.tables.on_load = self.bots.wake

    async def call(
        self, method: str, path: str, body: bytes = b"", visitor: Visitor | None = None
    ) -> tuple[int, str]:
        """A command as HTTP would carry it, for a host with no router: the status, and the answer as JSON."""
        path, _, query = path.partition("?")
        try:
            route, parts = find_route(method, path)
            given = dict(parse_qsl(query)) | {name: unquote(part) for name, part in parts.items()}
            answer = await route.run(Request(self, visitor or Visitor(), given.get("code", "")), given, body)
        except Refusal as error:
            return errors.status_of(error), decoding.encode(errors.body_of(error))
        text = gzip.decompress(answer).decode() if isinstance(answer, bytes) else decoding.encode(answer)
        return route.status, text

    def subscription(self) -> Subscription:
        return Subscription(self)

    async def run(self) -> None:
        """Keeps presence up to date and memory small. Cancelling it stops the bots too."""
        tidied_at = self.clock.monotonic()
        try:
            while True:
                self.presence.tick()
                for number, code in enumerate(self.tables.watched()):
                    self.tables.update_presence(code)
                    if number % 50 == 49:
                        await asyncio.sleep(0)  # so that no move waits for a thousand tables
                if self.clock.monotonic() - tidied_at > _TIDY_SECONDS:
                    tidied_at = self.clock.monotonic()
                    for part in (self.presence, self.tables, self.bots):
                        part.forget_idle()
                await self.clock.sleep(self.presence.tick_seconds)
        finally:
            self.bots.stop()

    def _changed(self, before: Table, after: Table) -> None:
        if after.seq != before.seq:
            self._count("game_changes", "")
        self.bots.wake(after)
