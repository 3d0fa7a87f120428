"""Finished games: their records, and what can be made of one."""

import gzip
from collections.abc import Awaitable, Callable

from fastapi import APIRouter, Request, Response

from kortbord.server.api.shapes import Visiting, house_of
from kortbord.server.errors import json_response

router = APIRouter(prefix="/api")
_TAKES_A_RECORD = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}


@router.get("/tables/{code}/record")
async def record(visit: Visiting) -> Response:
    """The table's last finished game, and never one in play."""
    table, _ = await visit.look()
    storage = visit.house.storage
    return json_response(await storage.read(lambda: storage.store.record(table)))


@router.post("/replays", openapi_extra=_TAKES_A_RECORD)
async def replay(request: Request) -> Response:
    """Every position of a saved record."""
    return await _work_on_record(request, house_of(request).advisers.replay)


@router.post("/reviews", openapi_extra=_TAKES_A_RECORD)
async def review(request: Request) -> Response:
    """The coach's review of a saved record."""
    return await _work_on_record(request, house_of(request).advisers.review)


async def _work_on_record(request: Request, work: Callable[[bytes], Awaitable[bytes]]) -> Response:
    packed = await work(await request.body())
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, headers={"content-encoding": "gzip"}, media_type="application/json")
    return Response(gzip.decompress(packed), media_type="application/json")
