"""A subscription over a WebSocket."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from kortbord.app.errors import bad_request
from kortbord.app.limits import check_nesting
from kortbord.app.subscription import Subscription
from kortbord.core import Json, Refusal
from kortbord.server import api, errors
from kortbord.server.host import host_of
from kortbord.server.limits import address_of

_POLICY_VIOLATION = 1008


@dataclass
class Message:
    type: Literal["hello", "ping"]
    token: str | None = None
    watch: bool = False
    client: str | None = None
    after: int = 0


_MESSAGE = TypeAdapter(Message)


async def serve(websocket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the latter: it was closed under us
        await websocket.accept()
        try:
            await _send_updates(websocket)
        except Refusal as error:
            await _send(websocket, {"type": "error", **errors.error_body(error)})
            await websocket.close(_POLICY_VIOLATION)


async def _send_updates(websocket: WebSocket) -> None:
    host, address = host_of(websocket), address_of(websocket.client)
    host.limits.sockets.enter(address)
    subscription = host.app.subscription()
    listening = asyncio.create_task(_listen(websocket, subscription))
    try:
        while True:
            await _send(websocket, await subscription.next())
    finally:
        listening.cancel()
        subscription.close()
        subscription.end(WebSocketDisconnect())  # the error that was raised would hold it in a cycle
        host.limits.sockets.leave(address)


async def _send(websocket: WebSocket, message: Json) -> None:
    await websocket.send_text(to_json(message).decode())


async def _listen(websocket: WebSocket, subscription: Subscription) -> None:
    try:
        async with asyncio.timeout(host_of(websocket).config.client_seconds) as until_hello:
            while True:
                if (message := await _receive(websocket)).type == "hello":
                    until_hello.reschedule(None)
                    await _hello(websocket, subscription, message)
                else:
                    subscription.post({"type": "pong"})
    except TimeoutError:
        subscription.end(errors.too_slow())
    except Exception as error:
        subscription.end(error)


async def _receive(websocket: WebSocket) -> Message:
    event, host = await websocket.receive(), host_of(websocket)
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    host.limits.messages.take(websocket.client)
    data = event.get("bytes") or (event.get("text") or "").encode()
    check_nesting(data, host.config.nesting)
    try:
        return _MESSAGE.validate_json(data)
    except ValidationError:
        raise bad_request("message", "must be a JSON 'hello' or 'ping'") from None


async def _hello(websocket: WebSocket, subscription: Subscription, hello: Message) -> None:
    host, address = host_of(websocket), address_of(websocket.client)
    host.limits.requests.take(address)
    request = api.table_request(websocket, hello.token, hello.client)
    is_seated = await api.slowing_guesses(
        host, address, request, partial(subscription.hello, request, hello.after, watch=hello.watch)
    )
    crowded = len(host.app.tables.subscriptions(request.code)) > host.config.sockets_per_table
    if crowded and not is_seated:  # no crowd keeps a player out
        raise errors.too_many_connections(429)
