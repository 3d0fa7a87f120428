"""What a seat's choices cost: its mistakes, and its best turn."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kortbord import bots
from kortbord.bots.judging import Judge, Verdict
from kortbord.coach.turns import Play, Turn
from kortbord.core import AnyGame, Json, Text

DIGITS = 3
WORTH_A_REMARK = 0.03
"""In chance to win. A cheaper mistake is counted, but not pointed out."""


class Weighed(NamedTuple):
    play: Play
    verdict: Verdict

    @property
    def cost(self) -> float:
        """The chance given away, or 0 if the judge cannot be sure that any was."""
        lost = self.verdict.best - self.verdict.played
        return lost if lost > self.verdict.doubt else 0.0


def weigh_turns(judge: Judge, turns: Iterable[Turn], seat: int) -> list[list[Weighed]]:
    """The seat's turns that had a choice, without the plays of a stand-in."""
    own = (
        [play for play in turn.plays if play.finished and not play.by_stand_in]
        for turn in turns
        if turn.opening.seat == seat
    )
    weighed = (
        [Weighed(play, verdict) for play in plays if (verdict := judge.weigh(play.view, play.moves))]
        for plays in own
    )
    return list(filter(None, weighed))


def cost_of(turn: Sequence[Weighed]) -> float:
    return sum(play.cost for play in turn)


def mistakes(judge: Judge, turns: Iterable[Sequence[Weighed]], names: Sequence[Text]) -> list[Json]:
    """One for each turn that cost something, shown at its dearest play. The dearest turn comes first."""
    return [
        describe(judge, max(turn, key=lambda play: play.cost), names)
        | {"cost": round(min(1.0, cost_of(turn)), DIGITS)}
        for turn in sorted(filter(cost_of, turns), key=cost_of, reverse=True)
    ]


def matters(mistake: Json) -> bool:
    return bool(mistake["chances"]["better"] - mistake["chances"]["played"] >= WORTH_A_REMARK)


def describe(judge: Judge, weighed: Weighed, names: Sequence[Text]) -> Json:
    play, verdict = weighed
    better_text, reason, kind = judge.explain(play.view, play.moves, verdict.better, names)
    return {
        "move": play.frame,
        "turn": play.turn,
        "chances": {"played": round(verdict.played, DIGITS), "better": round(verdict.best, DIGITS)},
        "played": play.moves,
        "better": list(map(str, verdict.better)),
        "played_steps": [text.to_dict() for text in judge.spell_out(play.view, play.moves)],
        "better_steps": [text.to_dict() for text in judge.spell_out(play.view, verdict.better)],
        "better_text": better_text.to_dict(),
        "reason": reason.to_dict(),
        "kind": kind.name,
        "kind_text": kind.title.to_dict(),
        "tip": kind.tip.to_dict(),
    }


def best_turn(
    judge: Judge, game: AnyGame, turns: Iterable[Sequence[Weighed]], names: Sequence[Text]
) -> Json | None:
    """Of the turns with no slip worth a remark, the one in which careless players would have lost most."""
    candidates = []
    for turn in (turn for turn in turns if cost_of(turn) < WORTH_A_REMARK):
        good = (own.play for own in turn if not own.cost)
        if traps := [(play, trap) for play in good for trap in _careless_plays(judge, game, play)]:
            candidates.append((sum(trap.cost for _, trap in traps), turn[0].play, traps))
    if not candidates:
        return None
    _, first, traps = max(candidates, key=lambda candidate: candidate[0])
    play, trap = max(traps, key=lambda pair: pair[1].cost)
    lesson = judge.explain(play.view, trap.play.moves, play.moves, names)
    return {"move": first.frame, "turn": first.turn, "praise": lesson.kind.praise.to_dict()}


def _careless_plays(judge: Judge, game: AnyGame, play: Play) -> Iterable[Weighed]:
    """The mistakes that simple bots make in the same position."""
    for level in ("easy", "random"):
        bot, twin = bots.create(level, seed=0), game.sample(play.view, seed=0)
        other = Play(play.frame, play.turn, play.seat, play.view)
        while not other.finished:
            other.add(twin.narrate(bot.choose(twin.view(play.seat).to_dict(), twin.legal_moves())))
        verdict = judge.weigh(play.view, other.moves)
        if verdict and Weighed(other, verdict).cost:
            yield Weighed(other, verdict)
