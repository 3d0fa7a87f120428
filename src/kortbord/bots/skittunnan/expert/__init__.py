"""The expert: it solves what can be solved, and otherwise plays each choice out on many likely deals."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kortbord.bots.skittunnan.expert import deals, endgame, net, players
from kortbord.bots.skittunnan.expert.checking import some_game
from kortbord.bots.skittunnan.expert.playouts import play_out
from kortbord.bots.skittunnan.expert.simulator import PICK, TAKE, Table
from kortbord.bots.skittunnan.knowledge import suit_index
from kortbord.core import BadValue, Json
from kortbord.skittunnan import Game, Move
from kortbord.skittunnan.cards import DECK, RING_PLACES

DEALS = 1200
DEALS_WHEN_ALL_IS_KNOWN = 600
DEALS_WHEN_WON = 40
NET_WEIGHT = 0.3
"""The net's own guess, beside the playouts' 1. It is rougher, but has no sampling noise."""


class Choice(NamedTuple):
    move: str
    forced_wins: Sequence[int] = ()
    """The suits that are proved to win whatever the other seat does."""


def decide(view: Json, legal: Sequence[str], rng: random.Random) -> Choice:
    """The view decides. The dice only choose among moves that come to the same thing."""
    options: dict[int, list[str]] = {}
    for text in legal:
        options.setdefault(simulator_move(text), []).append(text)
    move, wins = _search(view, sorted(options)) if len(options) > 1 else (min(options), [])
    # Laying a card that the table has seen keeps the others secret.
    seen = view["taken"][view["seat"]] if view.get("taken") else ()
    return Choice(rng.choice([text for text in options[move] if text in seen] or options[move]), wins)


def simulator_move(text: str) -> int:
    move = Move(text)
    return suit_index(move.card) if move.kind == "lay" else PICK if move.kind == "pick" else TAKE


def _search(view: Json, moves: list[int]) -> tuple[int, list[int]]:
    if moves != sorted(set(map(simulator_move, some_game(view).legal_moves()))):
        raise BadValue("legal", "are not the moves of this view", "er ikke trekkene i denne stillingen")
    table, unseen = deals.lay_out(view)
    if wins := endgame.forced_wins(table, moves):
        # Any of them will do, so spare the other player a long wait.
        _, turns_left = play_out(table, unseen, wins, DEALS_WHEN_WON, players.MASTERS, as_expert=True)
        return wins[turns_left.mean(axis=1).argmax()], wins
    count = DEALS if len(unseen.suits) else DEALS_WHEN_ALL_IS_KNOWN
    shares, _ = play_out(table, unseen, moves, count, players.MASTERS, as_expert=True)
    scores = shares[:, :, view["seat"]].mean(axis=1) + NET_WEIGHT * np.array(_guesses(table, moves))
    return moves[scores.argmax()], []


def _guesses(table: Table, moves: list[int]) -> list[float]:
    rows = np.empty(net.INPUTS, np.int64)
    return [net.chance(net.best_move(table, 1 << move, net.shipped_weights(), rows)[1]) for move in moves]


def warm_up() -> None:
    """One choice that can be solved and is not won calls all the compiled code."""
    game = Game.from_position(
        {
            "game": Game.name,
            "turn": 0,
            "step": "free",
            "ring": [None] * RING_PLACES,
            "centre": [card for card in DECK if card not in ("2C", "2D", "3C", "3D")],
            "hands": [["2C", "2D"], ["3C", "3D"]],
        }
    )
    decide(game.view(0).to_dict(), game.legal_moves(), random.Random(0))
