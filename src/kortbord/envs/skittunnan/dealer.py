"""Skittunnan with explicit chance: a pick waits until chance has said which ring card lies there."""

import random

from kortbord.core import Json
from kortbord.envs import dealer
from kortbord.envs.dealer import Step
from kortbord.envs.skittunnan.resampling import resample
from kortbord.skittunnan import Game, Move, View
from kortbord.skittunnan.cards import DECK, DECK_ORDER


class Dealer(dealer.Dealer):
    CARDS = DECK
    game: Game

    def __init__(self, players: int, options: Json) -> None:
        self.steps = []
        self.game = Game(players, seed=0, **options)
        self._pick: Move | None = None

    def awaits_card(self) -> bool:
        return self._pick is not None or not self.steps

    def candidates(self) -> list[int]:
        face_down = set(self.game.ring.values() if self.steps else DECK)
        return [card in face_down for card in DECK]

    def turn_up(self, card: int) -> None:
        game, pick = self.game, self._pick
        if pick is None:
            game.centre = [DECK[card]]
            game.ring = dict(enumerate(DECK[:card] + DECK[card + 1 :], start=1))
            self.steps.append(Step(game.turn, card))
            return
        lies_at = next(place for place, other in game.ring.items() if other == DECK[card])
        game.ring[lies_at], game.ring[pick.place] = game.ring[pick.place], DECK[card]
        seat, centre_card = game.turn, game.centre[-1]
        game.play(pick)
        self._pick = None
        self.steps.append(
            Step(seat, card, private=game.centre[-1] == centre_card, source=DECK_ORDER[centre_card])
        )

    def play(self, action: int, move: str) -> None:
        seat = self.game.turn
        if Move(move).kind == "pick" and move in self.game.legal_moves():
            self._pick = Move(move)
        else:
            self.game.play(move)
        self.steps.append(Step(seat, action, move))

    def view(self, seat: int) -> View:
        view = self.game.view(seat)
        return view if self.steps else view._replace(centre=())

    def resample(self, seat: int, dice: random.Random) -> list[int]:
        return resample(self.steps, self.view(seat), dice)
