"""From a policy that was trained in an environment to a bot, for the arena or a table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from kortbord.core import Json
from kortbord.envs.arrays import codec_for, encode
from kortbord.games import find_game

__all__ = ["PolicyBot"]


class PolicyBot(ABC):
    """Subclass it, load the model in `__init__` or before, and write `act`."""

    @abstractmethod
    def act(self, observation: NDArray[np.uint8], action_mask: NDArray[np.int8]) -> SupportsIndex:
        """An action. The arguments are those that the environments give an agent in the same position."""

    def choose(self, view: Json, legal: Sequence[str]) -> str:
        players = find_game(view["game"]).view_type.from_dict(view).players
        self._codec = codec_for(view["game"], players)
        return self._codec.move(self.act(*encode(view, legal)))

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Within `act`: the named fields of the observation, as the environments' `split` gives them."""
        return self._codec.split(observation)
