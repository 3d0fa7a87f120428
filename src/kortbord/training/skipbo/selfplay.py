"""Games of the net against itself, turned into examples by TD(λ) on the stock race."""

import math

import numpy as np

from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert.compiled import Record, helper, kernel
from kortbord.bots.skipbo.expert.lines import WON
from kortbord.bots.skipbo.expert.scratch import BEFORE_DISCARD, SLOTS, TURN_OVER
from kortbord.bots.skipbo.expert.search import find_best, stage_of, try_discards, value_of
from kortbord.bots.skipbo.expert.sight import CARDS, team_stock
from kortbord.training.skipbo.seating import look, play_line

MOST_PLAYS = 1500
"""A game that lasts longer is cut off, and scored as a blocked one."""
LEADER_FOCUS = 4.0
"""In cards. The smaller it is, the more the lead is measured against the best other team alone."""

EXAMPLE = np.dtype([("slots", "i2", SLOTS), ("target", "f4")], align=True)
PLAY = np.dtype(
    [
        ("slots", "i2", SLOTS),
        ("stage", "i4"),
        ("seat", "i4"),
        ("value", "f4"),  # the net's opinion of the position that the play left
        ("lead", "f4"),  # in that position
        ("luck", "f4"),  # what the cards that the play turned up were worth, beyond that opinion
    ],
    align=True,
)
LESSONS = np.dtype(
    [
        ("discount", "f8"),  # for each of a seat's turns
        ("trace", "f8"),  # λ
        ("prize", "f8"),  # what winning is worth, in cards
        ("examples", "i8"),  # how many there have been
    ],
    align=True,
)


@helper
def _team_of(sight: Record, seat: int) -> int:
    team: int = (seat - sight.seat + sight.players) % sight.teams
    return team


@helper
def _lead(sight: Record, team: int) -> float:
    """How many cards a team is ahead of a soft minimum of the other stocks."""
    total = 0.0
    for other in range(sight.teams):
        if other != team:
            total += math.exp(-team_stock(sight, other) / LEADER_FOCUS)
    return -LEADER_FOCUS * math.log(total / (sight.teams - 1)) - team_stock(sight, team)


@helper
def _share_of_win(sight: Record, team: int) -> float:
    smallest, winners = CARDS, 0
    for other in range(sight.teams):
        smallest = min(smallest, team_stock(sight, other))
    for other in range(sight.teams):
        winners += team_stock(sight, other) == smallest
    return (team_stock(sight, team) == smallest) / winners


@helper
def _remember(lessons: Record, examples: Record, slots: Record, target: float) -> None:
    example = examples[lessons.examples % len(examples)]
    for slot in range(SLOTS):
        example.slots[slot] = slots[slot]
    example.target = target
    lessons.examples += 1


@helper
def _remember_returns(sight: Record, lessons: Record, examples: Record, plays: Record) -> None:
    """Each play's target is what its seat went on to gain, blended with the net's later opinions.

    The other seats' luck is nothing on average, so taking it out leaves the same lesson with less noise.
    """
    for seat in range(sight.players):
        team = _team_of(sight, seat)
        later_lead = _lead(sight, team)
        later = lessons.prize * (_share_of_win(sight, team) * sight.teams - 1) / (sight.teams - 1)
        for index in range(len(plays) - 1, -1, -1):
            play = plays[index]
            if play.seat != seat:
                later -= play.luck if _team_of(sight, play.seat) == team else -play.luck / (sight.teams - 1)
            elif play.value < WON / 2:
                target = later_lead - play.lead + later
                target *= lessons.discount if play.stage == TURN_OVER else 1.0
                _remember(lessons, examples, play.slots, target)
                later_lead, later = play.lead, play.value + lessons.trace * (target - play.value)


@kernel
def play_game(
    game: Record,
    dice: Record,
    sight: Record,
    net: Record,
    scratch: Record,
    search: Record,
    nodes: Record,
    listed: Record,
    lessons: Record,
    examples: Record,
    plays: Record,
) -> None:
    """Plays a dealt game, and adds what it teaches to the ring of `examples`."""
    made = 0
    look(game, sight)
    while game.ending == rules.PLAYING and made < len(plays):
        find_best(sight, net, scratch, search, nodes, listed)
        if made and plays[made - 1].stage != TURN_OVER:
            worth = search.value if search.value < WON else 1 + lessons.prize
            plays[made - 1].luck = worth - plays[made - 1].value
        play = plays[made]
        made += 1
        for slot in range(SLOTS):
            play.slots[slot] = search.slots[slot]
        play.stage, play.seat, play.value, play.luck = search.stage, sight.seat, search.value, 0
        play_line(game, dice, search)

        # What a position promises before the discard is learnt from its best discard: mostly the one just
        # made, and sometimes any other, so that a position which the net underrates gets its chance.
        roll = twister.below(dice, 8)
        index = twister.below(dice, search.count) if roll == 0 else search.node
        if roll < 3 and stage_of(nodes[index]) == BEFORE_DISCARD:
            if index != search.node:
                search.value = -WON
                try_discards(sight, net, scratch, search, nodes[index], index)
            value_of(sight, net, scratch, nodes[index])
            _remember(lessons, examples, scratch.slots, search.value)

        look(game, sight)
        team = _team_of(sight, play.seat)
        play.lead = _lead(sight, team)
        play.value -= scratch.left[0] - team_stock(sight, team)
    _remember_returns(sight, lessons, examples, plays[:made])
