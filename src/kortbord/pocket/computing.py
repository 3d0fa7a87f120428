"""Where jobs run. A review takes seconds, so it gets a worker of its own; the rest are done on the spot."""

import asyncio
import base64
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

from kortbord.app.computing import InlineComputing
from kortbord.app.host import JobFailed, JobKind
from kortbord.core import Refusal
from kortbord.pocket.page import Page, PageFailed

T = TypeVar("T")
_ANSWER_FIRST_SECONDS = 0.01


class PocketComputing:
    def __init__(self, page: Page) -> None:
        self._page = page

    async def run(self, kind: JobKind, job: Callable[..., T], *arguments: Any) -> T:
        if kind != "review":
            if kind == "expert":  # the move that gave it the turn is answered before it starts to think
                await asyncio.sleep(_ANSWER_FIRST_SECONDS)
            return await InlineComputing().run(kind, job, *arguments)
        try:
            answer = _unpack(await self._page.call("think", _pack((job, arguments))))
        except PageFailed as error:
            raise JobFailed from error
        if isinstance(answer, Refusal):
            raise answer
        return cast(T, answer)


def think(packed: str) -> str:
    """Runs in the other worker."""
    job, arguments = _unpack(packed)
    try:
        return _pack(job(*arguments))
    except Refusal as refusal:
        return _pack(refusal)


def _pack(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _unpack(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))
