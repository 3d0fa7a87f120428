"""Views and saved games as the arrays that the environments give.

NumPy is imported late, so that a module here whose extra is missing can say how to install it.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from kortbord import records
from kortbord.core import Json, View
from kortbord.envs.encoding import Codec, payoffs
from kortbord.games import find_game


@cache
def codec_for(game: str, players: int) -> Codec:
    return Codec(game, players, None)


def encode(view: Mapping[str, Any] | View, legal: Iterable[str]) -> tuple[Any, Any]:
    """The observation (`uint8`) and the action mask (`int8`) for a view or its dict."""
    import numpy as np

    given = view if isinstance(view, Mapping) else view.to_dict()
    seen = find_game(given["game"]).view_type.from_dict(given)
    codec = codec_for(given["game"], seen.players)
    return np.frombuffer(codec.observe(seen), np.uint8), np.frombuffer(codec.mask(legal), np.int8)


def encode_record(record: Mapping[str, Any]) -> Json:
    """A row for each move: the mover's `observation`, `action_mask`, `action`, `seat` and `payoff`."""
    import numpy as np

    seen, masks = bytearray(), bytearray()
    seats: list[int] = []
    for game, _event in records.steps(record):
        codec = codec_for(game.name, game.players)
        if len(seats) < len(record["moves"]):
            seen += codec.observe(game.view(game.turn))
            masks += codec.mask(game.legal_moves())
            seats.append(game.turn)
    return {
        "observation": np.frombuffer(seen, np.uint8).reshape(-1, len(codec.highs)),
        "action_mask": np.frombuffer(masks, np.int8).reshape(-1, len(codec.moves)),
        "action": np.array([codec.actions[move] for move in game.moves], np.int64),
        "seat": np.array(seats, np.int64),
        "payoff": np.array(payoffs(game))[seats],
    }
