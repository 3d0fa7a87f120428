"""Runs of builds from the hand and the discard piles: the one search behind simple bots, advice and puzzles.

It repeats which card a pile takes, since copies of a `Game` are ten times too slow for a phone. The tests
play its answers by the game's own rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.table import DISCARD_MOVES, Table, after, steps_between
from kortbord.skipbo.cards import HIGHEST, PILES, WILD
from kortbord.skipbo.moves import HAND_BUILDS, Move

BREADTH = 8
"""Runs kept at each step on one pile. Eight discard piles full of wilds would otherwise give millions."""


class Run(NamedTuple):
    """Some builds and what they leave.

    Runs sort best first: few wilds, and then few discards, since a hand card is replaced and they are not.
    """

    wilds: int
    dug: int
    hand: tuple[int, ...]
    piles: tuple[tuple[int, ...], ...]
    """The mover's discard piles, and then the partner's."""
    needs: tuple[int, ...]
    moves: tuple[Move, ...]

    @classmethod
    def start(cls, needs: Iterable[int], hand: Iterable[int], piles: Iterable[Iterable[int]]) -> "Run":
        return cls(0, 0, tuple(hand), tuple(map(tuple, piles)), tuple(needs), ())

    @property
    def first(self) -> Move:
        return self.moves[0]

    def targets(self, card: int, onto: Iterable[int] = range(PILES)) -> list[int]:
        """The build piles that take the card."""
        return [pile for pile in onto if card in (WILD, self.needs[pile])]

    def builds(self, onto: Sequence[int] | None = None) -> Iterator[tuple[Move, int]]:
        """Each with its card. Of piles that need the same number, only the first is built on."""
        onto = onto or [self.needs.index(need) for need in dict.fromkeys(self.needs)]
        wanted = {WILD, *(self.needs[pile] for pile in onto)}
        sources = [(HAND_BUILDS[card], card) for card in dict.fromkeys(self.hand) if card in wanted]
        sources += [
            (DISCARD_MOVES[at], pile[-1]) for at, pile in enumerate(self.piles) if pile and pile[-1] in wanted
        ]
        return ((moves[pile], card) for moves, card in sources for pile in self.targets(card, onto))

    def then(self, move: Move) -> "Run":
        """After any legal move but a pass."""
        wilds, dug, hand, piles, needs, moves = self
        card, to = move.card, move.target_index
        if move.source == "hand":
            at = hand.index(card)
            hand = hand[:at] + hand[at + 1 :]
        elif move.source == "discard":
            at = source_pile(move)
            card, dug = piles[at][-1], dug + 1
            piles = (*piles[:at], piles[at][:-1], *piles[at + 1 :])
        if move.kind == "build":
            wilds += card == WILD
            needs = (*needs[:to], after(needs[to]), *needs[to + 1 :])
        else:
            piles = (*piles[:to], (*piles[to], card), *piles[to + 1 :])
        return Run(wilds, dug, hand, piles, needs, (*moves, move))


def source_pile(move: Move) -> int:
    """Where in `Run.piles` a build from a discard pile takes its card."""
    return PILES * move.from_partner + move.source_index


def search(start: Run, pile: int | None = None) -> Iterator[list[Run]]:
    """The runs of one build, then those of two, and so on, one for each position.

    On one `pile`, only the best few of each length are kept, best first, up to a whole lap.
    """
    runs, onto = [start], None if pile is None else (pile,)
    while not onto or len(runs[0].moves) < len(start.moves) + HIGHEST:
        longer: dict[object, Run] = {}
        for run in runs:
            for move, _ in run.builds(onto):
                new = run.then(move)
                longer.setdefault((new.hand, new.piles, *sorted(new.needs)), new)
        if not longer:
            return
        runs = sorted(longer.values())[:BREADTH] if onto else list(longer.values())
        yield runs


def best_runs(table: Table, pile: int) -> Iterator[Run]:
    """The best way to build one card on that pile, then two, and so on."""
    return (runs[0] for runs in search(Run.start(table.needs, table.hand, table.discards), pile))


def cheapest_run(start: Run, cards: Iterable[int]) -> Run | None:
    """The best run on one pile after which one of the cards fits: `start` itself, if one already does."""
    found = []
    for card in cards:
        if start.targets(card):
            return start
        for pile in map(start.needs.index, set(start.needs)):
            gap = steps_between(start.needs[pile], card)
            found += [
                runs[0]
                for length, runs in zip(range(1, gap + 1), search(start, pile), strict=False)
                if length == gap
            ]
    return min(found, default=None)


def run_to_stock(table: Table) -> Move | None:
    """The next move on the cheapest way to build a stock card."""
    if move := table.first_build(table.stocks):
        return move
    run = cheapest_run(
        Run.start(table.needs, table.hand, table.discards), (stock.card for stock in table.stocks)
    )
    return run and run.first
