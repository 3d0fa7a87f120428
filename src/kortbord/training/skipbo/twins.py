"""Twins: copies of a game in which the mover chose another line that was nearly as good.

A twin gets the same cards as its game. What the mover's next search finds in each then differs by the choice
and hardly by luck, which teaches far more than one result.
"""

from typing import Any

import numpy as np

from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.compiled.seating import lead, play_line
from kortbord.bots.skipbo.expert.inputs import SHOWN_SLOT
from kortbord.bots.skipbo.expert.lines import DISCOUNT, NO_SOURCE, WON, card_at, judge, lay_out
from kortbord.bots.skipbo.expert.net import Net
from kortbord.bots.skipbo.expert.scratch import BEFORE_DISCARD, TURN_OVER, Scratch
from kortbord.bots.skipbo.expert.search import Search, choose_line, stage_of, try_discards
from kortbord.bots.skipbo.expert.sight import NO_CARD, Sight
from kortbord.skipbo.cards import HAND_SIZE, PILES
from kortbord.training.skipbo.examples import PLAYED, POSITIONS, TWINS, describe

NEAR, DOUBT = 0.4, 0.35
"""In stock cards: how far behind the play another line may seem, once it is given up to `DOUBT` at random."""
TRIES = 4
"""Another discard is the best of so many, drawn at random."""
# The less luck a comparison holds, the more it counts.
FOLLOWING, SAME_TURN, SAME_HEIGHTS, SAME_STAGE, OTHER_STAGE = 8.0, 5.0, 4.0, 2.0, 1.0

TWIN = np.dtype(
    [
        ("alive", "?"),
        ("follows", "?"),  # whether the other seats make the same moves in it, which spares their searches
        ("play", "i8"),  # its number in the game
        ("lead", "f8"),  # after its line
        ("discount", "f8"),
        ("weight", "f8"),
    ],
    align=True,
)


def discount(stage: int) -> float:
    return DISCOUNT if stage == TURN_OVER else 1.0


def part_ways(
    room: Any, made: int, example: Any, sight: Sight, net: Net, scratch: Scratch, search: Search
) -> None:
    """Makes the play that the search found, and in copies of the game its twins. Describes each of them."""
    games, dice, twins, plays = room
    game, play, spare = games[0], plays[made], dice[len(dice) - 1]
    play.stage, play.index, play.best, play.seat = search.stage, search.index, search.value, game.turn
    play.discards, play.luck, example.kind = search.discard != NO_SOURCE, 0, scratch.kind
    for position in range(POSITIONS):
        example.weights[position] = 0
    first, promising = game.turn * TWINS, twister.below(spare, 2)
    for number in range(1, 1 + TWINS):
        games[first + number], dice[first + number] = games[0], dice[0]
    for number in range(1 + TWINS if play.best < WON else 1):
        at, chosen = first + number if number else 0, number == PLAYED
        if number > 1 and play.discards:
            chosen = _choose_other_discard(sight, net, scratch, search, spare, play)
        elif 0 < number < TWINS:
            chosen = _choose_other_line(sight, net, scratch, search, spare, play)
        if not chosen:
            continue
        play_line(games[at], dice[at], search)
        describe(example, number, number <= promising and search.discard != NO_SOURCE, sight, scratch, search)
        if number == PLAYED:
            play.lead = lead(game, play.seat)
        else:
            twin = twins[at]
            twin.play, twin.lead, twin.discount = made, lead(games[at], play.seat), discount(search.stage)
            shows_alike = example.slots[PLAYED, SHOWN_SLOT] == example.slots[number, SHOWN_SLOT]
            _weigh(twin, game, games[at], play.stage, search.stage, shows_alike, spare)


def _choose_other_line(
    sight: Sight, net: Net, scratch: Scratch, search: Search, dice: twister.Twister, play: Any
) -> bool:
    """Chooses a line that stops at another position, unless none is near. Each is given once."""
    search.values[play.index], best, index = -WON, play.best - NEAR, -1
    for other in range(search.count):
        guess = max(search.promises[other], search.values[other]) + DOUBT * twister.below(dice, 256) / 256
        if guess > best:
            best, index = guess, other
    if index < 0:
        return False
    if stage_of(search, index) == BEFORE_DISCARD and search.values[index] == -WON:
        try_discards(sight, net, scratch, search, index)
    choose_line(sight, search, index)
    search.promises[index] = search.values[index] = -WON
    return True


def _choose_other_discard(
    sight: Sight, net: Net, scratch: Scratch, search: Search, dice: twister.Twister, play: Any
) -> bool:
    position, best = search.positions[play.index], -WON
    lay_out(sight, scratch, position, search.supplies[play.index])
    for _ in range(TRIES):
        place, pile = NO_SOURCE, twister.below(dice, PILES)
        while place == NO_SOURCE or card_at(sight, position, place) == NO_CARD:
            place = twister.below(dice, HAND_SIZE)
        value = judge(sight, net, scratch, position, TURN_OVER, place, pile)
        if value > best and value != play.best:
            best, search.discards[play.index] = value, place * PILES + pile
    choose_line(sight, search, play.index)
    return best > -WON


def _weigh(
    twin: Any, game: rules.Game, copy: rules.Game, stage: int, its_stage: int, shows_alike: bool, dice: Any
) -> None:
    """Decides how a twin is played on and what it counts for. `shows_alike`: is its visible lack the same?"""
    same_heights = stage == its_stage == TURN_OVER
    same_heights &= (copy.to_draw, copy.to_reshuffle) == (game.to_draw, game.to_reshuffle)
    for pile in range(PILES):
        same_heights &= copy.heights[pile] == game.heights[pile]
    # A lone rival defends against what it sees, and a partner may build from the mover's piles.
    twin.follows = twin.alive = same_heights and not game.partners and (shows_alike or game.players > 2)
    if twin.follows:
        twin.weight = FOLLOWING
    elif stage == its_stage != TURN_OVER:
        twin.weight, twin.alive = SAME_TURN, True
    else:  # Replies take time and add luck, and both grow with the table.
        twin.weight = SAME_HEIGHTS if same_heights else SAME_STAGE if stage == its_stage else OTHER_STAGE
        twin.weight /= game.players / 2
        twin.alive = twister.below(dice, game.players - 1) == 0
