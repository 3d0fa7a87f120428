"""The application on a store, asked from a test that has no loop of its own."""

import asyncio
import json
from contextlib import closing

from kortbord.app import Application, Visitor
from kortbord.app.computing import InlineComputing
from kortbord.server.storage import SqlStorage


def ask(store, method, path, token=None, *, status=200, **body):
    """As one of the family, at home."""

    async def call():
        with closing(SqlStorage(store)) as storage:
            app, visitor = Application(storage, InlineComputing()), Visitor(token, at_home=True)
            answer = await app.call(method, path, json.dumps(body).encode(), visitor)
            app.bots.stop()
            return answer

    answered, text = asyncio.run(call())
    assert answered == status, text
    return json.loads(text)
