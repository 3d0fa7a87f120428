"""Finding a run of cards from the hand and the discard piles that takes a build pile to a wanted number."""

from collections.abc import Iterator
from typing import NamedTuple

from kortbord.bots.skipbo.table import DISCARD_MOVES, Table, after, steps_between
from kortbord.skipbo.cards import HIGHEST, WILD
from kortbord.skipbo.moves import HAND_BUILDS, Move

BREADTH = 24
"""Runs kept at each step. Eight piles full of wilds would otherwise give millions."""


class Run(NamedTuple):
    """Runs sort best first: few wilds, and then a small hand, since that draws more cards."""

    wilds: int
    in_hand: int
    hand: tuple[int, ...]
    depths: tuple[int, ...]
    first: Move | None


def find_run(table: Table, pile: int, length: int) -> Run | None:
    """The best way to build `length` cards on one pile, if there is any."""
    runs = [Run(0, len(table.hand), tuple(table.hand), tuple(map(len, table.discards)), None)]
    for step in range(length):
        need = after(table.needs[pile], step)
        longer = {
            (new.hand, new.depths): new for run in runs for new in _one_card_longer(run, table, pile, need)
        }
        if not longer:
            return None
        runs = sorted(longer.values())[:BREADTH]
    return runs[0]


def _one_card_longer(run: Run, table: Table, pile: int, need: int) -> Iterator[Run]:
    wilds, in_hand, hand, depths, first = run
    for card in (need, WILD):
        spent = wilds + (card == WILD)
        if card in hand:
            at = hand.index(card)
            yield Run(
                spent, in_hand - 1, hand[:at] + hand[at + 1 :], depths, first or HAND_BUILDS[card][pile]
            )
        for at, depth in enumerate(depths):
            if depth and table.discards[at][depth - 1] == card:
                dug = (*depths[:at], depth - 1, *depths[at + 1 :])
                yield Run(spent, in_hand, hand, dug, first or DISCARD_MOVES[at][pile])


def run_to_stock(table: Table, longest: int = HIGHEST) -> Move | None:
    """The next move on the cheapest way to build a stock card, if at most `longest` cards come before it."""
    for _, _, move in table.builds(table.stocks):
        return move
    runs = [
        run
        for stock in table.stocks
        for need in dict.fromkeys(table.needs)
        if (length := steps_between(need, stock.card)) <= longest
        and (run := find_run(table, table.needs.index(need), length))
    ]
    return min(runs).first if runs else None
