"""The readable rules are the authority: the compiled ones must agree with them after every move."""

import random

import numpy as np
import pytest

from kortbord import bots, skipbo
from kortbord.bots.compiling import compiled
from kortbord.bots.skipbo.compiled import players, rules, twister
from tests.bots.positions import ask

TABLES = [(2, 30, False), (3, 1, False), (4, 30, False), (5, 20, False), (6, 20, False)]
TABLES += [(4, 30, True), (4, 2, True), (6, 20, True), (8, 15, True), (2, [10, 30], False)]


def seeded(number):
    dice = np.zeros(1, twister.TWISTER)[0]
    compiled(twister.seed)(dice, number)
    return dice


def text_of(game, source, target):
    if source == rules.PASS:
        return "pass"
    piles = ["s", "d1", "d2", "d3", "d4"]
    hand = [f"h{card or 'W'}" for card in game["hands"][game["turn"]][: rules.OWN]]
    sources = [*hand, *piles, *(f"p{pile}" for pile in piles)]
    return f"{sources[source]}-{'bd'[target // 4]}{target % 4 + 1}"


def cards_of(game):
    seats = []
    for seat in range(game["players"]):
        piles = zip(game["piles"][seat], game["sizes"][seat], strict=True)
        stock, *discards = (pile[1 : size + 1].tolist() for pile, size in piles)
        hand = game["hands"][seat][: game["held"][seat]].tolist()
        seats.append({"stock": stock, "hand": hand, "discards": discards})
    return {
        "turn": game["turn"],
        "passes": game["passes"],
        "draw": game["draw_pile"][: game["to_draw"]].tolist(),
        "completed": game["completed"][: game["to_reshuffle"]].tolist(),
        "build": [pile[:n].tolist() for pile, n in zip(game["build_piles"], game["heights"], strict=True)],
        "seats": seats,
    }


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1, 2**32, 2**63 - 1])
def test_the_compiled_generator_is_pythons(seed):
    ours, pythons = seeded(seed), random.Random(seed)
    limits = [1 + step % 255 for step in range(2000)]
    assert [compiled(twister.below)(ours, limit) for limit in limits] == [
        pythons.randrange(limit) for limit in limits
    ]


def play_side_by_side(seats, stock, partners, seed, random_share, stuck):
    readable = skipbo.Game(seats, seed=seed, stock=stock, partners=partners, stuck=stuck)
    game, shuffler, listed = np.zeros(1, rules.GAME)[0], seeded(seed), np.zeros((128, 2), np.int64)
    compiled(rules.deal)(game, shuffler, np.full(seats, stock), partners, stuck == "gather")
    easy, rng = bots.create("easy"), random.Random(seed)
    while readable.result is None:
        assert game["ending"] == rules.PLAYING
        legal = listed[: compiled(players.legal_moves)(game, listed)].tolist()
        assert [text_of(game, *move) for move in legal] == readable.legal_moves()
        move = compiled(players.easy_move)(game)
        assert text_of(game, *move) == ask(easy, readable)
        move = rng.choice(legal) if rng.random() < random_share else move
        readable.play(text_of(game, *move))
        compiled(rules.play)(game, shuffler, *move)
        assert cards_of(game).items() <= readable.position().items()
        assert game["gatherings"] == readable.gatherings
    assert game["ending"] == {"out": rules.OUT, "blocked": rules.BLOCKED}[readable.result.reason]
    assert (
        tuple(seat for seat in range(seats) if compiled(rules.has_won)(game, seat)) == readable.result.winners
    )
    return readable


@pytest.mark.parametrize("stuck", ["gather", "ends"])
def test_compiled_rules_agree_with_the_readable_ones_move_by_move(stuck):
    games = [
        play_side_by_side(*table, seed, random_share, stuck)
        for table in TABLES
        for seed, random_share in enumerate((0, 0.1, 0.5, 1, 1))
    ]
    assert {game.result.reason for game in games} == {"out", "blocked"}
    assert any(game.shuffler.outcomes for game in games)
    assert {"ps", "pd4", "pass"} <= {move.partition("-")[0] for game in games for move in game.moves}
