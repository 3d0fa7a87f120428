"""A view, read the way a player looks at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from kortbord.skipbo.cards import HIGHEST, WILD
from kortbord.skipbo.moves import DISCARD_BUILDS, HAND_BUILDS, STOCK_BUILDS, Move
from kortbord.skipbo.view import SeatView, View


class Source(NamedTuple):
    """A card that may be built, and the move that takes it to each build pile."""

    card: int
    builds: Sequence[Move]


class Rival(NamedTuple):
    """What the next seat, which is never a partner, can be seen to have."""

    stock_tops: list[int]
    discard_tops: list[int]


class Table:
    """Own stock and discard piles come before the partner's in every list."""

    def __init__(self, view: View) -> None:
        self._view = view
        team = self._team(0)
        self.hand = sorted(view.hand)
        self.needs = [len(pile) + 1 for pile in view.build]
        self.can_draw = bool(view.draw or view.completed)
        self.stocks = [
            Source(seat.stock_top, builds)
            for seat, builds in zip(team, STOCK_BUILDS, strict=False)
            if seat.stock_top is not None
        ]
        self.own_discards = team[0].discards
        self.discards = [pile for seat in team for pile in seat.discards]

    def _team(self, seats_on: int) -> list[SeatView]:
        seats, first = self._view.seats, (self._view.seat or 0) + seats_on
        members = [first, first + len(seats) // 2] if self._view.partners else [first]
        return [seats[member % len(seats)] for member in members]

    def rival(self) -> Rival:
        team = self._team(1)
        return Rival(
            [seat.stock_top for seat in team if seat.stock_top is not None],
            [pile[-1] for seat in team for pile in seat.discards if pile],
        )

    def hand_cards(self) -> list[Source]:
        """Each kind once, lowest first and wilds last."""
        cards = sorted(dict.fromkeys(self.hand), key=lambda card: card == WILD)
        return [Source(card, HAND_BUILDS[card]) for card in cards]

    def discard_tops(self) -> list[Source]:
        return [Source(pile[-1], DISCARD_MOVES[index]) for index, pile in enumerate(self.discards) if pile]

    def loose_cards(self) -> list[Source]:
        """All that may be built, but for the stock."""
        return self.hand_cards() + self.discard_tops()

    def wild_on(self, pile: int) -> Move | None:
        return next((builds[pile] for card, builds in self.loose_cards() if card == WILD), None)

    def first_build(self, sources: Sequence[Source]) -> Move | None:
        """The first of the sources that fits, on the first pile that takes it."""
        for card, builds in sources:
            if card == WILD:
                return builds[0]
            if card in self.needs:
                return builds[self.needs.index(card)]
        return None


DISCARD_MOVES = [builds for whose in DISCARD_BUILDS for builds in whose]
"""The builds from each of `Table.discards`."""


def steps_between(need: int, card: int) -> int:
    """How many cards must go on a pile that needs `need` before `card` fits."""
    return 0 if card == WILD else (card - need) % HIGHEST


def after(need: int, steps: int = 1) -> int:
    """What a pile needs that many cards later. A full pile makes way for a new one."""
    return (need + steps - 1) % HIGHEST + 1
