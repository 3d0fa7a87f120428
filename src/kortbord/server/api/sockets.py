"""Live updates. A socket is sent the table as it is now, so a slow one skips states and queues none."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from kortbord.core import Json, Refusal
from kortbord.server import errors
from kortbord.server.api.shapes import house_of
from kortbord.server.hall import Live
from kortbord.server.limits import address_of, check_nesting
from kortbord.server.visits import Visit
from kortbord.tables import keys, refusals

_PONG = {"type": "pong"}
_POSTS_KEPT = 32
_POLICY_VIOLATION = 1008


class Hello(BaseModel):
    type: Literal["hello"]
    token: str | None = None
    also: list[str | None] = []


class Ping(BaseModel):
    type: Literal["ping"]


_MESSAGE: TypeAdapter[Hello | Ping] = TypeAdapter(Annotated[Hello | Ping, Field(discriminator="type")])


async def serve(websocket: WebSocket, code: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the latter: it was closed under us
        await websocket.accept()
        await Connection(websocket, code).serve()


class Connection:
    def __init__(self, websocket: WebSocket, typed_code: str) -> None:
        self._websocket, self._typed_code = websocket, typed_code
        self._house = house_of(websocket)
        self._address = address_of(websocket.client)
        self._live = Live()
        self._token_digest: str | None = None
        self._digests: set[str] = set()
        self._shown_seq = 0
        self._changed = False
        self._posts: deque[Json] = deque(maxlen=_POSTS_KEPT)
        self._ended: Exception | None = None
        self._news = asyncio.Event()

    def wake(self) -> None:
        self._changed = True
        self._news.set()

    def post(self, message: Json) -> None:
        self._posts.append(message)
        self._news.set()

    def dismiss(self, reason: Exception) -> None:
        self._ended = reason
        self._news.set()

    def people(self) -> list[int]:
        table = self._live.table
        return (
            [one.id for _, one in table.room.people() if one.token_digest in self._digests] if table else []
        )

    async def serve(self) -> None:
        try:
            await self._converse()
        except Refusal as error:
            await self._send({"type": "error", **errors.error_body(error)})
            await self._websocket.close(_POLICY_VIOLATION)

    async def _converse(self) -> None:
        places = self._house.limits.sockets
        places.enter(self._address)
        listening = asyncio.create_task(self._listen())
        try:
            await self._speak()
        finally:
            listening.cancel()
            self._note_people()
            self._live.watchers.discard(self)
            places.leave(self._address)

    async def _speak(self) -> None:
        while self._ended is None:
            if self._changed:
                self._changed = False
                await self._websocket.send_text(self._state())
            elif self._posts:
                await self._send(self._posts.popleft())
            else:
                self._news.clear()
                await self._news.wait()
        raise self._ended

    def _state(self) -> str:
        """The token is looked up anew for every state, so a revoked one is shown nothing more."""
        if (table := self._live.table) is None:
            raise refusals.no_table()
        caller = table.find(self._token_digest)
        if self._token_digest and not caller:
            raise refusals.bad_token()
        state = self._house.hall.state(table, caller, self._shown_seq)
        self._shown_seq = table.seq
        return '{"type":"state",' + state.decode().removeprefix("{")

    async def _send(self, message: Json) -> None:
        await self._websocket.send_text(to_json(message).decode())

    async def _listen(self) -> None:
        try:
            async with asyncio.timeout(self._house.config.client_seconds):
                while not isinstance(message := await self._receive(), Hello):
                    await self._send(_PONG)
            while True:
                if isinstance(message, Hello):
                    await self._hello(message)
                else:
                    await self._send(_PONG)
                message = await self._receive()
        except TimeoutError:
            self.dismiss(errors.too_slow())
        except Exception as error:
            self.dismiss(error)

    async def _receive(self) -> Hello | Ping:
        event = await self._websocket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._house.limits.messages.take(self._websocket.client)
        data = event.get("bytes") or (event.get("text") or "").encode()
        check_nesting(data, self._house.config.nesting)
        try:
            return _MESSAGE.validate_json(data)
        except ValidationError:
            raise errors.bad_request("message", "must be a JSON 'hello' or 'ping'") from None

    async def _hello(self, hello: Hello) -> None:
        self._house.limits.requests.take(self._address)
        table, caller = await Visit(self._house, self._typed_code, hello.token, self._address).look()
        live = self._house.hall.live(table)
        crowded = self not in live.watchers and len(live.watchers) >= self._house.config.sockets_per_table
        if crowded and caller is None:  # no crowd keeps a player out
            raise errors.too_many_connections(429)
        self._live = live
        live.watchers.add(self)
        self._token_digest = hello.token and keys.digest(hello.token)
        self._digests = {keys.digest(token) for token in (hello.token, *hello.also) if token}
        self._shown_seq = 0
        self._note_people()
        self.wake()

    def _note_people(self) -> None:
        if table := self._live.table:
            for person_id in self.people():
                self._house.hall.see(table.code, person_id)
