"""A net that learns from its own games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kortbord.bots.compiling import as_record, blank, compiled
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert.inputs import ROWS
from kortbord.bots.skipbo.expert.lines import DISCOUNT, PRIZE
from kortbord.bots.skipbo.expert.net import ZERO, compiled_net
from kortbord.bots.skipbo.expert.scratch import UNITS, Scratch
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import MOST_SEATS, Sight
from kortbord.training.skipbo.descent import DESCENT, descend
from kortbord.training.skipbo.examples import EXAMPLE, LESSONS
from kortbord.training.skipbo.selfplay import MOST_PLAYS, PLAY, play_game
from kortbord.training.skipbo.twins import TWIN

TRACE = 0.4
TWINS, TWIN_WEIGHT = 2, 6.0
GAMES_BETWEEN_UPDATES = 20
REMEMBERED_EXAMPLES = 300_000
USES_OF_AN_EXAMPLE = 3


class Table(NamedTuple):
    stocks: tuple[int, ...]
    partners: bool = False


def random_weights(rng: np.random.Generator) -> bytes:
    rows = rng.normal(0, 2.5, (ROWS, UNITS))
    rows[0] = 0
    return _stored(rows)


def _stored(rows: NDArray[np.floating]) -> bytes:
    return bytes((np.rint(rows) + ZERO).astype(np.uint8))


class Pupil:
    """A net, and the examples that its games have given."""

    def __init__(self, weights: bytes, tables: Sequence[Table], rng: np.random.Generator) -> None:
        self.net = compiled_net(weights)
        self._tables, self._rng = tables, rng
        self._twins = np.zeros(1 + MOST_SEATS * TWINS, TWIN)
        self._games = np.zeros(len(self._twins), rules.GAME)
        self._dice = np.zeros(len(self._twins) + 1, twister.TWISTER)
        for dice in self._dice[0], self._dice[-1]:
            compiled(twister.seed)(dice, int(rng.integers(1 << 62)))
        self._sight, self._scratch = as_record(Sight()), as_record(Scratch(knows_a_loss=0))
        # A much smaller search than in play: more games teach more than better ones.
        self._search = as_record(Search(cap=60, finalists=2, margin=0.2))
        self._lessons, self._descent = blank(LESSONS), blank(DESCENT)
        self._lessons.discount, self._lessons.trace, self._lessons.prize = DISCOUNT, TRACE, PRIZE
        self._lessons.twins, self._lessons.twin_weight = TWINS, TWIN_WEIGHT
        self._examples, self._plays = np.zeros(REMEMBERED_EXAMPLES, EXAMPLE), np.zeros(MOST_PLAYS, PLAY)

    def practise(self, games: int, rate: float) -> None:
        for played in range(0, games, GAMES_BETWEEN_UPDATES):
            before, batch = self._lessons.count, min(games - played, GAMES_BETWEEN_UPDATES)
            for table in self._rng.integers(len(self._tables), size=batch):
                self._play(self._tables[table])
            self._learn(USES_OF_AN_EXAMPLE * (self._lessons.count - before), rate)

    def weights(self) -> bytes:
        """The net as it is stored. Rows that no game has used are zeros, which take no room."""
        return _stored(self.net.rows * (self._descent.uses > 0)[:, None])

    def _play(self, table: Table) -> None:
        compiled(rules.deal)(self._games[0], self._dice[0], np.array(table.stocks), table.partners, True)
        memory = self._sight, self.net, self._scratch, self._search, self._lessons, self._examples
        compiled(play_game)(self._games, self._dice, self._twins, self._plays, *memory)

    def _learn(self, steps: int, rate: float) -> None:
        """Draws from the newest quarter at most, since old examples hold a weaker net's opinions."""
        count = self._lessons.count
        ages = self._rng.integers(min(count // 4 + 1, REMEMBERED_EXAMPLES), size=steps)
        order = (count - 1 - ages) % REMEMBERED_EXAMPLES
        compiled(descend)(self.net, self._descent, self._examples, order, rate)
        self.net.rows.clip(-ZERO, ZERO - 1, out=self.net.rows)
