"""Asks a game's judge about every turn, and adds up the answers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kortbord import bots
from kortbord.bots.judging import Judge, Verdict, numbered_names
from kortbord.coach.turns import Play, Turn, read_turns
from kortbord.core import AnyGame, Json, Text, reading

MISTAKES_SHOWN = 3
LEAST_COST = 0.005
"""A smaller cost would be shown as 0%."""
DIGITS = 3


class Weighed(NamedTuple):
    play: Play
    verdict: Verdict

    @property
    def cost(self) -> float:
        """The chance given away, or 0 if the judge cannot be sure that any was."""
        lost = self.verdict.best - self.verdict.played
        return lost if lost > max(self.verdict.doubt, LEAST_COST) else 0.0

    @property
    def effect(self) -> float:
        """How far the choice moved the mover's chance, sure or not."""
        verdict = self.verdict
        return verdict.played - (verdict.best if verdict.usual is None else verdict.usual)


def review(record: Mapping[str, Any], names: Sequence[Text] | None = None) -> Json:
    """What the coach has to say of a recorded game, finished or not. `names` says what to call each seat."""
    game, turns = read_turns(record)
    names = numbered_names(game.players) if names is None else names
    reading.list_of(names, "names", lambda name, _: name, game.players)
    judge = bots.judge(game.name)

    points = [
        _point(turn.opening.frame, turn.opening.seat, judge.chances(turn.opening.view.to_dict()))
        for turn in turns
    ]
    if game.result is not None:
        points.append(_point(len(game.moves), game.turn, outcome(game)))
    weighed = [_weigh(judge, turn) for turn in turns]
    luck = _luck(game, turns, weighed, [point["chances"] for point in points])

    seats = []
    for seat in range(game.players):
        own = [plays for turn, plays in zip(turns, weighed, strict=True) if turn.opening.seat == seat]
        dearest = sorted(filter(_cost, own), key=_cost, reverse=True)[:MISTAKES_SHOWN]
        seats.append(
            {
                "luck": round(luck[seat], DIGITS),
                "skill": round(0.0 - sum(map(_cost, own)), DIGITS),
                "mistakes": [_mistake(judge, plays, names) for plays in dearest],
            }
        )
    return {"turns": points, "seats": seats, "skipped_turns": turns[0].number - 1}


def outcome(game: AnyGame) -> list[float]:
    """Each seat's part of the win, counted as a judge counts chances."""
    winners = game.result.winners if game.result else ()
    return [len(game.team(seat)) / len(winners) if seat in winners else 0.0 for seat in range(game.players)]


def _point(frame: int, seat: int, chances: Sequence[float]) -> Json:
    return {"move": frame, "seat": seat, "chances": [round(float(chance), DIGITS) for chance in chances]}


def _weigh(judge: Judge, turn: Turn) -> list[Weighed]:
    verdicts = ((play, judge.weigh(play.view.to_dict(), play.moves)) for play in turn.plays if play.finished)
    return [Weighed(play, verdict) for play, verdict in verdicts if verdict is not None]


def _cost(plays: Sequence[Weighed]) -> float:
    return sum(play.cost for play in plays)


def _luck(
    game: AnyGame, turns: Sequence[Turn], weighed: Sequence[Sequence[Weighed]], chances: Sequence[list[float]]
) -> list[float]:
    """Over the turns in which a card turned up: how the chances moved, less what anybody's choices did."""
    luck = [0.0] * game.players
    for turn, plays, before, after in zip(turns, weighed, chances, chances[1:], strict=False):
        if not any(play.revealed for play in turn.plays):
            continue
        team = game.team(turn.opening.seat)
        rivals = [seat for seat in range(game.players) if seat not in team]
        effect = sum(play.effect for play in plays)
        # What the mover gives away goes to the others in proportion to their chances.
        stakes = {seat: before[seat] + 10**-DIGITS for seat in rivals}
        for seat in range(game.players):
            part = 1 if seat in team else -stakes[seat] * len(team) / sum(stakes.values())
            luck[seat] += after[seat] - before[seat] - effect * part
    return luck


def _mistake(judge: Judge, plays: Sequence[Weighed], names: Sequence[Text]) -> Json:
    """A turn, shown at its dearest play."""
    play, verdict = max(plays, key=lambda weighed: weighed.cost)
    lesson = judge.explain(play.view.to_dict(), play.moves, verdict.better, names)
    return {
        "move": play.frame,
        "turn": play.turn,
        "cost": round(min(1.0, _cost(plays)), DIGITS),
        "played": play.moves,
        "better": list(map(str, verdict.better)),
        "better_text": lesson.better_text.to_dict(),
        "reason": lesson.reason.to_dict(),
    }
