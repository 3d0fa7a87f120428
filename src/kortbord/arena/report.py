"""The result of a run."""

import dataclasses
from dataclasses import dataclass

from kortbord.arena.explaining import Explanation
from kortbord.arena.failures import Failure
from kortbord.arena.plan import Plan
from kortbord.arena.statistics import Estimate, SprtReport, estimate, interval
from kortbord.arena.tally import WHOLE_WIN, BotTally, Deal, Tally
from kortbord.core import Json


@dataclass(frozen=True)
class BotReport:
    name: str
    wins: float
    """A shared win is split, between partners too."""
    win_rate: float
    """Its side's share of the games: partners both have the team's."""
    interval: tuple[float, float]
    """The 95% confidence interval of `win_rate`."""
    forfeits: int
    ms_per_move: float
    slowest_ms: float | None
    """`None` where compiled rules played, since their moves are not timed one by one."""


@dataclass(frozen=True)
class Report:
    game: str
    options: Json
    seed: int
    games: int
    seconds: float
    """Playing time by the clock, without starting workers and compiling."""
    bots: tuple[BotReport, ...]
    blocked: int
    cut_off: int
    forfeited: int
    first_forfeits: tuple[str, ...]
    moves: int
    compiled: bool
    interrupted: bool
    failures: tuple[Failure, ...] = ()
    """The forfeits of `first_forfeits`, in full."""
    sprt: SprtReport | None = None
    explanation: Explanation | None = None

    @property
    def blocked_share(self) -> float:
        return self.blocked / max(1, self.games)

    @property
    def moves_per_game(self) -> float:
        return self.moves / max(1, self.games)

    @property
    def moves_per_second(self) -> float:
        return self.moves / self.seconds if self.moves else 0.0

    def to_dict(self) -> Json:
        """What `--json` prints."""
        derived = ("blocked_share", "moves_per_game", "moves_per_second")
        return {**dataclasses.asdict(self), **{name: getattr(self, name) for name in derived}}


def make_report(plan: Plan, tally: Tally, seconds: float) -> Report:
    sprt = plan.sprt.test(score_of(plan, tally)) if plan.sprt else None
    return Report(
        game=plan.game,
        options=plan.options,
        seed=plan.seed,
        games=tally.games,
        seconds=seconds,
        bots=tuple(
            _report_on(entrant.name, counts, plan, tally.games)
            for entrant, counts in zip(plan.entrants, tally.bots, strict=True)
        ),
        blocked=tally.endings["blocked"],
        cut_off=tally.endings["cut_off"],
        forfeited=tally.endings["forfeit"],
        first_forfeits=tuple(failure.message for _, failure in tally.failures),
        moves=tally.moves,
        compiled=plan.compiled,
        interrupted=tally.games < plan.games and not (sprt and sprt.verdict),
        failures=tuple(failure for _, failure in tally.failures),
        sprt=sprt,
        explanation=tally.mistakes.explanation(tally.games) if plan.explain else None,
    )


def _report_on(name: str, counts: BotTally, plan: Plan, games: int) -> BotReport:
    wins = counts.won / WHOLE_WIN
    return BotReport(
        name=name,
        wins=wins,
        win_rate=wins * plan.team_size / max(1, games),
        interval=interval(_as_a_side(counts, plan), plan.seats),
        forfeits=counts.forfeits,
        ms_per_move=1000 * counts.seconds / max(1, counts.timed_moves),
        slowest_ms=None if plan.compiled else 1000 * counts.slowest,
    )


def score_of(plan: Plan, tally: Tally) -> Estimate:
    """The first bot's side's score against one other side."""
    return estimate(_as_a_side(tally.bots[0], plan), plan.seats, tally.endings["cut_off"])


def _as_a_side(counts: BotTally, plan: Plan) -> dict[Deal, int]:
    return {Deal(deal.games, deal.won * plan.team_size): times for deal, times in counts.deals.items()}
