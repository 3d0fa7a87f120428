"""Serves the browser client from the package, with no build step."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property

from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kortbord import client_files

_PAGES = re.compile(r"/(t/.+|replay|scorebook|book|me|puzzle)?/?")
FOR_EVER = "max-age=31536000, immutable"


class _OutsideTheApi(PathConvertor):
    regex = "(?!api/).*"


register_url_convertor("page", _OutsideTheApi())


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def respond(self, request: Request, caching: str) -> Response:
        headers = {"cache-control": caching, "vary": "accept-encoding"}
        if "gzip" in request.headers.get("accept-encoding", "") and len(self.packed) < len(self.body):
            headers["content-encoding"] = "gzip"
            return Response(self.packed, headers=headers, media_type=self.media_type)
        return Response(self.body, headers=headers, media_type=self.media_type)


@cache
def _assets() -> dict[str, Asset]:
    return {
        name: Asset(body, client_files.media_type(name)) for name, body in client_files.read_all().items()
    }


@cache
def _edition() -> str:
    """Part of every asset's address, so that browsers may keep assets for ever and still get upgrades."""
    return hashlib.sha256(b"".join(asset.body for asset in _assets().values())).hexdigest()[:8]


@cache
def _filled_in(name: str) -> Asset:
    template = _assets()[name]
    return Asset(client_files.fill_in(template.body, static=f"/static/{_edition()}"), template.media_type)


async def manifest(request: Request) -> Response:
    return _filled_in("manifest.webmanifest").respond(request, "no-cache")


async def asset(request: Request) -> Response:
    edition, name = request.path_params["edition"], request.path_params["name"]
    if name not in _assets():
        raise HTTPException(404)
    return _assets()[name].respond(request, FOR_EVER if edition == _edition() else "no-cache")


async def page(request: Request) -> Response:
    """The answer to any other address, since people mistype them. The page finds out what was meant."""
    is_page = _PAGES.fullmatch(request.scope["path"])
    if not is_page and "text/html" not in request.headers.get("accept", ""):
        raise HTTPException(404)
    response = _filled_in("index.html").respond(request, "no-cache")
    response.status_code = 200 if is_page else 404
    return response


ROUTES = [
    Route("/manifest.webmanifest", manifest),
    Route("/static/{edition}/{name:path}", asset),
    Route("/{_:page}", page),
]
