"""What some moves would do to the table, as far as the mover can know. Advice is worded from this."""

from collections.abc import Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.table import Table, after, steps_between
from kortbord.core import Json
from kortbord.skipbo.cards import PILES, WILD
from kortbord.skipbo.moves import Move


class Step(NamedTuple):
    move: Move
    card: int
    number: int | None
    """What the card counts as on a build pile."""
    under: int | None
    """The card that this one covers or uncovers in a discard pile."""


class Outcome:
    """The moves are followed as far as the first stock card, since the next one is hidden."""

    def __init__(self, view: Json, moves: Sequence[str] = ()) -> None:
        self._view = view
        table = Table(view)
        self.needs, self.hand, self._can_draw = table.needs, table.hand, table.can_draw
        self.piles = [list(pile) for pile in table.discards]
        self.steps: list[Step] = []
        for move in map(Move, moves):
            if move.kind != "pass" and not self.builds_stock:
                self.steps.append(self._build(move) if move.kind == "build" else self._discard(move))

    def _team(self, first: int) -> list[int]:
        seats = len(self._view["seats"])
        return [first % seats, (first + seats // 2) % seats][: 1 + self._view["rules"]["partners"]]

    def _build(self, move: Move) -> Step:
        under = None
        if move.source == "hand":
            card = move.card
            self.hand.remove(card)
        elif move.source == "stock":
            card = self._view["seats"][self._team(self._view["seat"])[move.from_partner]]["stock_top"]
        else:
            pile = self.piles[PILES * move.from_partner + move.source_index]
            card = pile.pop()
            under = pile[-1] if pile else None
        number = self.needs[move.target_index]
        self.needs[move.target_index] = after(number)
        self._can_draw |= after(number) == 1
        return Step(move, card, number, under)

    def _discard(self, move: Move) -> Step:
        pile = self.piles[move.target_index]
        step = Step(move, move.card, None, pile[-1] if pile else None)
        self.hand.remove(move.card)
        pile.append(move.card)
        return step

    @property
    def builds(self) -> list[Step]:
        return [step for step in self.steps if step.move.kind == "build"]

    @property
    def discard(self) -> Step | None:
        return self.steps[-1] if self.steps and self.steps[-1].move.kind == "discard" else None

    @property
    def builds_stock(self) -> bool:
        return bool(self.steps) and self.steps[-1].move.source == "stock"

    @property
    def wins(self) -> bool:
        left = sum(self._view["seats"][seat]["stock"] for seat in self._team(self._view["seat"]))
        return self.builds_stock and left == 1

    @property
    def draws_new_hand(self) -> bool:
        return bool(self.steps) and not self.hand and not self.discard and self._can_draw

    @property
    def wilds_spent(self) -> int:
        return sum(step.card == WILD and step.move.source != "stock" for step in self.builds)

    def built_from(self, source: str) -> int:
        return sum(step.move.source == source for step in self.builds)

    def stock_cards(self, seats_on: int = 0) -> dict[int, int]:
        """By seat, the numbered stock cards of the mover's team, or of the team that many seats on."""
        tops = {
            seat: self._view["seats"][seat]["stock_top"] for seat in self._team(self._view["seat"] + seats_on)
        }
        return {seat: card for seat, card in tops.items() if card not in (None, WILD)}

    def gap(self, card: int) -> int:
        """How many cards the nearest build pile must get before this number fits."""
        return min(steps_between(need, card) for need in self.needs)
