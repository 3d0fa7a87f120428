"""`random` and `easy`, compiled. Each gives the source and target of the readable bot's move."""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import twister
from kortbord.bots.skipbo.compiled.rules import (
    DISCARD,
    OPEN_PILES,
    OWN,
    PARTNERS,
    PASS,
    STOCK,
    Game,
    fits,
    top,
)
from kortbord.skipbo.cards import HAND_SIZE, PILES, WILD

MOST_MOVES = (PARTNERS + OPEN_PILES) * PILES + HAND_SIZE * PILES


def legal_moves(game: Game, moves: Any) -> int:
    """Writes source and target of each into `moves`, in the order of the readable rules, and counts them."""
    seat, count = game.turn, 0
    for source in range(OWN, PARTNERS + OPEN_PILES * game.partners):
        count = _list_builds(game, source, open_card(game, source), moves, count)
    for place in range(game.held[seat]):
        if _first_of_its_kind(game, place):
            count = _list_builds(game, place, game.hands[seat, place], moves, count)
    for place in range(game.held[seat]):
        if _first_of_its_kind(game, place):
            for pile in range(PILES):
                moves[count, 0], moves[count, 1] = place, DISCARD + pile
                count += 1
    moves[count, 0], moves[count, 1] = PASS, 0
    return count + int(game.held[seat] == 0)


def _first_of_its_kind(game: Game, place: int) -> bool:
    return bool(place == 0 or game.hands[game.turn, place] != game.hands[game.turn, place - 1])


def open_card(game: Game, source: int) -> int:
    if source < PARTNERS:
        return top(game, game.turn, source - OWN)
    return top(game, game.partner[game.turn], source - PARTNERS)


def _list_builds(game: Game, source: int, card: int, moves: Any, count: int) -> int:
    for pile in range(PILES):
        moves[count, 0], moves[count, 1] = source, pile
        count += fits(game, card, pile)
    return count


def random_move(game: Game, dice: twister.Twister, moves: Any) -> tuple[int, int]:
    chosen = twister.below(dice, legal_moves(game, moves))
    return moves[chosen, 0], moves[chosen, 1]


def easy_move(game: Game) -> tuple[int, int]:
    seat = game.turn
    needed: Any = 0
    for pile in range(PILES):
        needed |= 2 << np.int64(game.heights[pile])
    playable = needed | 1 << WILD

    for source in range(OWN + STOCK, PARTNERS + OPEN_PILES * game.partners, OPEN_PILES):
        if playable >> open_card(game, source) & 1:
            return source, _first_pile(game, open_card(game, source))
    for place in range(HAND_SIZE):
        if needed >> game.hands[seat, place] & 1:
            return place, _first_pile(game, game.hands[seat, place])
    if game.hands[seat, 0] == WILD:
        return 0, 0
    for source in range(OWN, PARTNERS + OPEN_PILES * game.partners):
        if playable >> open_card(game, source) & 1:
            return source, _first_pile(game, open_card(game, source))
    return _easy_discard(game) if game.held[seat] else (PASS, 0)


def _first_pile(game: Game, card: int) -> int:
    first = 0
    for pile in range(PILES - 1, -1, -1):
        first = pile if fits(game, card, pile) else first
    return first


def _easy_discard(game: Game) -> tuple[int, int]:
    seat, smallest = game.turn, 0
    for pile in range(PILES):
        smallest = pile if game.sizes[seat, 1 + pile] < game.sizes[seat, 1 + smallest] else smallest
    return game.held[seat] - 1, DISCARD + smallest
