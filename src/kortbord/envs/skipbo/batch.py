"""Many games of Skip-Bo in compiled code: what `Episodes` and `encoding` do for one.

Each public function takes all the games and their `EPISODE` records, and `chosen`: the indexes to work on.
"""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import players, rules, twister
from kortbord.bots.skipbo.compiled.seating import look, play_line
from kortbord.bots.skipbo.expert.search import find_best
from kortbord.bots.skipbo.expert.sight import MOST_SEATS
from kortbord.envs.skipbo.encoding import DEPTH, KINDS, MOVES
from kortbord.skipbo.cards import HAND_SIZE, PILES, WILD
from kortbord.skipbo.game import POINTS_FOR_WINNING, POINTS_PER_CARD
from kortbord.skipbo.moves import DISCARD_BUILDS, HAND_DISCARDS, PASS, STOCK_BUILDS

EPISODE = np.dtype(
    [
        ("seat", "i8"),  # the agent's
        ("moves_left", "i8"),
        ("stock", "i8"),  # the agent's side's
        ("built", "i8"),  # of that, in the last step
        ("payoff", "f8"),
        ("scores", "i8", MOST_SEATS),
        ("ending", "i8"),
        ("forfeited", "?"),
        ("over", "?"),
    ],
    align=True,
)

_DISCARDS, _PASS = MOVES.index(HAND_DISCARDS[WILD][0]), MOVES.index(PASS)
_OPEN_PILES = [builds for whose in (0, 1) for builds in (STOCK_BUILDS[whose], *DISCARD_BUILDS[whose])]
_FIRST_ACTION = np.array([MOVES.index(builds[0]) for builds in _OPEN_PILES])
"""For each open pile, the partner's last, the action that builds from it on the first build pile."""
_SOURCE = np.zeros(_PASS // PILES, np.int64)
_SOURCE[_FIRST_ACTION // PILES] = rules.OWN + np.arange(len(_OPEN_PILES))
_PILE_SIZE = (DEPTH + 1) * KINDS


def deal_all(games: Any, episodes: Any, chosen: Any, dice: Any, seeds: Any, table: Any) -> None:
    """A row of `dice` and of `seeds` has the shuffler's, and then each seat's if the opponent needs them."""
    stocks, partners, gathers, first, max_moves = table
    for row, at in enumerate(chosen):
        game = games[at]
        for die in range(dice.shape[1]):
            twister.seed(dice[at, die], seeds[row, die])
        rules.deal(game, dice[at, 0], stocks, partners, gathers)
        for place in range(HAND_SIZE):
            game.hands[0, place], game.hands[first, place] = rules.NO_CARD, game.hands[0, place]
        game.held[0], game.held[first], game.turn = 0, HAND_SIZE, first
        episodes[at].moves_left, episodes[at].forfeited = max_moves, False


def play_all(
    games: Any, episodes: Any, chosen: Any, dice: Any, actions: Any, expert: Any, seen: Any, masks: Any
) -> None:
    """Makes the agents' `actions`, if there are any, and the replies, and shows each agent what follows.

    The opponent is the `expert` if there is one, `random` if the seats have dice, and else `easy`.
    It is one pass, since the games together are larger than the processor's nearest caches, and one
    function, since handing arrays to another for each reply makes a step a fifth slower.
    """
    listed = np.zeros((players.MOST_MOVES + 1, 2), np.int64)
    for at in chosen:
        game, episode = games[at], episodes[at]
        if len(actions):
            episode.forfeited = not masks[at, actions[at]]
            if not episode.forfeited:
                _act(game, dice[at, 0], actions[at])
                episode.moves_left -= 1
        while game.turn != episode.seat and _goes_on(game, episode):
            if expert is not None:
                sight, net, scratch, search = expert
                look(game, sight)
                find_best(sight, net, scratch, search)
                search.length = 1  # The bot thinks again after every move.
                play_line(game, dice[at, 0], search)
            else:
                if dice.shape[1] > 1:
                    source, target = players.random_move(game, dice[at, 1 + game.turn], listed)
                else:
                    source, target = players.easy_move(game)
                rules.play(game, dice[at, 0], source, target)
            episode.moves_left -= 1
        stock = np.int64(rules.team_stock(game, episode.seat))
        episode.built, episode.stock, episode.ending = episode.stock - stock, stock, game.ending
        episode.over, episode.payoff = not _goes_on(game, episode), 0
        if game.ending != rules.PLAYING:
            _score(game, episode)
        _describe(game, episode.seat, seen[at])
        _mask(game, masks[at], episode.over)


def _act(game: rules.Game, dice: twister.Twister, action: int) -> None:
    source, target = rules.PASS, action % PILES
    if action < 2 * _DISCARDS:
        source, target = 0, target + rules.DISCARD * (action >= _DISCARDS)
        while game.hands[game.turn, source] != action % _DISCARDS // PILES:
            source += 1
    elif action < _PASS:
        source = _SOURCE[action // PILES]
    rules.play(game, dice, source, target)


def _goes_on(game: rules.Game, episode: Any) -> bool:
    return bool(game.ending == rules.PLAYING and episode.moves_left > 0 and not episode.forfeited)


def _score(game: rules.Game, episode: Any) -> None:
    winners, points = 0, POINTS_FOR_WINNING
    for seat in range(game.players):
        episode.scores[seat] = won = rules.has_won(game, seat)
        winners += won
        points += POINTS_PER_CARD * game.sizes[seat, rules.STOCK] * (not won)
    for seat in range(game.players):
        episode.scores[seat] *= points
    losers = game.players - winners
    episode.payoff = (losers > 0) / winners if episode.scores[episode.seat] else -1 / losers


def _describe(game: rules.Game, seat: int, seen: Any) -> None:
    for place in range(len(seen)):
        seen[place] = 0
    at = game.players
    seen[(game.turn - seat) % at] = 1
    seen[at], seen[at + 1], seen[at + 2] = game.partners, game.passes, game.to_draw
    at += 3
    for pile in range(PILES):
        seen[at + pile] = game.heights[pile]
        for place in range(game.heights[pile]):
            seen[at + PILES + pile] += game.build_piles[pile, place] == WILD
    at += 2 * PILES
    for place in range(game.held[seat]):
        seen[at + game.hands[seat, place]] += 1
    for place in range(game.to_reshuffle):
        seen[at + KINDS + game.completed[place]] += 1
    at += 2 * KINDS
    for step in range(game.players):
        other = (seat + step) % game.players
        seen[at], seen[at + 1] = game.held[other], game.sizes[other, rules.STOCK]
        if game.sizes[other, rules.STOCK]:
            seen[at + 2 + rules.top(game, other, rules.STOCK)] = 1
        at += 2 + KINDS
        for pile in range(1, rules.OPEN_PILES):
            size = np.int64(game.sizes[other, pile])
            for depth in range(size):
                seen[at + min(depth, DEPTH) * KINDS + game.piles[other, pile, size - depth]] += 1
            at += _PILE_SIZE


def _mask(game: rules.Game, mask: Any, over: bool) -> None:
    for action in range(len(mask)):
        mask[action] = 0
    if over:
        return
    seat = game.turn
    mask[_PASS] = game.held[seat] == 0
    for place in range(game.held[seat]):
        card: int = game.hands[seat, place]
        for pile in range(PILES):
            mask[PILES * card + pile] = rules.fits(game, card, pile)
            mask[_DISCARDS + PILES * card + pile] = 1
    for source in range(rules.OPEN_PILES * (1 + game.partners)):
        top = players.open_card(game, rules.OWN + source)
        for pile in range(PILES):
            mask[_FIRST_ACTION[source] + pile] = rules.fits(game, top, pile)
