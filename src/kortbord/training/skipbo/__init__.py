"""Learns the weights of Skip-Bo's three nets by self-play. Each starts from the one before."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert.compiled import Record, blank
from kortbord.bots.skipbo.expert.net import NET, SHIPPED
from kortbord.bots.skipbo.expert.net import save_nets as save
from kortbord.bots.skipbo.expert.search import workspace
from kortbord.bots.skipbo.expert.sight import SIGHT
from kortbord.training.skipbo.descent import DESCENT, descend, new_net
from kortbord.training.skipbo.selfplay import EXAMPLE, LESSONS, MOST_PLAYS, PLAY, play_game

__all__ = ["GAMES", "ROUNDS", "SHIPPED", "save", "train"]


class Course(NamedTuple):
    net: str
    rounds: int
    first_rate: float
    tables: list[tuple[int, int, bool]]
    """Players, stock and partners. Each game is at one of them, drawn at random."""


COURSES = (
    Course("duel", 78, 0.0026, [(2, 30, False)] * 5 + [(2, 10, False)]),
    Course(
        "crowd",
        16,
        0.001,
        [
            (3, 30, False),
            (3, 10, False),
            *[(4, 30, False)] * 3,
            (4, 10, False),
            (5, 20, False),
            (6, 20, False),
        ],
    ),
    Course("partners", 6, 0.001, [(4, 30, True), (4, 20, True), (4, 10, True), (6, 20, True), (8, 10, True)]),
)
ROUNDS = sum(course.rounds for course in COURSES)
GAMES = 130_000

DISCOUNT, TRACE, PRIZE = 0.95, 0.4, 4.0
GAMES_BETWEEN_UPDATES = 20
REMEMBERED_EXAMPLES = 300_000
USES_OF_AN_EXAMPLE = 3


def train(games: int, seed: int) -> Iterator[dict[str, Record]]:
    """Yields the nets after each of `ROUNDS` rounds. A net whose course has not begun is the latest one."""
    rng = np.random.default_rng(seed)
    net = new_net(rng)
    nets = {}
    for at, course in enumerate(COURSES):
        pupil = _Pupil(net, course, rng)
        net = pupil.net
        nets.update({later.net: net for later in COURSES[at:]})
        for rate in np.linspace(course.first_rate, 0, course.rounds, endpoint=False):
            pupil.practise(-(-games // ROUNDS), rate)
            yield nets


class _Pupil:
    """A copy of a net, and the examples that its games have given."""

    def __init__(self, net: Record, course: Course, rng: np.random.Generator) -> None:
        self.net = blank(NET)
        self.net["rows"] = net["rows"]
        self._tables, self._rng = course.tables, rng
        self._game, self._dice, self._sight = blank(rules.GAME), blank(twister.TWISTER), blank(SIGHT)
        twister.seed(self._dice, int(rng.integers(1 << 62)))
        # A much smaller search than in play: more games teach more than better ones.
        self._workspace = workspace(positions=100, finalists=3, margin=0.2)
        self._lessons, self._descent = blank(LESSONS), blank(DESCENT)
        self._lessons["discount"], self._lessons["trace"], self._lessons["prize"] = DISCOUNT, TRACE, PRIZE
        self._examples, self._plays = np.zeros(REMEMBERED_EXAMPLES, EXAMPLE), np.zeros(MOST_PLAYS, PLAY)

    def practise(self, games: int, rate: float) -> None:
        for played in range(0, games, GAMES_BETWEEN_UPDATES):
            before = self._lessons["examples"]
            for table in self._rng.integers(
                len(self._tables), size=min(games - played, GAMES_BETWEEN_UPDATES)
            ):
                self._play(*self._tables[table])
            self._learn(USES_OF_AN_EXAMPLE * (self._lessons["examples"] - before), rate)

    def _play(self, players: int, stock: int, partners: bool) -> None:
        rules.deal(self._game, self._dice, players, stock, partners)
        memory = (*self._workspace, self._lessons, self._examples, self._plays)
        play_game(self._game, self._dice, self._sight, self.net, *memory)

    def _learn(self, steps: int, rate: float) -> None:
        """Draws from the newest quarter at most, since old examples hold a weaker net's opinions."""
        count = self._lessons["examples"]
        ages = self._rng.integers(min(count // 4 + 1, REMEMBERED_EXAMPLES), size=steps)
        descend(self.net, self._descent, self._examples, (count - 1 - ages) % REMEMBERED_EXAMPLES, rate)
