"""With two seats and an empty ring every card can be deduced, so the rest of the game can be solved."""

import numpy as np

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan.expert import net, simulator
from kortbord.bots.skittunnan.expert.players import any_move, has_choice
from kortbord.bots.skittunnan.expert.simulator import MULTIPLIER, SUITS, TABLE, Array, Table

BUDGET = 30_000
"""Positions to look at for one move. Most proofs need a few hundred."""
MEMO_SIZE = 1 << 15
_NO, _YES, _OPEN = 0, 1, 2


def forced_wins(table: Table, moves: list[int]) -> list[int]:
    """Those of `moves` that are proved to win outright against any defence."""
    if table["players"] > 2 or table["ring_size"]:
        return []
    line = np.zeros(table["turns_left"] + 3, TABLE)
    line[0] = table
    untried = np.empty(len(line), np.int64)
    memo = np.zeros(MEMO_SIZE, np.int64)
    weights, rows = net.shipped_weights(), np.empty(net.INPUTS, np.int64)
    return [move for move in moves if _proves_win(line, move, untried, memo, weights, rows)]


@jit
def _proves_win(line: Array, first: int, untried: Array, memo: Array, weights: Array, rows: Array) -> bool:
    """A depth-first search in the net's order. `line` holds the tables at which a choice is being tried."""
    seat = line[0].turn
    depth, untried[0] = 0, 1 << first
    for _ in range(BUDGET):
        move = net.best_move(line[depth], untried[depth], weights, rows)[0]
        untried[depth] -= 1 << move
        line[depth + 1] = line[depth]
        table = line[depth + 1]
        untried[depth + 1] = _play_to_next_choice(table, move)
        answer = int(table.winners == 1 << seat) if table.winners else _recall(memo, _key(table))
        if answer == _OPEN:
            depth += 1
            continue
        while untried[depth] == 0 or (answer == _YES) == (line[depth].turn == seat):
            if depth == 0:
                return answer == _YES
            key = _key(line[depth])
            memo[_slot(key)] = key | answer
            depth -= 1
    return False


@jit
def _play_to_next_choice(table: Table, move: int) -> int:
    simulator.play(table, move)
    while not table.winners:
        moves = simulator.legal_moves(table)
        if has_choice(moves):
            return moves
        simulator.play(table, any_move(table, moves))
    return 0


@jit
def _key(table: Table) -> int:
    """A hash of the whole position, with the lowest bit left free for the answer."""
    key = table.turns_left * 2 + table.turn
    for suit in range(SUITS):
        key = (key * 16 + table.hands[0, suit]) * 16 + table.hands[1, suit]
    for place in range(table.height):
        key = (key ^ key >> 29) * MULTIPLIER + table.centre[place]
    return int((key ^ key >> 32) * MULTIPLIER & ~1)


@jit
def _slot(key: int) -> int:
    return key >> 40 & MEMO_SIZE - 1


@jit
def _recall(memo: Array, key: int) -> int:
    found = memo[_slot(key)]
    return int(found & 1) if found & ~1 == key else _OPEN
