"""Deals the unseen cards many times, and plays each move out to the end on every deal."""

from collections.abc import Sequence

import numpy as np

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan.expert import deals, net, players, simulator
from kortbord.bots.skittunnan.expert.deals import Unseen
from kortbord.bots.skittunnan.expert.simulator import TABLE, Array, Table

UNDECIDED = -1
"""In place of a move: whatever the imagined player would do."""
FIRST_SWAPS, SWAPS = 2000, 40


def play_out(
    table: Table, unseen: Unseen, moves: Sequence[int], count: int, masters: float, as_expert: bool
) -> tuple[Array, Array]:
    """Each seat's share of the win by move, deal and seat, and the hand turns left by move and deal.

    `masters` is the share of the imagined players who always take care. The mover is one if `as_expert`.
    """
    tables = np.zeros(3, TABLE)
    tables[0] = table
    shares = np.empty((len(moves), count, table["players"]))
    turns_left = np.empty((len(moves), count))
    _play_out(
        tables,
        unseen._replace(suits=unseen.suits.copy()),
        np.array(moves, np.int64),
        masters,
        as_expert,
        np.empty(players.STYLES),
        net.shipped_weights(),
        np.empty(net.INPUTS, np.int64),
        shares,
        turns_left,
    )
    return shares, turns_left


@jit
def _play_out(
    tables: Array,
    unseen: Unseen,
    moves: Array,
    masters: float,
    as_expert: bool,
    styles: Array,
    weights: Array,
    rows: Array,
    shares: Array,
    turns_left: Array,
) -> None:
    known, dealt, table = tables[0], tables[1], tables[2]
    for number in range(shares.shape[1]):
        deals.stir(known, unseen, SWAPS if number else FIRST_SWAPS)
        tables[1] = known
        deals.deal(dealt, unseen)
        players.draw_styles(dealt, styles, masters)
        if as_expert:
            styles[known.turn, players.CARE] = 1
        for index in range(len(moves)):
            tables[2] = dealt
            if moves[index] != UNDECIDED:
                simulator.play(table, moves[index])
            while not table.winners:
                legal = simulator.legal_moves(table)
                simulator.play(table, players.styled_move(table, legal, styles, weights, rows))
            for seat in range(table.players):
                shares[index, number, seat] = simulator.share(table, seat)
            turns_left[index, number] = table.turns_left
        known.dice = table.dice
