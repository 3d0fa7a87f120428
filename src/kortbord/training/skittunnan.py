"""Learns the weights of Skittunnan's net by TD(λ), in games against a crowd of styles and against itself."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan.expert import net, players, simulator
from kortbord.bots.skittunnan.expert.simulator import CARDS, MAX_SEATS, SUITS, TABLE, Array, Table, roll
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT

TRACE = 0.7
EXPLORATION = 0.08
FIRST_RATE, LAST_RATE = 0.04, 0.0005
MOST_CHOICES = CARDS + HAND_TURNS_PER_SEAT * MAX_SEATS
ROUNDS = 100
GAMES = 10_000_000
SHIPPED = net.SHIPPED


def train(games: int, seed: int) -> Iterator[Array]:
    """Yields the weights after each of `ROUNDS` rounds."""
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.05, (net.ROWS, net.HIDDEN)).astype(np.float32)
    weights[net.OUTPUT] = rng.choice([-0.3, 0.3], net.HIDDEN)
    for rate in np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS):
        tables = np.zeros(2, TABLE)
        _practise(tables, -(-games // ROUNDS), weights, rate, int(rng.integers(1 << 62)))
        yield weights


def save(weights: Array, path: Path) -> None:
    with path.open("wb") as file:
        np.save(file, weights.astype(np.float16))


@jit
def _deal(table: Table) -> None:
    """Mostly the standard game for two, where skill counts most."""
    table.players = 2 if roll(table, 3) else 3 + min(roll(table, MAX_SEATS - 2), roll(table, MAX_SEATS - 2))
    table.always_extra = roll(table, 8) == 0
    table.picks_up = roll(table, 4) == 0
    table.ring_hand = roll(table, 8) == 0
    table.turns_left = HAND_TURNS_PER_SEAT * table.players
    table.ring_size = CARDS - 1
    for card in range(CARDS):
        table.ring[card] = card % SUITS
    table.centre[0] = table.ring[CARDS - 1]
    table.height = table.shown[table.centre[0]] = 1
    simulator.shuffle_ring(table)


@jit
def _practise(tables: Array, games: int, weights: Array, rate: float, dice: int) -> None:
    styles = np.empty(players.STYLES)
    inputs = np.empty((MOST_CHOICES, net.INPUTS), np.int64)
    seats = np.empty(MOST_CHOICES, np.int64)
    best = np.empty(MOST_CHOICES)
    explored = np.empty(MOST_CHOICES, np.bool_)
    targets = np.empty(MAX_SEATS)
    table = tables[0]
    for _ in range(games):
        tables[0] = tables[1]
        table.dice = dice
        _deal(table)
        players.draw_styles(table, styles, players.MASTERS)
        styles[roll(table, table.players), players.CARE] = 1
        choices = 0
        while not table.winners:
            moves, rows = simulator.legal_moves(table), inputs[choices]
            if players.has_choice(moves) and styles[table.turn, players.CARE] == 1:
                move, odds = net.best_move(table, moves, weights, rows)
                tried = players.any_move(table, moves) if simulator.uniform(table) < EXPLORATION else move
                seats[choices], best[choices], explored[choices] = table.turn, net.chance(odds), tried != move
                move = tried
                net.describe(table, move, rows)
                choices += 1
            else:
                move = players.styled_move(table, moves, styles, weights, rows)
            simulator.play(table, move)
        for seat in range(table.players):
            targets[seat] = simulator.share(table, seat)
        for choice in range(choices - 1, -1, -1):
            seat = seats[choice]
            _learn(weights, inputs[choice], targets[seat], rate)
            # What came of an experiment says nothing of the choices before it.
            targets[seat] = best[choice] + (0 if explored[choice] else TRACE) * (targets[seat] - best[choice])
        dice = table.dice


@jit(fastmath=True)
def _learn(weights: Array, rows: Array, target: float, rate: float) -> None:
    step = np.float32(rate * (target - net.chance(net.log_odds(weights, rows))))
    for unit in range(net.HIDDEN):
        active = net.activation(weights, rows, unit)
        change = step * weights[net.OUTPUT, unit] * (active > 0)
        for index in range(net.INPUTS):
            weights[rows[index], unit] += change
        weights[net.OUTPUT, unit] += step * active * np.float32(0.02)
