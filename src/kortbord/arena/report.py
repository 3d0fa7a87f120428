"""The result of a run."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass

from kortbord.arena.plan import Plan
from kortbord.arena.tally import WHOLE_WIN, BotTally, Deal, Tally
from kortbord.core import Json

_Z = 1.96
"""Standard errors in a 95% interval."""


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
        first_forfeits=tuple(message for _, message in tally.first_forfeits),
        moves=tally.moves,
        compiled=plan.compiled,
        interrupted=tally.games < plan.games,
    )


def _report_on(name: str, counts: BotTally, plan: Plan, games: int) -> BotReport:
    side = len(plan.deal(0).team(0))
    wins = sum(deal.won * times for deal, times in counts.deals.items()) / WHOLE_WIN
    as_a_side = {Deal(deal.games, deal.won * side): times for deal, times in counts.deals.items()}
    return BotReport(
        name=name,
        wins=wins,
        win_rate=wins * side / max(1, games),
        interval=interval(as_a_side, plan.seats),
        forfeits=counts.forfeits,
        ms_per_move=1000 * counts.seconds / max(1, counts.timed_moves),
        slowest_ms=None if plan.compiled else 1000 * counts.slowest,
    )


def interval(deals: Mapping[Deal, int], seats: int) -> tuple[float, float]:
    """The games of one deal share their luck, so the sample is the deals and not the games.

    As in Agresti and Coull's interval, about two lost and two won deals are added. That keeps it honest
    where there are few deals or they all went the same way.
    """
    sample = [(deal.games, deal.won / WHOLE_WIN, float(times)) for deal, times in sorted(deals.items())]
    sample += [(seats, 0, _Z**2 / 2), (seats, seats, _Z**2 / 2)]
    games = sum(played * times for played, _, times in sample)
    rate = sum(won * times for _, won, times in sample) / games
    error = math.sqrt(sum((won - rate * played) ** 2 * times for played, won, times in sample)) / games
    return max(0.0, rate - _Z * error), min(1.0, rate + _Z * error)
