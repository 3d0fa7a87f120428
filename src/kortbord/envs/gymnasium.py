"""Every game as a Gymnasium environment for one agent. Importing this registers `kortbord/<game>-v0`."""

# ruff: noqa: E402  (the extra is checked before it is imported)

import random
from typing import Any

from kortbord import extras

extras.require("gymnasium", "gymnasium")

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kortbord.core import AnyGame, IllegalMove, Json, reading
from kortbord.envs.encoding import ENCODING
from kortbord.envs.episodes import RENDER_MODES, Episodes, Opponent, read_opponent
from kortbord.games import GAMES

__all__ = ["Environment"]

ILLEGAL_MOVE_REWARD = -1.0
Observation = NDArray[np.uint8]


class Environment(gymnasium.Env[Observation, Any]):
    """The agent has one `seat`, by default another at random each game, and `opponent` plays the others.

    `opponent` is a built-in level, or any object with `choose(view, legal)`. `stock_reward` is paid for each
    card that leaves the agent's side's stocks. Further keywords are the game's own options.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        game: str,
        players: int = 2,
        *,
        opponent: str | Opponent = "easy",
        seat: int | None = None,
        stock_reward: float = 0.0,
        max_moves: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.episodes = Episodes(game, players, options, max_moves, stock_reward)
        self.opponent = read_opponent(opponent)
        self._chosen_seat = None if seat is None else reading.whole_number(seat, "seat", 0, players - 1)
        self.seat = self._chosen_seat or 0
        self.render_mode = render_mode and reading.one_of(render_mode, "render_mode", RENDER_MODES)
        codec = self.episodes.codec
        self.moves = codec.moves
        """Action `n` is the move `moves[n]`."""
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = spaces.Box(0, np.array(codec.highs), dtype=np.uint8)

    @property
    def game(self) -> AnyGame:
        """The real game, hidden cards and all: for records and debugging, not for agents."""
        return self.episodes.game

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        dice, players = random.Random(self.np_random.bytes(16)), self.game.players
        self.seat = self.choose_seat(dice)
        self.episodes.deal({seat: self.opponent for seat in range(players) if seat != self.seat}, dice)
        return self._observe()

    def choose_seat(self, dice: random.Random) -> int:
        return dice.randrange(self.game.players) if self._chosen_seat is None else self._chosen_seat

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        """An action outside the mask loses the episode, since Gymnasium lets an agent choose any."""
        episodes = self.episodes
        if episodes.over:
            raise gymnasium.error.ResetNeeded("No game is on. Call reset() first.")
        moves_before = len(self.game.moves)
        try:
            rewards = episodes.play(action)
        except IllegalMove as error:
            if error.code == "unreadable" or len(self.game.moves) > moves_before:
                raise  # It was no action, or the move was an opponent's.
            episodes.over = True
            observation, info = self._observe()
            return observation, ILLEGAL_MOVE_REWARD, True, False, info | {"illegal_move": str(error)}
        observation, info = self._observe()
        result, reward = self.game.result, rewards[self.seat] if rewards else 0.0
        if result is None:
            return observation, reward, False, episodes.over, info
        return (
            observation,
            reward,
            True,
            False,
            info | result.to_dict() | {"won": self.seat in result.winners},
        )

    def _observe(self) -> tuple[Observation, Json]:
        if self.render_mode == "human":
            self.render()
        seen = self.episodes.codec.observe(self.game.view(self.seat))
        return np.frombuffer(seen, np.uint8), {"action_mask": self.action_masks().view(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that sb3-contrib's MaskablePPO asks for."""
        return np.frombuffer(self.episodes.mask(self.seat), np.bool_)

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The named fields of an observation, each in its own shape."""
        return self.episodes.codec.split(observation)

    def render(self) -> Any:
        return self.episodes.render(self.seat, self.render_mode)


for _name in filter(ENCODING.exists, GAMES):
    gymnasium.register(
        f"kortbord/{_name}-v0",
        f"{__name__}:Environment",
        vector_entry_point=ENCODING.load(_name).VECTOR_ENTRY_POINT,
        kwargs={"game": _name},
    )
