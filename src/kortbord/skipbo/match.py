"""A Skip-Bo match: first to 500 points, or another target."""

from collections.abc import Mapping, Sequence
from typing import Any

from kortbord.core import Result, reading
from kortbord.core.match import Standing, seats_with, total_scores

USUAL_TARGET = 500
HIGHEST_TARGET = 10_000


def goal(players: int, chosen: Mapping[str, Any]) -> dict[str, int]:
    target = reading.known_options(chosen, "target").get("target", USUAL_TARGET)
    return {"target": reading.whole_number(target, "target", 1, HIGHEST_TARGET)}


def standing(
    players: int, results: Sequence[Result], goal: Mapping[str, int] | None, scored: bool
) -> Standing:
    """Points are always counted. If one game takes several seats past the target, the highest wins."""
    totals = total_scores(players, results)
    decided = goal is not None and max(totals) >= goal["target"]
    return Standing(totals, seats_with(max(totals), totals) if decided else None)
