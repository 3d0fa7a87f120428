"""Asks a game's judge about every turn, and adds up the answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from kortbord.bots.judging import JUDGES, numbered_names
from kortbord.coach.luck import luck, outcome
from kortbord.coach.turns import read_turns
from kortbord.coach.weighing import DIGITS, Weighed, best_turn, cost_of, matters, mistakes, weigh_turns
from kortbord.core import AnyGame, Json, Text, reading

MISTAKES_SHOWN = 3


def review(record: Mapping[str, Any], names: Sequence[Text] | None = None) -> Json:
    """What the coach has to say of a recorded game, finished or not. `names` says what to call each seat."""
    game, turns = read_turns(record)
    judge, names = JUDGES.load(game.name), _read_names(game, names)

    points = []
    weighed: list[list[list[Weighed]]] = [[] for _ in names]
    for turn in turns:  # Both at once, since a judge remembers its last searches.
        points.append(_point(turn.opening.frame, turn.opening.seat, judge.chances(turn.opening.view)))
        weighed[turn.opening.seat] += weigh_turns(judge, [turn], turn.opening.seat)
    if game.result is not None:
        points.append(_point(len(game.moves), game.turn, outcome(game)))

    seats = []
    for seat, (own, seats_luck) in enumerate(zip(weighed, luck(record, turns, judge), strict=True)):
        found = mistakes(judge, own, names)
        seats.append(
            {
                "luck": round(seats_luck, DIGITS) + 0.0,
                "skill": round(0.0 - sum(map(cost_of, own)), DIGITS),
                "judged_turns": len(own),
                "good_turns": len(own) - len(found),
                "stand_in_turns": sum(
                    any(play.by_stand_in and play.seat == seat for play in turn.plays) for turn in turns
                ),
                "mistakes": list(filter(matters, found))[:MISTAKES_SHOWN],
                "best_turn": best_turn(judge, game, own, names),
            }
        )
    return {"turns": points, "seats": seats, "skipped_turns": turns[0].number - 1}


def assess(record: Mapping[str, Any], seat: int, names: Sequence[Text] | None = None) -> Json:
    """One seat's `judged_turns`, `good_turns` and all its `mistakes`, also the small ones. It is quicker."""
    game, turns = read_turns(record)
    judge = JUDGES.load(game.name)
    own = weigh_turns(judge, turns, reading.whole_number(seat, "seat", 0, game.players - 1))
    found = mistakes(judge, own, _read_names(game, names))
    return {"judged_turns": len(own), "good_turns": len(own) - len(found), "mistakes": found}


def _read_names(game: AnyGame, names: Sequence[Text] | None) -> list[Text]:
    given = numbered_names(game.players) if names is None else names
    return reading.list_of(given, "names", lambda name, _: name, game.players)


def _point(frame: int, seat: int, chances: Sequence[float]) -> Json:
    return {"move": frame, "seat": seat, "chances": [round(float(chance), DIGITS) for chance in chances]}
