"""Describes to the net what is not the mover's: the score, the unseen cards, the build piles, the rivals."""

import numpy as np

from kortbord.bots.skipbo.expert import inputs
from kortbord.bots.skipbo.expert.compiled import Record, helper
from kortbord.bots.skipbo.expert.inputs import row
from kortbord.bots.skipbo.expert.piles import (
    BIT,
    COUNT,
    EMPTY_PILE,
    FAR,
    approach,
    depth_and_disorder,
    run_of,
    stacked,
    upper_cards,
    within_reach,
)
from kortbord.bots.skipbo.expert.scratch import BUILD_SLOTS, TABLE_SLOTS, THREAT_SLOTS
from kortbord.bots.skipbo.expert.sight import CARDS, FACES, NO_CARD, seat_of, team_size, team_stock
from kortbord.skipbo.cards import HIGHEST, PILES, WILD

_STOCK_SIZES = np.digitize(np.arange(CARDS + 1), [2, 3, 4, 5, 7, 10, 15, 22])
_SUPPLIES = np.digitize(np.arange(2 * CARDS), [1, 3, 6, 10, 15, 22, 32, 48])


@helper
def share_of(scratch: Record, numbers: int) -> float:
    """The chance that an unseen card is one of these numbers."""
    share: float = scratch.shares[0, numbers & 63] + scratch.shares[1, numbers >> 6]
    return share


@helper
def how_common(scratch: Record, numbers: int) -> int:
    """0 when none of these numbers is left unseen, and about 3 when they are as common as in the deck."""
    return int(share_of(scratch, numbers) * 40 / max(COUNT[numbers], 1) + 0.5)


@helper
def _count_cards(sight: Record, scratch: Record) -> None:
    total = 0
    for card in range(FACES):
        total += sight.unseen[card]
    each = 1 / max(total, 1)
    scratch.unseen_wilds = int(sight.unseen[WILD] * each * 30)
    for bit in range(HIGHEST):
        share = sight.unseen[bit + 1] * each
        scratch.common[bit] = (share > 0.055) + (share > 0.09)
        half, single = bit // 6, 1 << bit % 6
        for mask in range(single):
            scratch.shares[half, single + mask] = scratch.shares[half, mask] + share


@helper
def _pack_piles(sight: Record, scratch: Record) -> None:
    for team in range(sight.teams):
        for at in range(PILES * team_size(sight)):
            seat = seat_of(sight, team, at // PILES)
            pile = scratch.layers[at, 0] = EMPTY_PILE
            for depth in range(sight.depths[seat, at % PILES]):
                pile = stacked(pile, sight.discards[seat, at % PILES, depth])
                if team == 0:
                    scratch.layers[at, depth + 1] = pile
            scratch.piles[team, at] = pile


@helper
def describe_table(sight: Record, scratch: Record) -> None:
    """Whatever no move of this turn can change."""
    _count_cards(sight, scratch)
    _pack_piles(sight, scratch)
    smallest = CARDS
    for team in range(sight.teams):
        scratch.left[team] = team_stock(sight, team)
        if team:
            smallest = min(smallest, scratch.left[team])
    slots = scratch.slots[TABLE_SLOTS:]
    slots[0] = row(inputs.TABLE_SIZE, sight.teams, team_size(sight) - 1, 0)
    slots[1] = row(inputs.SCORE, _STOCK_SIZES[scratch.left[0]], _STOCK_SIZES[smallest], 0)
    slots[2] = row(inputs.RIVAL_HAND, sight.held[seat_of(sight, 1, 0)], scratch.unseen_wilds, 0)
    for at in range(PILES):
        top, second, _ = upper_cards(scratch.piles[1, at])
        _, disorder = depth_and_disorder(scratch.piles[1, at])
        slots[3 + at] = row(inputs.RIVAL_PILE, top, disorder, 0 <= second - top <= 1)


@helper
def _nearest_stock(sight: Record, scratch: Record, team: int) -> tuple[int, tuple[int, int, int, int]]:
    """The stock card that another team comes nearest with the cards in sight, and its `approach`."""
    nearest, best = NO_CARD, (FAR + 1, FAR, FAR, 0)
    for member in range(team_size(sight)):
        card = sight.stock_top[seat_of(sight, team, member)]
        if card != NO_CARD:
            found = approach(scratch.piles[team], PILES * team_size(sight), 0, scratch.heights, card)
            if found[0] < best[0]:
                nearest, best = card, found
    return nearest, best


@helper
def _standing(own: int, theirs: int) -> int:
    """0 to 2 for a team with one to three cards left, else 3 to 6 from well ahead to well behind."""
    return theirs - 1 if theirs <= 3 else 3 + (theirs > own - 4) + (theirs > own) + (theirs > own + 4)


@helper
def describe_builds(sight: Record, scratch: Record) -> None:
    """The build piles at `scratch.heights`, and what they offer the other teams."""
    slots, heights = scratch.slots[BUILD_SLOTS:], scratch.heights
    scratch.needed = 0
    for index in range(PILES):
        above = heights[index + 1] if index + 1 < PILES else heights[0] + HIGHEST
        slots[index] = row(inputs.BUILD_PILE, heights[index], above - heights[index], 0)
        scratch.needed |= 1 << heights[index]
    behind = HIGHEST - 1 - heights[PILES - 1]
    for bit in range(HIGHEST):
        behind = scratch.behind[bit] = 0 if scratch.needed >> bit & 1 else behind + 1
    slots[4] = row(inputs.SUPPLY, _SUPPLIES[scratch.supply], heights[PILES - 1] // 2, 0)

    for team in range(1, sight.teams):
        card, found = _nearest_stock(sight, scratch, team)
        standing = _standing(scratch.left[0], scratch.left[team])
        scratch.slots[THREAT_SLOTS + team - 1] = row(inputs.THREAT, team - 1, found[0], standing)
        if team == 1:
            _describe_rival(sight, scratch, card, found)


@helper
def _describe_rival(sight: Record, scratch: Record, card: int, found: tuple[int, int, int, int]) -> None:
    lack, next_lack, gap, missing = found
    runs = wilds = buildable = 0
    for at in range(PILES * team_size(sight)):
        runs |= run_of(scratch.piles[1, at])
    reach = within_reach(scratch.needed, runs)
    for at in range(PILES * team_size(sight)):
        top = upper_cards(scratch.piles[1, at])[0]
        wilds += top == WILD
        buildable += BIT[top] & reach != 0

    slots = scratch.slots[BUILD_SLOTS + 5 :]
    slots[0] = row(inputs.RIVAL_GAP, lack, gap, 0)
    slots[1] = row(inputs.RIVAL_LUCK, lack, sight.held[seat_of(sight, 1, 0)], scratch.unseen_wilds)
    slots[2] = row(inputs.RIVAL_ODDS, lack, how_common(scratch, missing), _SUPPLIES[scratch.supply])
    slots[3] = row(inputs.RIVAL_CHOICE, lack, next_lack, wilds)
    slots[4] = row(inputs.RIVAL_REACH, COUNT[reach], lack, 0)
    slots[5] = row(inputs.RIVAL_CARD, card, lack, 0)
    slots[6] = row(inputs.RIVAL_BUILDS, buildable, lack, 0)
    scratch.rival_card, scratch.rival_lack, scratch.rival_gap = card, lack, gap
