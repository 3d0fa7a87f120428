"""What requests carry and, for the OpenAPI description, what answers do."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from kortbord import bots
from kortbord.core import reading
from kortbord.games import GAMES
from kortbord.server.house import House
from kortbord.server.limits import address_of
from kortbord.server.visits import Visit
from kortbord.tables import refusals
from kortbord.tables.room import Pace

_SEATS = ["human", *(f"bot:{level}" for level in bots.LEVELS)]
Seats = Annotated[list[Annotated[str, Field(examples=_SEATS)]], Field(max_length=32)]


def house_of(connection: HTTPConnection) -> House:
    house: House = connection.app.state.house
    return house


class _Doorway(HTTPBearer):
    """The token's scheme and the visit as one dependency: each one adds to the cost of every move."""

    async def __call__(  # type: ignore[override]
        self, request: Request, code: Annotated[str, Path(description="In any letter case.")]
    ) -> Visit:
        bearer = await super().__call__(request)
        if bearer is None and request.headers.get("authorization"):
            raise refusals.bad_token()  # better than quietly showing a spectator's view
        token = bearer.credentials.strip() if bearer else None
        return Visit(house_of(request), code, token, address_of(request.client))


DOORWAY = _Doorway(scheme_name="token", description="From joining a table.", auto_error=False)
Visiting = Annotated[Visit, Depends(DOORWAY)]


def read_seats(seats: list[str]) -> list[str | None]:
    """Each seat's bot. Only built-in levels are known here, so no request can start a program."""
    kinds = reading.list_of(seats, "seats", lambda seat, place: reading.one_of(seat, place, _SEATS))
    return [kind.partition(":")[2] or None for kind in kinds]


class Body(BaseModel):
    """An unknown field, such as `seed`, is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Settings(Body):
    hints: bool = True
    pace: Pace = "instant"
    metres: bool = True
    match: dict[str, Any] | None = None

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


class NewTable(Body):
    game: str = Field(examples=list(GAMES))
    seats: Seats = Field(["human", "bot:normal"], examples=[["human", "bot:easy"]])
    rules: dict[str, Any] | None = Field(None, examples=[{}])
    settings: Settings = Settings()
    lesson: bool = False


class Arrangement(Body):
    seats: Seats | None = None
    rules: dict[str, Any] | None = None
    settings: Settings = Settings()
    swap: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None


class Joining(Body):
    name: str | None = None
    seat: int | None = None
    invitation: str | None = None


class Naming(Body):
    name: str


class AtSeq(Body):
    seq: int


class Move(AtSeq):
    move: str = Field(examples=["h1-b1", "r1"])


class NextGame(Body):
    game_number: int


class Reaction(Body):
    reaction: Literal["clap", "laugh", "wow", "oops", "think", "heart"]


class LinkKind(Body):
    kind: Literal["move", "share"]


class StandIn(Body):
    bot: str | None = Field(examples=["normal"])


class Text(BaseModel):
    en: str
    nb: str


class Error(BaseModel):
    code: str
    message: str
    text: Text


class Created(BaseModel):
    code: str


class Joined(BaseModel):
    seat: int
    token: str
    id: int


class Result(BaseModel):
    winners: list[int]
    reason: Literal["out", "blocked"]
    scores: list[int]


class State(BaseModel):
    """A table as the caller may see it. Further keys belong to the bundled client."""

    seq: int
    view: dict[str, Any] | None
    legal: list[str]
    result: Result | None
