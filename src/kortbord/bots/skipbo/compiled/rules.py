"""The rules of `kortbord.skipbo` on a NumPy record. Those are the authority; tests compare every move.

Nothing is checked here: `play` must be given a legal move.
"""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import twister
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES, WILD
from kortbord.skipbo.setup import MOST_GATHERINGS, SEAT_COUNTS

_CARDS = np.array(DECK, dtype=np.int8)
_SEATS = max(SEAT_COUNTS)

# A seat's open piles are numbered: its stock, and then its discard piles.
STOCK = 0
OPEN_PILES = 1 + PILES
NO_CARD = HIGHEST + 1
"""Lies under every open pile and after the last hand card, so nobody need ask if there is a card."""

# A move is a source and a target. The sources are the five places in the hand, the seat's open piles and the
# partner's. The targets are the build piles and the seat's discard piles.
OWN = HAND_SIZE
PARTNERS = OWN + OPEN_PILES
DISCARD = PILES
PASS = -1

PLAYING, OUT, BLOCKED = range(3)

GAME = np.dtype(
    [
        *((name, np.int64) for name in ("players", "turn", "passes", "ending", "to_draw", "to_reshuffle")),
        ("gatherings", np.int64),
        ("gathers", np.bool_),
        ("partners", np.bool_),
        ("partner", np.uint64, _SEATS),  # the seat itself where there are none
        ("draw_pile", np.int8, len(DECK)),
        ("completed", np.int8, len(DECK)),
        ("build_piles", np.int8, (PILES, HIGHEST)),
        ("heights", np.uint8, PILES),
        ("began", np.uint8, PILES),
        ("hands", np.uint8, (_SEATS, HAND_SIZE + 1)),  # sorted
        ("held", np.uint8, _SEATS),
        ("piles", np.uint8, (_SEATS, OPEN_PILES, len(DECK) + 1)),
        ("sizes", np.uint8, (_SEATS, OPEN_PILES)),
    ],
    align=True,
)
Game = Any
"""One record of `GAME`."""


def deal(game: Game, dice: twister.Twister, stocks: Any, partners: bool, gathers: bool) -> None:
    players = len(stocks)
    game.players, game.partners, game.gathers = players, partners, gathers
    game.turn = game.passes = game.gatherings = game.to_reshuffle = 0
    game.ending = PLAYING
    for place in range(len(_CARDS)):
        game.draw_pile[place] = _CARDS[place]
    game.to_draw = len(_CARDS)
    twister.shuffle(dice, game.draw_pile, game.to_draw)
    game.heights[:] = 0
    game.began[:] = 0
    game.held[:] = 0
    game.sizes[:] = 0
    game.hands[:] = NO_CARD
    game.piles[:, :, 0] = NO_CARD
    for seat in range(players):
        game.partner[seat] = (seat + players // 2) % players if partners else seat
        for _ in range(stocks[seat]):
            game.to_draw -= 1
            _put(game, seat, STOCK, game.draw_pile[game.to_draw])
    _fill_hand(game, dice)


def top(game: Game, seat: int, pile: int) -> int:
    card: int = game.piles[seat, pile, game.sizes[seat, pile]]
    return card


def team_stock(game: Game, seat: int) -> int:
    cards: int = game.sizes[seat, STOCK] + game.sizes[game.partner[seat], STOCK] * game.partners
    return cards


def has_won(game: Game, seat: int) -> bool:
    """The smallest stock wins, whether it is empty or the game is blocked."""
    for other in range(game.players):
        if team_stock(game, other) < team_stock(game, seat):
            return False
    return bool(game.ending != PLAYING)


def play(game: Game, dice: twister.Twister, source: int, target: int) -> None:
    if source == PASS:
        game.passes += 1
        if game.passes == game.players:
            if not game.gathers or game.gatherings == MOST_GATHERINGS:
                game.ending = BLOCKED
                return
            _gather(game, dice)
        _next_turn(game, dice)
        return
    game.passes = 0
    card = _take(game, source)
    if target >= DISCARD:
        _put(game, game.turn, 1 + target - DISCARD, card)
        _next_turn(game, dice)
        return
    _build(game, target, card)
    game.gatherings *= (source != OWN + STOCK) & (source != PARTNERS + STOCK)
    if team_stock(game, game.turn) == 0:
        game.ending = OUT
    elif game.held[game.turn] == 0:
        _fill_hand(game, dice)


def _take(game: Game, source: int) -> int:
    seat = game.turn
    if source < OWN:
        card: int = game.hands[seat, source]
        for place in range(HAND_SIZE):
            game.hands[seat, place] = game.hands[seat, place + (place >= source)]
        game.held[seat] -= 1
        return card
    if source >= PARTNERS:
        seat, source = np.int64(game.partner[seat]), source - OPEN_PILES
    card = top(game, seat, source - OWN)
    game.sizes[seat, source - OWN] -= 1
    return card


def _put(game: Game, seat: int, pile: int, card: int) -> None:
    game.sizes[seat, pile] += 1
    game.piles[seat, pile, game.sizes[seat, pile]] = card


def _build(game: Game, pile: int, card: int) -> None:
    game.build_piles[pile, game.heights[pile]] = card
    game.heights[pile] += 1
    if game.heights[pile] == HIGHEST:
        for place in range(HIGHEST):
            game.completed[game.to_reshuffle + place] = game.build_piles[pile, place]
        game.to_reshuffle += HIGHEST
        game.heights[pile] = 0


def _gather(game: Game, dice: twister.Twister) -> None:
    for pile in range(PILES):
        for place in range(game.heights[pile]):
            game.draw_pile[game.to_draw] = game.build_piles[pile, place]
            game.to_draw += 1
        game.heights[pile] = 0
    for seat in range(game.players):
        for pile in range(1, OPEN_PILES):
            for place in range(game.sizes[seat, pile]):
                game.draw_pile[game.to_draw] = game.piles[seat, pile, 1 + place]
                game.to_draw += 1
            game.sizes[seat, pile] = 0
    twister.shuffle(dice, game.draw_pile, game.to_draw)
    game.passes = 0
    game.gatherings += 1


def _next_turn(game: Game, dice: twister.Twister) -> None:
    game.turn = game.turn + 1 if game.turn + 1 < game.players else 0
    for pile in range(PILES):
        game.began[pile] = game.heights[pile]
    _fill_hand(game, dice)


def _fill_hand(game: Game, dice: twister.Twister) -> None:
    seat = game.turn
    while game.held[seat] < HAND_SIZE and (game.to_draw or game.to_reshuffle):
        if not game.to_draw:
            for place in range(game.to_reshuffle):
                game.draw_pile[place] = game.completed[place]
            game.to_draw, game.to_reshuffle = game.to_reshuffle, 0
            twister.shuffle(dice, game.draw_pile, game.to_draw)
        game.to_draw -= 1
        card = game.draw_pile[game.to_draw]
        for place in range(HAND_SIZE):  # Sorts it in without a branch, which would be guessed wrong.
            held = game.hands[seat, place]
            game.hands[seat, place], card = min(held, card), max(held, card)
        game.held[seat] += 1


def fits(game: Game, card: int, pile: int) -> bool:
    return bool((card == WILD) | (card == game.heights[pile] + 1))
