"""A new try at a position of a recorded game, and what the coach makes of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from kortbord.bots.judging import JUDGES, OTHER, Judge
from kortbord.coach.turns import Play, read_turns
from kortbord.coach.weighing import Weighed, describe
from kortbord.core import BadValue, Json, Text, tr


def retry(record: Mapping[str, Any], frame: int, moves: Sequence[str], names: Sequence[Text]) -> Json:
    """`moves` are made in place of the play that began after `frame` moves.

    Until they turn up a card or end the turn, the answer has the `view` and `legal` to go on from. Then it
    has the `verdict` instead. `mistake` is what the coach made of the play in the game.
    """
    game, turns = read_turns(record)
    judge = JUDGES.load(game.name)
    made = next(
        (play for turn in turns for play in turn.plays if play.frame == frame and play.finished), None
    )
    if made is None or (then := _weigh(judge, made)) is None:
        raise BadValue("move", tr("There was nothing to choose at that point in the game."))

    # Any deal of the hidden cards will do, since the try ends when one of them turns up.
    twin, tried = game.sample(made.view, seed=0), Play(frame, made.turn, made.seat, made.view)
    for move in moves:
        if tried.finished:
            raise BadValue("moves", tr("The try goes on after a card has turned up or the turn has ended."))
        tried.add(twin.narrate(move))
    answer = {"mistake": describe(judge, then, names)}
    if not tried.finished:
        return answer | {"view": twin.view(made.seat).to_dict(), "legal": twin.legal_moves()}
    return answer | {"verdict": _verdict(judge, then, _weigh(judge, tried), names)}


def _weigh(judge: Judge, play: Play) -> Weighed | None:
    verdict = judge.weigh(play.view, play.moves)
    return verdict and Weighed(play, verdict)


def _verdict(judge: Judge, then: Weighed, now: Weighed | None, names: Sequence[Text]) -> Json:
    """A try that is not `good` gets only a tip, so that there is still something to find."""
    view = then.play.view
    if now is None:
        return {"grade": "same", "text": OTHER.tip.to_dict()}
    if not now.cost:
        reason = judge.explain(view, then.play.moves, now.play.moves, names).reason
        return {"grade": "good", "text": (reason if then.cost else OTHER.praise).to_dict()}
    gain = then.cost - now.cost
    grade = "same" if abs(gain) <= now.verdict.doubt else "better" if gain > 0 else "worse"
    return {"grade": grade, "text": describe(judge, now, names)["tip"]}
