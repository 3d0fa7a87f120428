"""Learns the weights of Skip-Bo's net by self-play."""

import os
import threading
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kortbord.bots.compiling import as_record, compiled
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert.net import SHIPPED, Net, Weights, blank_net, read
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import MOST_SEATS, Sight
from kortbord.training.skipbo.examples import EXAMPLE, TWINS
from kortbord.training.skipbo.pupil import Pupil
from kortbord.training.skipbo.selfplay import MOST_PLAYS, PLAY, play_game
from kortbord.training.skipbo.twins import TWIN

__all__ = ["GAMES", "ROUNDS", "SHIPPED", "save", "train"]

GAMES, ROUNDS = 380_000, 50
GAMES_BETWEEN_UPDATES = 64
FIRST_RATE, RATE_FROM_SHIPPED = 0.0006, 0.0001
"""At the first of these, a trained net soon forgets its finer points."""
_SEEDS = 1 << 62


class Table(NamedTuple):
    stocks: tuple[int, ...]
    partners: bool = False


TABLES = {
    Table((30,) * 2): 41,
    Table((10,) * 2): 3,
    Table((10, 30)): 2,
    Table((30,) * 3): 4,
    Table((10,) * 3): 1,
    Table((30,) * 4): 36,
    Table((10,) * 4): 1,
    Table((20,) * 5): 1,
    Table((20,) * 6): 2,
    Table((30,) * 4, True): 5,
    Table((10,) * 4, True): 2,
    Table((20,) * 6, True): 1,
    Table((10,) * 8, True): 1,
}
"""How many of a hundred games are played at each."""


class Player(threading.local):
    """Each thread plays in its own memory."""

    def __init__(self) -> None:
        places = 1 + MOST_SEATS * TWINS
        self._games, self._dice = np.zeros(places, rules.GAME), np.zeros(places + 1, twister.TWISTER)
        self._room = self._games, self._dice, np.zeros(places, TWIN), np.zeros(MOST_PLAYS, PLAY)
        self._sight, self._scratch = as_record(Sight()), as_record(Scratch(knows_a_loss=0))
        # A much smaller search than in play: more games teach more than better ones.
        self._search = as_record(Search(cap=60, margin=0.2))
        self._examples = np.zeros(MOST_PLAYS, EXAMPLE)

    def play(self, net: Net, table: Table, seed: int) -> Any:
        compiled(twister.seed)(self._dice[0], seed)
        compiled(twister.seed)(self._dice[-1], seed + 1)
        compiled(rules.deal)(self._games[0], self._dice[0], np.array(table.stocks), table.partners, True)
        made = compiled(play_game)(self._room, self._examples, self._sight, net, self._scratch, self._search)
        return self._examples[:made].copy()


def train(games: int, seed: int, *, from_shipped: bool = False) -> Iterator[Weights]:
    """Yields the weights after each of `ROUNDS` rounds. Games are played while the last ones are learnt."""
    rng, net, player = np.random.default_rng(seed), blank_net(), Player()
    pupil, tables = Pupil(rng.spawn(1)[0]), [table for table, share in TABLES.items() for _ in range(share)]
    if from_shipped:
        pupil.load(read(SHIPPED))
        pupil.write(net)
    in_a_round, examples = -(-games // ROUNDS), player.play(net, tables[0], seed % _SEEDS)
    first_rate = RATE_FROM_SHIPPED if from_shipped else FIRST_RATE
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for done in range(ROUNDS):
            for played in range(0, in_a_round, GAMES_BETWEEN_UPDATES):
                pupil.write(net)
                rate = first_rate * (1 - (done + played / in_a_round) / ROUNDS)
                learning = threads.submit(pupil.learn, examples, rate)
                seeds = rng.integers(_SEEDS, size=min(in_a_round - played, GAMES_BETWEEN_UPDATES)).tolist()
                taught = threads.map(lambda seed: player.play(net, tables[seed % len(tables)], seed), seeds)
                examples = np.concatenate(list(taught))
                learning.result()
            yield pupil.stored()


def save(weights: Weights, path: Path) -> None:
    """The same weights give the same file."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in weights.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
