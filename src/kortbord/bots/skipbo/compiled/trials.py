"""The master's trials in compiled code, which makes five times as many as the readable rules would."""

import functools
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from kortbord.bots.compiling import as_record, compiled
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.compiled.seating import lead, load, look, moves_for, play_line, prize_share
from kortbord.bots.skipbo.expert.lines import DISCOUNT, PRIZE, worth
from kortbord.bots.skipbo.expert.net import Net, shipped_net
from kortbord.bots.skipbo.expert.piles import makes_up_for
from kortbord.bots.skipbo.expert.plans import MOST_DEALS, TRIAL_POSITIONS, Plan, missed_by_rival
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search, find_best
from kortbord.bots.skipbo.expert.sight import CARDS, Sight
from kortbord.skipbo import Game


class _Memory(threading.local):
    def __init__(self) -> None:
        self.games, self.dice = np.zeros(2, rules.GAME), np.zeros(2, twister.TWISTER)
        self.sight, self.scratch = as_record(Sight()), as_record(Scratch())
        self.search = as_record(Search(cap=TRIAL_POSITIONS, finalists=2))


_memory = functools.cache(_Memory)


def outcomes(game: Game, plans: Sequence[Plan], next_cards: Sequence[int], seed: int) -> list[list[float]]:
    """As `master.outcomes`."""
    memory, found = _memory(), np.zeros((len(next_cards), len(plans)))
    load(game, memory.games[0])
    lines = np.zeros((len(plans), CARDS, 2), np.int64)
    for line, plan in zip(lines, plans, strict=True):
        line[: len(plan.moves)] = moves_for(game, plan.moves)
    lengths = np.array([len(plan.moves) for plan in plans], np.int64)
    thinking = memory.sight, shipped_net(True), memory.scratch, memory.search
    cards, missed = np.array(next_cards, np.int64), missed_by_rival(game.view(game.turn))
    compiled(_try_all)(memory.games, memory.dice, seed, lines, lengths, cards, missed, found, *thinking)
    return list(found.tolist())


def _try_all(
    games: Any,
    dice: Any,
    seed: int,
    lines: Any,
    lengths: Any,
    next_cards: Any,
    missed: int,
    found: Any,
    sight: Sight,
    net: Net,
    scratch: Scratch,
    search: Search,
) -> None:
    hidden, mover = np.zeros(CARDS, np.int64), games[0].turn
    rival = (mover + 1) % games[0].players
    twister.seed(dice[0], seed)
    for deal in range(len(next_cards)):
        for _ in range(MOST_DEALS):
            count = _exchange(games[0], hidden)
            twister.shuffle(dice[0], hidden, count)
            at = 0
            while hidden[at] != next_cards[deal]:
                at += 1
            hidden[0], hidden[at] = hidden[at], hidden[0]
            _exchange(games[0], hidden)
            if not makes_up_for(missed, games[0].hands[rival], games[0].held[rival]):
                break
        for seat in range(games[0].players):
            _sort(games[0].hands[seat], games[0].held[seat])
        for line in range(len(lines)):
            games[1], dice[1] = games[0], dice[0]
            for step in range(lengths[line]):
                rules.play(games[1], dice[1], lines[line, step, 0], lines[line, step, 1])
            found[deal, line] = _outcome(games[0], games[1], dice[1], mover, sight, net, scratch, search)


def _exchange(game: rules.Game, cards: Any) -> int:
    """Swaps the cards that the mover cannot see with `cards`, its next stock card first, and counts them."""
    count = 0
    for step in range(game.players):
        seat = (game.turn + step) % game.players
        for place in range(np.int64(game.sizes[seat, rules.STOCK]) - 1, 0, -1):
            stock = game.piles[seat, rules.STOCK]
            stock[place], cards[count] = cards[count], stock[place]
            count += 1
        for place in range(game.held[seat] if step else 0):
            game.hands[seat, place], cards[count] = cards[count], game.hands[seat, place]
            count += 1
    for place in range(game.to_draw):
        game.draw_pile[place], cards[count] = cards[count], game.draw_pile[place]
        count += 1
    return count


def _sort(cards: Any, count: int) -> None:
    for last in range(1, count):
        for place in range(last, 0, -1):
            if cards[place] < cards[place - 1]:
                cards[place], cards[place - 1] = cards[place - 1], cards[place]


def _outcome(
    before: rules.Game,
    game: rules.Game,
    dice: twister.Twister,
    mover: int,
    sight: Sight,
    net: Net,
    scratch: Scratch,
    search: Search,
) -> float:
    discount = 1.0 if game.turn == mover else DISCOUNT
    while game.ending == rules.PLAYING:
        look(game, sight)
        find_best(sight, net, scratch, search)
        if game.turn == mover:
            return discount * (lead(game, mover) - lead(before, mover) + worth(search.value))
        play_line(game, dice, search)
    return discount * (lead(game, mover) - lead(before, mover) + PRIZE * prize_share(game, mover))
