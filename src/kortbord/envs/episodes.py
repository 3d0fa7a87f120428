"""What the Gymnasium and PettingZoo environments share: games in which bots play the other seats."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from kortbord import bots as built_in
from kortbord.core import BadValue, Json, reading, tr
from kortbord.envs.encoding import Codec, payoffs
from kortbord.games import find_game

RENDER_MODES = ["ansi", "human"]
DEALS_TO_TRY = 1000


class Opponent(Protocol):
    def choose(self, view: Json, legal: Sequence[str]) -> str: ...


def read_opponent(bot: str | Opponent) -> str | Opponent:
    return bot if not isinstance(bot, str) and hasattr(bot, "choose") else built_in.find_level(bot)


def never_an_agents_move() -> BadValue:
    return BadValue("max_moves", tr("ends the game before any agent moves"))


class Episodes:
    """One game at a time. It always stands at an agent's decision, or is `over`."""

    def __init__(
        self, game: str, players: int, options: Json, max_moves: int | None, stock_reward: float
    ) -> None:
        self._kind, self._options = find_game(game), options
        self._kind.resolve_options(players, {name: options[name] for name in options if name != "first"})
        self.game = self._kind(players, **options)
        self.codec = Codec(self.game.name, players, max_moves)
        if not isinstance(stock_reward, int | float) or not math.isfinite(stock_reward):
            raise reading.expected("stock_reward", stock_reward, tr("a number"))
        if stock_reward and not self.codec.has_stocks:
            raise BadValue("stock_reward", tr("{title} has no stocks", title=self._kind.title))
        self.stock_reward = stock_reward
        self.over = True

    def deal(self, bots: Mapping[int, str | Opponent], dice: random.Random) -> None:
        """An episode cannot be over at once, so a game that the bots finish alone is dealt again."""
        self._bots = {
            seat: built_in.create(bot, dice.getrandbits(64)) if isinstance(bot, str) else bot
            for seat, bot in bots.items()
        }
        for _ in range(DEALS_TO_TRY):
            self.game = self._kind(self.game.players, seed=dice.getrandbits(64), **self._options)
            self._let_bots_play()
            if not self.over:
                return
        raise never_an_agents_move()

    def play(self, action: Any) -> list[float] | None:
        """Plays an action and the bots' replies. Returns each seat's reward, or `None` for all zeros."""
        game = self.game
        stocks = game.cards_left() if self.stock_reward else None
        game.play(self.codec.move(action))
        self._let_bots_play()
        if stocks is None:
            return payoffs(game) if self.over else None
        built = [before - now for before, now in zip(stocks, game.cards_left(), strict=True)]
        return [
            paid + self.stock_reward * sum(built[member] for member in game.team(seat))
            for seat, paid in enumerate(payoffs(game))
        ]

    def _let_bots_play(self) -> None:
        game, limit = self.game, self.codec.max_moves
        while game.result is None and len(game.moves) < limit:
            bot = self._bots.get(game.turn)
            if bot is None:
                self.over = False
                return
            game.play(bot.choose(game.view(game.turn).to_dict(), game.legal_moves()))
        self.over = True

    def mask(self, seat: int) -> bytearray:
        return self.codec.mask(self.game.legal_moves() if seat == self.game.turn and not self.over else ())

    def render(self, seat: int, mode: str | None) -> str | None:
        """The table as that seat sees it: printed in the mode `human`, otherwise returned."""
        picture = str(self.game.view(seat))
        if mode != "human":
            return picture
        print(picture, end="\n\n")
        return None
