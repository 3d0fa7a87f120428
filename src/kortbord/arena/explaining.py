"""Where the first bot loses its games, by the coach's judgement."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from kortbord import coach, records
from kortbord.core import AnyGame, Json

_THOUSANDTHS = 1000
"""Costs are added as whole numbers, so that the order of the games changes nothing."""


@dataclass(frozen=True)
class MistakeKind:
    kind: str
    title: str
    tip: str
    times: int
    cost: float
    """The chance to win that it gave away, on average in a game."""
    example: Json
    """The position of the dearest one, with `played`, `better`, `reason`, and a bot's `view` and `legal`."""


@dataclass(frozen=True)
class Explanation:
    judged_turns: int
    good_turns: int
    kinds: tuple[MistakeKind, ...]
    """The dearest first."""


@dataclass
class Mistakes:
    """One bot's, in any number of games."""

    judged_turns: int = 0
    times: Counter[str] = field(default_factory=Counter)
    costs: Counter[str] = field(default_factory=Counter)
    dearest: dict[str, Json] = field(default_factory=dict)

    def add_game(self, game: AnyGame, seat: int, about: Json) -> None:
        """`about` is the `game_number`, with the `game_id` and `seed` that the bot was given."""
        record = game.record()
        found = coach.assess(record, seat)
        self.judged_turns += found["judged_turns"]
        for mistake in found["mistakes"]:
            self.times[mistake["kind"]] += 1
            self.costs[mistake["kind"]] += round(mistake["cost"] * _THOUSANDTHS)
            self._keep(mistake | {"record": record, "about": about})

    def add(self, other: "Mistakes") -> None:
        self.judged_turns += other.judged_turns
        self.times.update(other.times)
        self.costs.update(other.costs)
        for mistake in other.dearest.values():
            self._keep(mistake)

    def _keep(self, mistake: Json) -> None:
        kept = self.dearest.get(mistake["kind"], mistake)
        self.dearest[mistake["kind"]] = max(kept, mistake, key=_rank)

    def explanation(self, games: int) -> Explanation:
        kinds = (
            MistakeKind(
                kind,
                mistake["kind_text"]["en"],
                mistake["tip"]["en"],
                self.times[kind],
                self.costs[kind] / _THOUSANDTHS / games,
                _example(mistake),
            )
            for kind, mistake in sorted(self.dearest.items())
        )
        by_cost = sorted(kinds, key=lambda kind: -kind.cost)
        return Explanation(self.judged_turns, self.judged_turns - self.times.total(), tuple(by_cost))


def _rank(mistake: Json) -> tuple[float, int, int]:
    lost = mistake["chances"]["better"] - mistake["chances"]["played"]
    return lost, -mistake["about"]["game_number"], -mistake["move"]


def _example(mistake: Json) -> Json:
    game, _ = next(islice(records.steps(mistake["record"]), mistake["move"], None))
    return {
        **game.position(),
        **mistake["about"],
        "view": game.view(game.turn).to_dict(),
        "legal": list(map(str, game.legal_moves())),
        **{key: mistake[key] for key in ("played", "better", "chances")},
        "reason": mistake["reason"]["en"],
    }
