"""Serves the browser client from the package, with no build step."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

from kortbord.games import GAMES

WEB = Path(__file__).parent.parent / "web"
# Stated here because Windows takes these from its registry, where they may be wrong.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
FOR_EVER = "max-age=31536000, immutable"
_WHOLE_LINE_COMMENT = re.compile(r"^[ ]*(//[^\n]*|/\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(r"^\s+", re.MULTILINE)

router = APIRouter(include_in_schema=False)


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


def _read(path: Path) -> bytes:
    if path.suffix not in (".js", ".css"):
        return path.read_bytes()
    # Comments and indentation would be a quarter of the first load. No string in the client spans lines.
    return _INDENT.sub("", _WHOLE_LINE_COMMENT.sub("", path.read_text(encoding="utf-8"))).encode()


@cache
def _assets() -> dict[str, Asset]:
    files = sorted(path for path in WEB.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(WEB).as_posix(): Asset(_read(path), MEDIA_TYPES[path.suffix]) for path in files}


@cache
def _edition() -> str:
    """Part of every asset's address, so that browsers may keep assets for ever and still get upgrades."""
    return hashlib.sha256(b"".join(asset.body for asset in _assets().values())).hexdigest()[:8]


@cache
def _filled_in(name: str) -> Asset:
    template = _assets()[name]
    text = template.body.decode().replace("{static}", f"/static/{_edition()}")
    return Asset(text.replace("{games}", " ".join(GAMES)).encode(), template.media_type)


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/t/{code}", methods=["GET", "HEAD"])
@router.api_route("/replay", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    return _filled_in("index.html").respond(request, "no-cache")


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    return _filled_in("manifest.webmanifest").respond(request, "no-cache")


@router.api_route("/static/{edition}/{name:path}", methods=["GET", "HEAD"])
async def asset(request: Request, edition: str, name: str) -> Response:
    if name not in _assets():
        raise HTTPException(404)
    return _assets()[name].respond(request, FOR_EVER if edition == _edition() else "no-cache")
