"""Skip-Bo with explicit chance.

A card that has not turned up is a blank: a negative number that names the shuffle it lies in. The rules move
blanks like any card, and each is decided when it reaches a hand or the top of a stock.
"""

import random
from collections.abc import Sequence
from typing import Any, Self

from kortbord.core import Json, Shuffler
from kortbord.envs import dealer
from kortbord.envs.dealer import Step
from kortbord.envs.skipbo.resampling import resample
from kortbord.skipbo import Game, View
from kortbord.skipbo.cards import DECK, HIGHEST


class _BlankShuffler(Shuffler):
    """Notes which cards went into each shuffle, the deal first, and hands back blanks."""

    def __init__(self, shuffled: tuple[tuple[int, ...], ...] = ()) -> None:
        super().__init__()
        self.shuffled = shuffled

    def reshuffle(self, cards: Sequence[Any]) -> list[Any]:
        self.shuffled += (tuple(cards.count(card) for card in range(HIGHEST + 1)),)
        return [-len(self.shuffled)] * len(cards)

    def copy(self) -> "_BlankShuffler":
        return _BlankShuffler(self.shuffled)


class Dealer(dealer.Dealer):
    CARDS = ("W", *map(str, range(1, HIGHEST + 1)))
    game: Game

    def __init__(self, players: int, options: Json) -> None:
        self.steps = []
        game = self.game = Game(players, seed=0, **options)
        game.shuffler = _BlankShuffler()
        blanks = game.shuffler.reshuffle(DECK)
        for pile in (game.draw_pile, game.seats[game.turn].hand, *(seat.stock for seat in game.seats)):
            pile[:] = blanks[: len(pile)]
        self._left: list[list[int]] = []
        """For each shuffle, how many of each card have yet to turn up."""
        self._look_for_blank()

    @property
    def _shuffled(self) -> tuple[tuple[int, ...], ...]:
        assert isinstance(self.game.shuffler, _BlankShuffler)
        return self.game.shuffler.shuffled

    def _look_for_blank(self) -> None:
        """Notes the seat that has a blank to turn up, and whether it is in its hand."""
        self._left += map(list, self._shuffled[len(self._left) :])
        self._blank: tuple[int, bool] | None = None
        for number, seat in enumerate(self.game.seats):
            if seat.stock and seat.stock[-1] < 0:
                self._blank = number, False
                return
        hand = self.game.seats[self.game.turn].hand
        if hand and hand[0] < 0:
            self._blank = self.game.turn, True

    def _place(self) -> tuple[list[int], int]:
        assert self._blank
        number, in_hand = self._blank
        seat = self.game.seats[number]
        return (seat.hand, 0) if in_hand else (seat.stock, -1)

    def awaits_card(self) -> bool:
        return self._blank is not None

    def candidates(self) -> list[int]:
        pile, index = self._place()
        return self._left[~pile[index]]

    def turn_up(self, card: int) -> None:
        assert self._blank
        (seat, in_hand), (pile, index) = self._blank, self._place()
        shuffle, pile[index] = ~pile[index], card
        if in_hand:
            pile.sort()
        self._left[shuffle][card] -= 1
        self.steps.append(Step(seat, card, private=in_hand, source=shuffle))
        self._look_for_blank()

    def play(self, action: int, move: str) -> None:
        seat = self.game.turn
        self.game.play(move)
        self.steps.append(Step(seat, action, move))
        self._look_for_blank()

    def view(self, seat: int) -> View:
        view = self.game.view(seat)
        if self._blank is None:
            return view
        return view._replace(
            hand=tuple(card for card in view.hand if card >= 0),
            seats=tuple(
                other._replace(stock_top=None) if (other.stock_top or 0) < 0 else other
                for other in view.seats
            ),
        )

    def resample(self, seat: int, dice: random.Random) -> list[int]:
        return resample(self.steps, self._shuffled, seat, dice)

    def __deepcopy__(self, memo: object) -> Self:
        twin = super().__deepcopy__(memo)
        twin._left = [counts[:] for counts in self._left]
        return twin
