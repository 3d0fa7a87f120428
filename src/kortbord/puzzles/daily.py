"""Finds a date's puzzles in games that the date deals.

Nothing here asks `random` or a bot, so neither a Python version nor a better bot changes a puzzle.
"""

import datetime
import hashlib
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from kortbord.bots.skipbo.runs import Run, search
from kortbord.bots.skipbo.table import steps_between
from kortbord.core import Json
from kortbord.skipbo import WILD, Game, Move
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES
from kortbord.skipbo.moves import HAND_DISCARDS, STOCK_BUILDS

DEPTHS = {"easy": range(3, 6), "middle": range(6, 9), "hard": range(9, 16)}
"""For each level, how many moves the shortest solution has."""
STOCK = 20
MOST_MOVES = 120
DEEPEST_PILE = 5
"""So that a phone shows every card."""
MOST_POSITIONS = 150
"""A position with more ways to go on is passed over, which keeps the search quick in a browser."""


class Puzzle(NamedTuple):
    position: Json
    """Seat 0 is to move."""
    solution: tuple[Move, ...]


def puzzle_for(date: datetime.date, level: str) -> Puzzle:
    """The first position in that date's games that makes a puzzle of the level."""
    deals = (_deal(f"{date} {level} {number}") for number in itertools.count())
    turns = (turn for game in deals for turn in _turns(game))
    return next(filter(None, (_as_puzzle(turn, DEPTHS[level]) for turn in turns)))


def _deal(name: str) -> Game:
    keys = hashlib.shake_128(name.encode()).hexdigest(4 * len(DECK))
    cards = [card for _, card in sorted((keys[8 * at : 8 * at + 8], card) for at, card in enumerate(DECK))]
    seats: list[Json] = [
        {"stock": [cards.pop() for _ in range(STOCK)], "hand": [cards.pop() for _ in range(held)]}
        | {"discards": [[]] * PILES}
        for held in (HAND_SIZE, 0)
    ]
    table = {"draw": cards, "completed": [], "build": [[]] * PILES, "seats": seats}
    return Game.from_position({"game": "skipbo", "turn": 0, **table})


def _turns(game: Game) -> Iterator[Game]:
    """The game at the start of each of its first turns, until a draw could need a shuffle."""
    while game.result is None and len(game.draw_pile) >= HAND_SIZE and len(game.moves) < MOST_MOVES:
        game.play(_plain_move(game))
        if game.moves[-1].kind == "discard":
            yield game


def in_sight(game: Game) -> Run:
    seat = game.seats[game.turn]
    return Run.start((len(pile) + 1 for pile in game.build_piles), seat.hand, seat.discards)


def _plain_move(game: Game) -> Move:
    """Someone who heads for the stock card, spends a wild only to free it, and builds any number in hand."""
    cards, goal = in_sight(game), game.seats[game.turn].stock[-1]
    if piles := cards.targets(goal):
        return STOCK_BUILDS[0][piles[0]]
    move = _obvious_build(cards, goal, "hand", straight=True)
    if move and (move.card != WILD or cards.then(move).targets(goal)):
        return move
    numbers = (move for move, card in cards.builds() if move.source == "hand" and card != WILD)
    return next(numbers, None) or _discard(cards)


def _discard(cards: Run) -> Move:
    """On a small pile, and in falling order if it can."""
    *_, card, at = min(
        (card == WILD, (pile[-1] - card) % HIGHEST + 2 * len(pile) if pile else 1, card, at)
        for card in cards.hand
        for at, pile in enumerate(cards.piles)
    )
    return HAND_DISCARDS[card][at]


def _as_puzzle(game: Game, depths: range) -> Puzzle | None:
    """Any card of the draw pile might as well have been the stock card, so each is tried in its place."""
    cards = in_sight(game)
    if sum(map(len, cards.piles)) < depths.start + 2 or max(map(len, cards.piles)) > DEEPEST_PILE:
        return None
    for goal, solution in _solutions(cards).items():
        if len(solution) in depths and goal in game.draw_pile and not is_obvious(cards, goal):
            position = game.position()
            seats, draw = position["seats"][game.turn :] + position["seats"][: game.turn], position["draw"]
            draw[draw.index(goal)], seats[0]["stock"][-1] = seats[0]["stock"][-1], goal
            return Puzzle(position | {"turn": 0, "seats": seats}, solution)
    return None


def _solutions(cards: Run) -> dict[int, tuple[Move, ...]]:
    """For each number that can be reached, a shortest way to build it from the stock.

    Empty if some way of playing empties the hand, since the cards drawn then would not be in sight.
    """
    found: dict[int, tuple[Move, ...]] = {}
    runs = itertools.chain([cards], itertools.chain.from_iterable(search(cards)))
    for count, run in enumerate(runs):
        if not run.hand or count == MOST_POSITIONS:
            return {}
        for pile, need in enumerate(run.needs):
            found.setdefault(need, (*run.moves, STOCK_BUILDS[0][pile]))
    return found


def _obvious_build(cards: Run, goal: int, first: str, straight: bool) -> Move | None:
    """A number before a wild, and a card from `first` (hand or discard) before any other.

    With `straight`, only the pile that is nearest to the stock card is built on.
    """
    gaps = [steps_between(need, goal) for need in cards.needs]
    ranked = [
        (card == WILD, move.source != first, gaps[move.target_index], move)
        for move, card in cards.builds()
        if not straight or gaps[move.target_index] == min(gaps)
    ]
    return min(ranked)[-1] if ranked else None


def is_obvious(start: Run, goal: int) -> bool:
    """Whether heading straight for the stock card frees it, or building whatever fits does."""
    for first, straight in (("hand", True), ("discard", True), ("hand", False)):
        cards = start
        while not cards.targets(goal) and (move := _obvious_build(cards, goal, first, straight)):
            cards = cards.then(move)
        if cards.targets(goal):
            return True
    return False
