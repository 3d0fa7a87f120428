"""What some moves would do to the table, as far as the mover can know. Advice is worded from this."""

from collections.abc import Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.runs import Run, cheapest_run, source_pile
from kortbord.bots.skipbo.table import steps_between
from kortbord.skipbo import View
from kortbord.skipbo.cards import HIGHEST, WILD
from kortbord.skipbo.moves import STOCK_BUILDS, Move


class Step(NamedTuple):
    move: Move
    card: int
    number: int | None
    """What the card counts as on a build pile."""
    under: int | None
    """The card that this one covers or uncovers in a discard pile."""


class Outcome:
    """Only the last of the moves may turn up a card."""

    def __init__(self, view: View, moves: Sequence[str] = ()) -> None:
        self._view = view
        self.run = Run.start((len(pile) + 1 for pile in view.build), sorted(view.hand), self._piles())
        self.steps: list[Step] = []
        for move in map(Move, moves):
            if move.kind != "pass":
                self.steps.append(self._step(move))
                self.run = self.run.then(move)
        self.hand, self.piles = self.run.hand, self.run.piles
        self.can_draw = bool(
            view.draw or view.completed or any(step.number == HIGHEST for step in self.steps)
        )

    def _team(self, seats_on: int = 0) -> list[int]:
        first, seats = self._view.turn + seats_on, len(self._view.seats)
        return [first % seats, (first + seats // 2) % seats][: 1 + self._view.partners]

    def _piles(self, seats_on: int = 0) -> list[tuple[int, ...]]:
        return [pile for seat in self._team(seats_on) for pile in self._view.seats[seat].discards]

    def _tops(self, seats_on: int = 0) -> dict[int, int]:
        tops = ((seat, self._view.seats[seat].stock_top) for seat in self._team(seats_on))
        return {seat: card for seat, card in tops if card is not None}

    def _step(self, move: Move) -> Step:
        if move.kind == "discard":
            return Step(move, move.card, None, _top(self.run.piles[move.target_index]))
        number = self.run.needs[move.target_index]
        if move.source == "discard":
            pile = self.run.piles[source_pile(move)]
            return Step(move, pile[-1], number, _top(pile[:-1]))
        card = move.card if move.source == "hand" else self._tops()[self._team()[move.from_partner]]
        return Step(move, card, number, None)

    @property
    def discard(self) -> Step | None:
        return self.steps[-1] if self.steps and self.steps[-1].move.kind == "discard" else None

    @property
    def stock(self) -> Step | None:
        return self.steps[-1] if self.steps and self.steps[-1].move.source == "stock" else None

    @property
    def wins(self) -> bool:
        return bool(self.stock) and sum(self._view.seats[seat].stock for seat in self._team()) == 1

    @property
    def draws_new_hand(self) -> bool:
        return bool(self.steps) and not self.hand and not self.discard and self.can_draw and not self.wins

    @property
    def within_reach(self) -> set[int]:
        """The cards in the hand and on top of the discard piles."""
        return {*self.hand, *(pile[-1] for pile in self.piles if pile)}

    def stock_builds(self) -> list[Move]:
        """The builds from the team's stocks that could be made next."""
        return [
            STOCK_BUILDS[seat != self._view.turn][pile]
            for seat, card in self._tops().items()
            for pile in self.run.targets(card)
        ]

    def run_to_stock(self) -> Run | None:
        return cheapest_run(self.run, self._tops().values())

    def stock_cards(self, seats_on: int = 0) -> dict[int, int]:
        """By seat, the numbered stock cards of the mover's team, or of the team that many seats on."""
        return {seat: card for seat, card in self._tops(seats_on).items() if card != WILD}

    def gap(self, card: int) -> int:
        """How many cards the nearest build pile must get before this number fits."""
        return min(steps_between(need, card) for need in self.run.needs)

    def keeps_out(self, card: int) -> bool:
        """Whether the next seat's discards, which all can see, are not enough to reach that card."""
        return cheapest_run(Run.start(self.run.needs, (), self._piles(seats_on=1)), [card]) is None


def _top(pile: Sequence[int]) -> int | None:
    return pile[-1] if pile else None
