"""Runs of cards from the hand and the discard piles onto one build pile."""

from collections.abc import Iterator
from typing import NamedTuple

from kortbord.bots.skipbo.table import DISCARD_MOVES, Table, after, steps_between
from kortbord.skipbo.cards import HIGHEST, WILD
from kortbord.skipbo.moves import HAND_BUILDS, Move

BREADTH = 8
"""Runs kept at each step. Eight piles full of wilds would otherwise give millions."""


class Run(NamedTuple):
    """Best first: few wilds, and then few discards, since a hand card is replaced and they are not."""

    wilds: int
    dug: int
    hand: tuple[int, ...]
    depths: tuple[int, ...]
    first: Move | None


def best_runs(table: Table, pile: int) -> Iterator[Run]:
    """The best way to build one card on that pile, then two, and so on, up to a whole lap."""
    runs = [Run(0, 0, tuple(table.hand), tuple(map(len, table.discards)), None)]
    for step in range(HIGHEST):
        need = after(table.needs[pile], step)
        longer = {
            (new.hand, new.depths): new for run in runs for new in _one_card_longer(run, table, pile, need)
        }
        if not longer:
            return
        runs = sorted(longer.values())[:BREADTH]
        yield runs[0]


def _one_card_longer(run: Run, table: Table, pile: int, need: int) -> Iterator[Run]:
    wilds, dug, hand, depths, first = run
    for card in (need, WILD):
        spent = wilds + (card == WILD)
        if card in hand:
            at = hand.index(card)
            yield Run(spent, dug, hand[:at] + hand[at + 1 :], depths, first or HAND_BUILDS[card][pile])
        for at, depth in enumerate(depths):
            if depth and table.discards[at][depth - 1] == card:
                lower = (*depths[:at], depth - 1, *depths[at + 1 :])
                yield Run(spent, dug + 1, hand, lower, first or DISCARD_MOVES[at][pile])


def run_to_stock(table: Table) -> Move | None:
    """The next move on the cheapest way to build a stock card."""
    if move := table.first_build(table.stocks):
        return move
    runs = [
        run
        for pile, need in enumerate(table.needs)
        for length, run in enumerate(best_runs(table, pile), start=1)
        if any(length == steps_between(need, stock.card) for stock in table.stocks)
    ]
    return min(runs).first if runs else None
