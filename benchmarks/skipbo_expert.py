"""How long Skip-Bo's expert thinks, in processor time, and how often a table of experts blocks.

python benchmarks/skipbo_expert.py [GAMES]
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator

from kortbord import bots, skipbo
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES

TABLES = [(2, False), (4, False), (6, False), (4, True), (8, True)]
MOST_MOVES = 10_000
EXPERT = bots.create("expert")


def timed_move(game: skipbo.Game) -> float:
    view, legal = game.view(game.turn).to_dict(), game.legal_moves()
    started = time.process_time()
    move = EXPERT.choose(view, legal)
    spent = time.process_time() - started
    game.play(move)
    return spent * 1000


def crowded(players: int, partners: bool, seed: int) -> skipbo.Game:
    """Five wilds in hand, and nearly the whole deck in the team's discard piles, in runs that all fit."""
    rng, deck = random.Random(seed), sorted(DECK)
    hand, wilds, numbers = deck[:HAND_SIZE], deck[HAND_SIZE : deck.count(0)], deck[deck.count(0) :]
    stocks = [[numbers.pop(), numbers.pop()] for _ in range(players)]
    piles: list[list[int]] = [[] for _ in range(PILES * (1 + partners))]
    runs = sorted(enumerate(numbers), key=lambda each: (-(each[0] % HIGHEST), -each[1]))
    for place, card in runs:
        piles[place % HIGHEST % len(piles)].append(card)
    for wild in wilds:
        pile = rng.choice(piles)
        pile.insert(len(pile) - rng.randrange(4), wild)
    seats = [{"stock": stock, "hand": [], "discards": [[]] * PILES} for stock in stocks]
    seats[0] |= {"hand": hand, "discards": piles[:PILES]}
    if partners:
        seats[players // 2]["discards"] = piles[PILES:]
    table = {"draw": [], "completed": [], "build": [[]] * PILES, "seats": seats}
    return skipbo.Game.from_position({"game": "skipbo", "rules": {"partners": partners}, "turn": 0, **table})


def whole_game(game: skipbo.Game) -> Iterator[float]:
    while game.result is None and len(game.moves) < MOST_MOVES:
        yield timed_move(game)


def main(games: int = 200) -> None:
    bots.warm_up()
    print("| Table | ms a move | Slowest | Slowest when crowded | Moves a game | Blocked | Cut off |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for players, partners in TABLES:
        dealt = [skipbo.Game(players, seed=seed, partners=partners) for seed in range(games)]
        times = [spent for game in dealt for spent in whole_game(game)]
        worst = max(timed_move(crowded(players, partners, seed)) for seed in range(10))
        endings = [game.result and game.result.reason for game in dealt]
        print(
            f"| {players} {'with partners' if partners else 'seats'} | {statistics.fmean(times):.2f} "
            f"| {max(times):.0f} ms | {worst:.0f} ms | {len(times) / games:.0f} "
            f"| {endings.count('blocked')} of {games} | {endings.count(None)} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
