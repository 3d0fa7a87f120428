"""Shuffles and bots that have no seed get one from the test's name, so that each run meets the same games.

Run as a script, this is the `kortbord` command with such dice, in its workers too. They read the name from a
file, since one server outlives many tests. `DICE=anything scripts/test` deals other games.
"""

import os
import random
import runpy
from collections import Counter
from pathlib import Path

from kortbord.bots import Bot
from kortbord.core import Shuffler

NAME_FILE = "TEST_NAME_FILE"
_asked = Counter()


def _seed_for(thing):
    """It follows how often this test has asked about this very thing, which no other table can disturb."""
    if not (test := Path(os.environ[NAME_FILE]).read_text(encoding="utf-8")):
        return None
    key = f"{test} {thing}"
    _asked[key] += 1
    return random.Random(f"{key} {_asked[key]}").getrandbits(64)


def fix():
    deal, start, choose = Shuffler.deal, Bot.__init__, Bot.choose

    def seeded_deal(self, cards):
        seed = None if self._seeded else _seed_for(list(cards))
        return deal(self if seed is None else Shuffler(seed), cards)

    def start_noting_seed(self, level, seed=None, **more):
        start(self, level, seed, **more)
        self.has_seed = seed is not None

    def seeded_choice(self, view, legal):
        if not self.has_seed:
            self._dice.seed(_seed_for(view))
        return choose(self, view, legal)

    Shuffler.deal, Bot.__init__, Bot.choose = seeded_deal, start_noting_seed, seeded_choice


if __name__ in ("__main__", "__mp_main__") and NAME_FILE in os.environ:
    fix()
if __name__ == "__main__":
    runpy.run_module("kortbord", run_name="__main__")
