"""Learns the weights of Skittunnan's nets, in games against a crowd of styles and against itself.

The player learns by TD(λ). The forecast learns from the results of games between ordinary players.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kortbord.bots.skittunnan import net
from kortbord.bots.skittunnan.knowledge import SUITS
from kortbord.bots.skittunnan.net import CARDS, MAX_SEATS
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT
from kortbord.training.skittunnan import players, simulator
from kortbord.training.skittunnan.simulator import TABLE, Array, Table, compiled, roll

TRACE = 0.7
EXPLORATION = 0.08
FIRST_RATE, LAST_RATE = 0.04, 0.0005
MASTERS, ORDINARY_MASTERS = 0.5, 0.2
"""The share of strong players that the player meets, and that the forecast expects."""
BLOCKED_WIN, QUICK_LOSS = 0.7, 0.1
"""What the player gets for winning at the limit of turns, and for losing before it: circling is dull."""
ONE_IN = 8
"""One game in so many is for the forecast, which learns from one move in so many."""
MOST_MOVES = 2 * (CARDS + HAND_TURNS_PER_SEAT * MAX_SEATS)
PLAYER_INPUTS, FORECAST_INPUTS = 9, 13
ROUNDS = 100
GAMES = 10_000_000
SHIPPED = net.SHIPPED


def train(games: int, seed: int, *, from_shipped: bool = False) -> Iterator[Array]:
    """Yields the weights of both nets after each of `ROUNDS` rounds."""
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.1, (2, net.ROWS, net.HIDDEN)).astype(np.float32)
    # Most suit rows are rare. Starting from zero, they add no noise and compress well.
    weights[:, : net.OWN_SIZE] = weights[0, net.MOMENT :] = 0
    if from_shipped:
        weights[:] = np.reshape(net.shipped(), weights.shape) * net.WEIGHT_STEP
    for rate in np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS):
        tables, dice = np.zeros(2, TABLE), int(rng.integers(1 << 62))
        _play_round(tables, -(-games // ROUNDS), weights[0], weights[1], rate, dice)
        yield weights


def save(weights: Array, path: Path) -> None:
    steps = np.rint(weights / net.WEIGHT_STEP).clip(-127, 127).astype(np.int8)
    path.write_bytes(zlib.compress(steps.tobytes(), 9))


@compiled
def _play_round(tables: Array, games: int, player: Array, forecast: Array, rate: float, dice: int) -> None:
    styles = np.empty(players.STYLES)
    inputs = np.empty((MOST_MOVES, FORECAST_INPUTS), np.int64)
    seats, best, traces = np.empty(MOST_MOVES, np.int64), np.empty(MOST_MOVES), np.empty(MOST_MOVES)
    table = tables[0]
    for game in range(games):
        tables[0] = tables[1]
        table.dice = dice
        _deal(table)
        if game % ONE_IN:
            _teach_player(table, styles, player, rate, inputs, seats, best, traces)
        else:
            _teach_forecast(table, styles, player, forecast, rate / 2, inputs, seats)
        dice = table.dice


@compiled
def _deal(table: Table) -> None:
    """Mostly a game for two, where skill counts most."""
    table.players = 2 if roll(table, 3) else 3 + min(roll(table, MAX_SEATS - 2), roll(table, MAX_SEATS - 2))
    table.always_extra = roll(table, 8) == 0
    table.picks_up = roll(table, 2) == 0
    table.ring_hand = roll(table, 8) == 0
    table.turns_left = HAND_TURNS_PER_SEAT * table.players
    table.ring_size = CARDS - 1
    for card in range(CARDS):
        table.ring[card] = card % SUITS
    table.centre[0] = table.ring[CARDS - 1]
    table.height = table.shown[table.centre[0]] = 1
    simulator.shuffle_ring(table)


@compiled
def _teach_player(
    table: Table,
    styles: Array,
    weights: Array,
    rate: float,
    inputs: Array,
    seats: Array,
    best: Array,
    traces: Array,
) -> None:
    players.draw_styles(table, styles, MASTERS)
    styles[roll(table, table.players), players.CARE] = 1
    choices = 0
    while not table.winners:
        moves = simulator.legal_moves(table)
        if players.has_choice(moves) and styles[table.turn, players.CARE] == 1:
            liked, odds = players.best_move(table, moves, weights)
            move = players.any_move(table, moves) if simulator.uniform(table) < EXPLORATION else liked
            # What comes of an experiment says nothing of the choices before it.
            seats[choices], best[choices], traces[choices] = (
                table.turn,
                _chance(odds),
                TRACE * (move == liked),
            )
            _store(net.player_rows(table, move), inputs, choices)
            choices += 1
        else:
            move = players.styled_move(table, moves, styles, weights)
        simulator.play(table, move)
    for seat in range(table.players):
        target = _reward(table, seat)
        for choice in range(choices - 1, -1, -1):
            if seats[choice] == seat:
                _learn(weights, inputs[choice, :PLAYER_INPUTS], target, rate)
                target = best[choice] + traces[choice] * (target - best[choice])


@compiled
def _reward(table: Table, seat: int) -> float:
    share = simulator.share(table, seat)
    return max(share, QUICK_LOSS / (table.players - 1)) if table.turns_left else share * BLOCKED_WIN


@compiled
def _teach_forecast(
    table: Table, styles: Array, player: Array, weights: Array, rate: float, inputs: Array, seats: Array
) -> None:
    players.draw_styles(table, styles, ORDINARY_MASTERS)
    samples = 0
    while not table.winners:
        move = players.styled_move(table, simulator.legal_moves(table), styles, player)
        if roll(table, ONE_IN) == 0:
            seats[samples] = roll(table, table.players)
            _store(net.forecast_rows(table, move, seats[samples]), inputs, samples)
            samples += 1
        simulator.play(table, move)
    for sample in range(samples):
        _learn(weights, inputs[sample], simulator.share(table, seats[sample]), rate)


@compiled
def _store(rows: tuple[int, ...], inputs: Array, place: int) -> None:
    for index in range(len(rows)):
        inputs[place, index] = rows[index]


@compiled
def _chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@compiled
def _learn(weights: Array, rows: Array, target: float, rate: float) -> None:
    changes = np.zeros(net.HIDDEN, np.float32)
    for row in rows:
        for unit in range(net.HIDDEN):
            changes[unit] += weights[row, unit]
    log_odds = np.float32(0)
    for unit in range(net.HIDDEN):
        log_odds += max(changes[unit], np.float32(0)) * players.OUTPUT[unit]
    step = np.float32(rate * (target - _chance(float(log_odds))))
    for unit in range(net.HIDDEN):
        changes[unit] = step * players.OUTPUT[unit] * (changes[unit] > 0)
    for row in rows:
        for unit in range(net.HIDDEN):
            weights[row, unit] += changes[unit]
