"""Games of the net against itself, turned into examples by TD(λ) on the stock race."""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import rules
from kortbord.bots.skipbo.compiled.seating import lead, look, play_line, prize_share
from kortbord.bots.skipbo.expert.lines import PRIZE, WON, worth
from kortbord.bots.skipbo.expert.net import Net
from kortbord.bots.skipbo.expert.scratch import STOCK_BUILT, TURN_OVER, Scratch
from kortbord.bots.skipbo.expert.search import Search, find_best
from kortbord.bots.skipbo.expert.sight import Sight
from kortbord.training.skipbo.examples import PLAYED, TWINS
from kortbord.training.skipbo.twins import discount, part_ways

MOST_PLAYS = 1500
"""A game that lasts longer is cut off, and scored as a blocked one."""
TRACE = 0.4
"""λ"""
FINALISTS = 2
COST_OF_A_PASS = 0.22
"""In stock cards, to every seat. Passes come when the cards have run out, so this makes hoarding dear."""

PLAY = np.dtype(
    [
        ("stage", "i8"),
        ("index", "i8"),  # in the search's list
        ("seat", "i8"),
        ("discards", "?"),
        ("best", "f8"),  # what the search found, a stock card that it builds included
        ("lead", "f8"),  # in the position that the play left
        ("luck", "f8"),  # what the cards that the play turned up were worth, beyond the net's opinion
    ],
    align=True,
)


def play_game(room: Any, examples: Any, sight: Sight, net: Net, scratch: Scratch, search: Search) -> int:
    """Plays the first of the games in `room`, writes an example for each play, and counts them.

    `room` has games, dice and twins, with `TWINS` more places a seat, and plays. The last dice are spare.
    """
    games, dice, twins, plays = room
    game, made, settled = games[0], 0, 0
    outcomes = np.zeros(1 + TWINS)
    while settled < game.players and made < len(plays):
        # When the game is over, each seat's last twins are left to settle.
        seat = game.turn if game.ending == rules.PLAYING else settled
        for twin in range(TWINS, -1, -1):  # The game itself is last, so its search is kept.
            at = seat * TWINS + twin if twin else 0
            if twin == PLAYED or twins[at].alive:
                outcomes[twin] = _play_on(games[at], dice[at], seat, twin, sight, net, scratch, search)
        _compare(game, twins[seat * TWINS :], outcomes, plays[:made], examples)
        if game.ending != rules.PLAYING:
            settled += 1
            continue
        if made and plays[made - 1].stage != TURN_OVER:
            plays[made - 1].luck = worth(search.value) - _opinion(plays[made - 1])
        for at in range(1, 1 + game.players * TWINS):
            if twins[at].alive and twins[at].follows:
                play_line(games[at], dice[at], search)
        part_ways(room, made, examples[made], sight, net, scratch, search)
        made += 1
    for at in range(len(twins)):
        twins[at].alive = False
    _note_returns(game, examples, plays[:made])
    return made


def _play_on(
    game: rules.Game,
    dice: Any,
    seat: int,
    twin: int,
    sight: Sight,
    net: Net,
    scratch: Scratch,
    search: Search,
) -> float:
    """Plays up to the seat's next choice. Gives its lead there and what it can expect to add, less luck."""
    luck, opinion, goes_on = 0.0, 0.0, False
    while game.ending == rules.PLAYING:
        search.finalists = 0 if twin and game.turn == seat else FINALISTS
        look(game, sight)
        find_best(sight, net, scratch, search)
        if game.turn == seat:
            return lead(game, seat) + worth(search.guess) - luck
        luck += goes_on * _share(game, game.turn, seat) * (worth(search.value) - opinion)
        opinion, goes_on = search.value - (search.stage == STOCK_BUILT), search.stage != TURN_OVER
        play_line(game, dice, search)
    return lead(game, seat) + PRIZE * prize_share(game, seat) - luck


def _share(game: rules.Game, lucky: int, seat: int) -> float:
    """Of another seat's luck. That is nothing on average, so taking it out only removes noise."""
    teams: int = game.players // (1 + game.partners)
    return 1.0 if (lucky - seat) % teams == 0 else -1 / (teams - 1)


def _opinion(play: Any) -> float:
    """The net's, of the position that the play left."""
    return float(play.best - (play.stage == STOCK_BUILT))


def _compare(game: rules.Game, twins: Any, outcomes: Any, plays: Any, examples: Any) -> None:
    """Notes how each twin of a seat's last play did beside it."""
    for number in range(1, 1 + TWINS):
        twin = twins[number]
        if twin.alive:
            play, example = plays[twin.play], examples[twin.play]
            gain = outcomes[PLAYED] - play.lead
            if not twin.follows:  # One that follows has had the same luck.
                for later in range(twin.play + 1, len(plays)):
                    gain -= _share(game, plays[later].seat, play.seat) * plays[later].luck
            gain *= discount(play.stage)
            example.targets[number] = twin.discount * (outcomes[number] - twin.lead) - gain
            example.weights[number], twin.alive = twin.weight, False


def _note_returns(game: rules.Game, examples: Any, plays: Any) -> None:
    """Each play's target is what its seat went on to gain, blended with the net's later opinions."""
    for seat in range(game.players):
        later_lead, later = lead(game, seat), PRIZE * prize_share(game, seat)
        for index in range(len(plays) - 1, -1, -1):
            play = plays[index]
            later -= COST_OF_A_PASS * (play.stage == TURN_OVER and not play.discards)
            if play.seat != seat:
                later -= _share(game, play.seat, seat) * play.luck
            elif play.best < WON:
                target = discount(play.stage) * (later_lead - play.lead + later)
                examples[index].targets[PLAYED], examples[index].weights[PLAYED] = target, 1
                later_lead, later = play.lead, _opinion(play) + TRACE * (target - _opinion(play))
