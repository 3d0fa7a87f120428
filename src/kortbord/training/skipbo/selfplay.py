"""Games of the net against itself, turned into examples by TD(λ) on the stock race."""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.compiled.seating import lead, look, play_line, prize_share
from kortbord.bots.skipbo.expert.inputs import SLOTS
from kortbord.bots.skipbo.expert.lines import NO_SOURCE, WON
from kortbord.bots.skipbo.expert.net import Net
from kortbord.bots.skipbo.expert.scratch import BEFORE_DISCARD, STOCK_BUILT, TURN_OVER, Scratch
from kortbord.bots.skipbo.expert.search import Search, find_best, stage_of, try_discards, value_of
from kortbord.bots.skipbo.expert.sight import Sight
from kortbord.training.skipbo.examples import remember
from kortbord.training.skipbo.twins import find_other_line, part_ways

MOST_PLAYS = 1500
"""A game that lasts longer is cut off, and scored as a blocked one."""
COST_OF_A_PASS = 0.1
"""In stock cards, to every seat. Passes come when the cards have run out, so this makes hoarding dear."""

PLAY = np.dtype(
    [
        ("slots", "i2", SLOTS),
        ("stage", "i8"),
        ("index", "i8"),  # in the search's list
        ("seat", "i8"),
        ("passed", "?"),
        ("value", "f4"),  # the net's opinion of the position that the play left
        ("lead", "f4"),  # in that position
        ("luck", "f4"),  # what the cards that the play turned up were worth, beyond that opinion
    ],
    align=True,
)


def _remember_returns(game: rules.Game, teams: int, lessons: Any, examples: Any, plays: Any) -> None:
    """Each play's target is what its seat went on to gain, blended with the net's later opinions.

    The other seats' luck is nothing on average, so taking it out leaves the same lesson with less noise.
    """
    for seat in range(game.players):
        later_lead = lead(game, seat)
        later = lessons.prize * prize_share(game, seat)
        for index in range(len(plays) - 1, -1, -1):
            play = plays[index]
            later -= COST_OF_A_PASS * play.passed
            if play.seat != seat:
                later -= play.luck if (play.seat - seat) % teams == 0 else -play.luck / (teams - 1)
            elif play.value < WON / 2:
                target = later_lead - play.lead + later
                target *= lessons.discount if play.stage == TURN_OVER else 1.0
                remember(lessons, examples, play.slots, target)
                later_lead, later = play.lead, play.value + lessons.trace * (target - play.value)


def _worth(search: Search, lessons: Any) -> float:
    return search.value if search.value < WON else 1 + lessons.prize


def _remember_promise(
    sight: Sight, net: Net, scratch: Scratch, search: Search, dice: Any, lessons: Any, examples: Any
) -> None:
    """What a position promises before the discard is learnt from its best discard.

    That is mostly the one just made, and sometimes any other, so that an underrated position gets its chance.
    """
    roll = twister.below(dice, 8)
    index = twister.below(dice, search.count) if roll == 0 else search.index
    if roll < 3 and stage_of(search, index) == BEFORE_DISCARD:
        if index != search.index:
            search.value = -WON
            try_discards(sight, net, scratch, search, index)
        value_of(sight, net, scratch, search, index)
        remember(lessons, examples, scratch.slots, search.value)


def play_game(
    games: Any,
    dice: Any,
    twins: Any,
    plays: Any,
    sight: Sight,
    net: Net,
    scratch: Scratch,
    search: Search,
    lessons: Any,
    examples: Any,
) -> None:
    """Plays the dealt `games[0]`, and adds what it teaches to the ring of `examples`.

    `games` and `dice` go on with `lessons.twins` places for each seat's `twins`. The last dice are spare.
    """
    game, spare_dice, made = games[0], dice[len(dice) - 1], 0
    while game.ending == rules.PLAYING and made < len(plays):
        first = 1 + game.turn * lessons.twins
        for turn in range(lessons.twins, -1, -1):  # the mover's twins, and last the game itself
            at = first + turn - 1 if turn else 0
            if at == 0 or twins[at].alive:
                look(games[at], sight)
                find_best(sight, net, scratch, search)
                twins[at].value = _worth(search, lessons)
        for at in range(1, len(twins)):
            twin = twins[at]
            if first <= at < first + lessons.twins:
                if twin.alive:
                    better_by = twin.discount * (twins[0].value - twin.value)
                    example = remember(lessons, examples, twin.chosen, better_by)
                    example.weight, twin.alive = lessons.twin_weight, False
                    for slot in range(SLOTS):
                        example.other[slot] = twin.slots[slot]
                games[at], dice[at] = games[0], dice[0]
            elif twin.alive:
                play_line(games[at], dice[at], search)

        if made and plays[made - 1].stage != TURN_OVER:
            plays[made - 1].luck = twins[0].value - plays[made - 1].value
        play = plays[made]
        made += 1
        for slot in range(SLOTS):
            play.slots[slot] = search.slots[slot]
        play.stage, play.index, play.value = search.stage, search.index, search.value
        play.seat, play.luck = game.turn, 0
        play.passed = search.stage == TURN_OVER and search.discard == NO_SOURCE
        # A pass has no twin. Nor has a discard with partners, whose moves may take from the mover's piles.
        has_twins = search.stage != TURN_OVER or (search.discard != NO_SOURCE and not game.partners)
        play_line(game, dice[0], search)
        _remember_promise(sight, net, scratch, search, spare_dice, lessons, examples)
        for at in range(first, first + (lessons.twins if play.stage == TURN_OVER else 1)):
            if has_twins and lessons.twins and find_other_line(sight, net, scratch, search, spare_dice, play):
                part_ways(game, games[at], dice[at], sight, search, twins[at], play)
                twins[at].discount = lessons.discount if play.stage == TURN_OVER else 1

        play.lead = lead(game, play.seat)
        play.value -= play.stage == STOCK_BUILT
    for at in range(len(twins)):
        twins[at].alive = False
    _remember_returns(game, sight.teams, lessons, examples, plays[:made])
