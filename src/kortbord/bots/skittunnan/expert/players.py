"""The imagined players that games are played out with.

A style has two chances: `care`, that a choice is the net's, and failing that `habit`, that it is a card of
the longest suit (the `favourite` among equals). Otherwise it is a guess. Nobody knows who sits opposite, so
styles are drawn from a crowd.
"""

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan.expert.net import best_move
from kortbord.bots.skittunnan.expert.simulator import MAX_SEATS, MOVES, SUITS, Array, Table, roll, uniform

CARE, HABIT, FAVOURITE = range(3)
STYLES = (MAX_SEATS, 3)
MASTERS = 0.5
"""The share of strong players that the expert expects to meet."""


@jit
def draw_styles(table: Table, styles: Array, masters: float) -> None:
    """`masters` is the share who always take care; of the others, half never do."""
    for seat in range(table.players):
        styles[seat, CARE] = 1.0 if uniform(table) < masters else max(0.0, 2 * uniform(table) - 1)
        styles[seat, HABIT] = min(1.0, 1.5 * uniform(table))
        styles[seat, FAVOURITE] = roll(table, SUITS)


@jit
def has_choice(moves: int) -> bool:
    return moves & (moves - 1) != 0


@jit
def any_move(table: Table, moves: int) -> int:
    move = roll(table, MOVES) if has_choice(moves) else 0
    while not moves >> move & 1:
        move = roll(table, MOVES) if has_choice(moves) else move + 1
    return move


@jit
def styled_move(table: Table, moves: int, styles: Array, weights: Array, rows: Array) -> int:
    if has_choice(moves):
        if uniform(table) < styles[table.turn, CARE]:
            return best_move(table, moves, weights, rows)[0]
        if uniform(table) < styles[table.turn, HABIT]:
            return _longest_suit(table, moves, int(styles[table.turn, FAVOURITE]))
    return any_move(table, moves)


@jit
def _longest_suit(table: Table, moves: int, favourite: int) -> int:
    longest, most = 0, 0
    for offset in range(SUITS):
        suit = (favourite + offset) % SUITS
        if moves >> suit & 1 and table.hands[table.turn, suit] > most:
            longest, most = suit, table.hands[table.turn, suit]
    return longest
