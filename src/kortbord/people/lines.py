"""A finished game as the score book keeps it in memory."""

import json
from sys import intern
from typing import NamedTuple

from kortbord.tables.lobby import stocks


class Line(NamedTuple):
    """What sums and lists need. `body` is the whole `Finished`, which is read only to show it."""

    at: float
    number: int
    id: str
    game: str
    people: tuple[tuple[str, ...], ...]
    """For each seat, like the next three."""
    bots: tuple[str | None, ...]
    feats: tuple[tuple[str, ...], ...]
    stocks: tuple[int, ...]
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    """Zeros where metres were not counted."""
    partners: bool
    lesson: bool
    counts: bool
    """It is in its players' records."""
    body: str

    def opponents(self, seat: int) -> list[int]:
        seats = len(self.people)
        team = (seat, (seat + seats // 2) % seats) if self.partners else (seat,)
        return [other for other in range(seats) if other not in team]


def read_line(at: float, body: str) -> Line:
    """Several times quicker than decoding it all, which shows in a book of 50,000 games.

    Whatever is damaged raises here, and not when the line is summed.
    """
    game = json.loads(body)
    seats, result, rules = game["seats"], game["result"], game["rules"]
    places = range(len(seats))
    has_scores = game["metres"] or "stock" in rules
    return Line(
        at,
        int(game["number"]),
        intern(game["id"]),
        intern(game["game"]),
        tuple(tuple(map(intern, seat["people"])) for seat in seats),
        tuple(seat["bot"] and intern(seat["bot"]) for seat in seats),
        tuple(tuple(map(intern, game["feats"][at])) if game["feats"] else () for at in places),
        tuple(map(int, stocks(rules, len(seats)))),
        tuple(map(int, result["winners"])),
        tuple(int(result["scores"][at]) * has_scores for at in places),
        bool(rules.get("partners")),
        bool(game["lesson"]),
        not (game["lesson"] or game["stand_in"]),
        body,
    )
