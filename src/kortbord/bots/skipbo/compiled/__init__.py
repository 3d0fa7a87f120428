"""Whole games of Skip-Bo in compiled code, for the arena. They are the games that the readable rules play.

This second copy of the rules makes about fifty times their moves a second (docs/benchmarks/speed.md).
Training needs it too, to keep its millions of searches inside compiled code.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kortbord.bots.compiling import compiled
from kortbord.bots.skipbo.compiled import players, rules, twister
from kortbord.core import Json

NEED_DICE = ("random",)
"""The seeds of other levels are not read."""

Numbers = NDArray[np.int64]


class Played(NamedTuple):
    won: Numbers
    """For each game and bot, 1 or 0."""
    moves: Numbers
    """For each game and bot."""
    endings: dict[str, NDArray[np.bool_]]
    """For each way to end, the games that did."""


def play_games(
    options: Json,
    levels: Sequence[str],
    in_seat: Numbers,
    deal_seeds: Numbers,
    dice_seeds: Numbers,
    max_moves: int,
) -> Played:
    """`in_seat` has the bot for each game and seat, and `dice_seeds` the seed for each game and bot."""
    won, moves = np.zeros_like(in_seat), np.zeros_like(in_seat)
    endings = np.zeros_like(deal_seeds)
    at_random = np.array([level in NEED_DICE for level in levels])
    room = np.zeros(1, rules.GAME), np.zeros(len(levels) + 1, twister.TWISTER)
    stocks = np.full(len(levels), options["stock"], np.int64)
    table = stocks, options["partners"], options["stuck"] == "gather", max_moves
    compiled(_play_games)(room, table, at_random, in_seat, deal_seeds, dice_seeds, won, moves, endings)
    names = {"out": rules.OUT, "blocked": rules.BLOCKED, "cut_off": rules.PLAYING}
    return Played(won, moves, {name: endings == ending for name, ending in names.items()})


def _play_games(
    room: tuple[Any, Any],
    table: tuple[Numbers, bool, bool, int],
    at_random: NDArray[np.bool_],
    in_seat: Numbers,
    deal_seeds: Numbers,
    dice_seeds: Numbers,
    won: Numbers,
    moves: Numbers,
    endings: Numbers,
) -> None:
    stocks, partners, gathers, max_moves = table
    seats = len(at_random)
    game, dice, shuffler = room[0][0], room[1], room[1][seats]
    listed = np.zeros((players.MOST_MOVES + 1, 2), np.int64)
    for number in range(len(deal_seeds)):
        twister.seed(shuffler, deal_seeds[number])
        for bot in range(seats):
            if at_random[bot]:
                twister.seed(dice[bot], dice_seeds[number, bot])
        rules.deal(game, shuffler, stocks, partners, gathers)
        for _ in range(max_moves):
            bot = in_seat[number, game.turn]
            if at_random[bot]:
                source, target = players.random_move(game, dice[bot], listed)
            else:
                source, target = players.easy_move(game)
            rules.play(game, shuffler, source, target)
            moves[number, bot] += 1
            if game.ending != rules.PLAYING:
                break
        endings[number] = game.ending
        for seat in range(seats):
            won[number, in_seat[number, seat]] = rules.has_won(game, seat)
