"""Moves and sockets are nearly all the traffic, so they go round FastAPI's dozen layers."""

import re

from fastapi import FastAPI, Request, WebSocket
from pydantic import ValidationError
from starlette.types import Message, Receive, Scope, Send

from kortbord.server.api import shapes, sockets, tables

_BUSY_PATH = re.compile(r"/api/tables/([^/]+)/(moves|socket)")


class Express:
    """Stands behind the guard, which reads each body whole and answers for refusals."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self._app
        found = _BUSY_PATH.fullmatch(scope.get("path", ""))
        if found and found[2] == "socket" and scope["type"] == "websocket":
            await sockets.serve(WebSocket(scope, receive, send), found[1])
        elif found and found[2] == "moves" and scope.get("method") == "POST":
            await self._move(found[1], scope, await receive(), send)
        else:
            await self._app(scope, receive, send)

    async def _move(self, code: str, scope: Scope, request: Message, send: Send) -> None:
        async def receive() -> Message:
            return request

        try:
            body = shapes.Move.model_validate_json(request["body"])
        except ValidationError:
            return await self._app(scope, receive, send)  # which names the fault
        scope["endpoint"] = tables.make_move
        response = await tables.make_move(await shapes.DOORWAY(Request(scope), code), body)
        return await response(scope, receive, send)
