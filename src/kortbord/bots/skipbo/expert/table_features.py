"""Describes to the net what is not the mover's: the score, the unseen cards, the build piles, the rivals."""

from bisect import bisect

from kortbord.bots.skipbo.expert import inputs
from kortbord.bots.skipbo.expert.inputs import BUILD_SLOTS, RIVAL_SLOTS, TABLE_SLOTS, THREAT_SLOTS, row
from kortbord.bots.skipbo.expert.piles import (
    BREAKS,
    COUNT,
    EMPTY_PILE,
    NUMBERS,
    STRAIGHT,
    TOP_WILDS,
    UNDER,
    lacking,
    nearest,
    paths_to,
    second_numbers,
    stacked,
    with_a_wild,
    within_reach,
)
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.sight import CARDS, FACES, NO_CARD, Sight, team_stock
from kortbord.skipbo.cards import HIGHEST, PILES, WILD

_STOCK_SIZES = bytes(bisect((2, 3, 4, 5, 7, 10, 15, 22), size) for size in range(CARDS + 1))
_NOT_KNOWN = 5
_SUPPLIES = bytes(bisect((1, 3, 6, 10, 15, 22, 32, 48), size) for size in range(3 * CARDS))


def share_of(scratch: Scratch, numbers: int) -> int:
    """The chance that an unseen card is one of these numbers, in 14ths."""
    return (scratch.shares[numbers & 63] + scratch.shares[64 + (numbers >> 6)]) * 14 >> 12


def how_common(scratch: Scratch, numbers: int) -> int:
    """0 when none of these numbers is left unseen, and about 4 when they are as common as in the deck."""
    share = scratch.shares[numbers & 63] + scratch.shares[64 + (numbers >> 6)]
    return (share // COUNT[numbers] + 40) // 80 if numbers else 0


def _count_cards(sight: Sight, scratch: Scratch) -> None:
    total = 0
    for card in range(FACES):
        total += sight.unseen[card]
    total = max(total, 1)
    scratch.unseen_wilds = sight.unseen[WILD] * 30 // total
    for bit in range(HIGHEST):
        share = sight.unseen[bit + 1] * 4096 // total
        half, single = bit // 6 * 64, 1 << bit % 6
        for mask in range(half, half + single):
            scratch.shares[mask + single] = scratch.shares[mask] + share


def _pack_piles(sight: Sight, scratch: Scratch) -> None:
    start = 0
    for at in range(sight.teams * sight.members * PILES):
        pile = scratch.layers[start] = EMPTY_PILE
        for place in range(start + 1, sight.ends[at]):
            pile = scratch.layers[place] = stacked(pile, sight.discards[place])
        scratch.piles[at], start = pile, sight.ends[at]


def _recall(sight: Sight, scratch: Scratch) -> None:
    """A lone rival stopped where this turn began, so its hand is unlikely to hold what it lacked there."""
    scratch.lacked, scratch.missed = _NOT_KNOWN, 0
    if sight.teams * sight.members == 2:
        card, began = sight.stock_top[1], sight.began
        paths = paths_to(card, began[0] | began[1] << 4 | began[2] << 8 | began[3] << 12)
        lack, _, _, scratch.missed = nearest(paths, lacking(paths, card, 0, scratch.piles, PILES, 2 * PILES))
        scratch.lacked = min(lack, _NOT_KNOWN - 1)


def describe_table(sight: Sight, scratch: Scratch) -> None:
    """Whatever no move of this turn can change."""
    _count_cards(sight, scratch)
    _pack_piles(sight, scratch)
    _recall(sight, scratch)
    scratch.described = -1
    scratch.kind = 2 if sight.members > 1 else 1 if sight.teams > 2 else 0
    smallest, breaks, empty = CARDS, 0, 0
    for team in range(sight.teams):
        scratch.left[team] = team_stock(sight, team)
        if team:
            smallest = min(smallest, scratch.left[team])
    for at in range(PILES * sight.members, PILES * (sight.members + 1)):
        breaks += scratch.piles[at] >> BREAKS & 15
        empty += scratch.piles[at] == EMPTY_PILE
    slots, own = scratch.slots, int(_STOCK_SIZES[scratch.left[0]])
    slots[TABLE_SLOTS] = row(inputs.TABLE_SIZE, sight.teams, sight.members - 1, 0)
    slots[TABLE_SLOTS + 1] = row(inputs.SCORE, own, int(_STOCK_SIZES[smallest]), 0)
    slots[TABLE_SLOTS + 2] = row(inputs.RIVAL_HAND, sight.held[sight.members], scratch.unseen_wilds, 0)
    slots[TABLE_SLOTS + 3] = row(inputs.RIVAL_MESS, breaks, empty, 0)
    lead = max(smallest - scratch.left[0] + 8, 0)
    slots[TABLE_SLOTS + 4] = row(inputs.LEAD, lead, int(_STOCK_SIZES[smallest]), 0)


def lack_of(sight: Sight, scratch: Scratch, team: int, card: int, hand: int) -> int:
    """How many numbers a team lacks to free the card, with its discard piles and the numbers in `hand`."""
    paths, first = paths_to(card, scratch.heights), team * sight.members * PILES
    lacks = lacking(paths, card, hand, scratch.piles, first, first + sight.members * PILES)
    return nearest(paths, lacks)[0]


def nearer_member(sight: Sight, scratch: Scratch, team: int, hand: int) -> int:
    """Whose stock card a team is nearest to freeing, as a place in the `Sight`."""
    first = team * sight.members
    if sight.members == 1 or not sight.stock[first + 1]:
        return first
    lack = lack_of(sight, scratch, team, sight.stock_top[first], hand) if sight.stock[first] else HIGHEST
    return first + (lack_of(sight, scratch, team, sight.stock_top[first + 1], hand) < lack)


def _standing(own: int, theirs: int) -> int:
    """0 to 2 for a team with one to three cards left, else 3 to 6 from well ahead to well behind."""
    return theirs - 1 if theirs <= 3 else 3 + (theirs > own - 4) + (theirs > own) + (theirs > own + 4)


def describe_builds(sight: Sight, scratch: Scratch) -> None:
    """The build piles at `scratch.heights` as seen from `scratch.goal`, and what they offer the others."""
    slots, heights = scratch.slots, scratch.heights
    scratch.rival_card = sight.stock_top[nearer_member(sight, scratch, 1, 0)]
    origin, frame = (scratch.goal, 0) if WILD < scratch.goal < NO_CARD else (scratch.rival_card, HIGHEST)
    needed = 0
    for index in range(PILES):
        height = heights >> 4 * index & 15
        above = heights >> 4 * index + 4 & 15 if index + 1 < PILES else (heights & 15) + HIGHEST
        place = frame + (origin - height - 1) % HIGHEST
        slots[BUILD_SLOTS + index] = row(inputs.BUILD_PILE, place, above - height, 0)
        needed |= 1 << height
    scratch.needed = needed
    at, supply = BUILD_SLOTS + PILES, int(_SUPPLIES[scratch.supply])
    slots[at] = row(inputs.SUPPLY, supply, heights >> 13, 0)
    slots[at + 1] = row(inputs.NEXT_COMPLETED, heights >> 12, heights >> 9 & 7, supply >> 1)
    slots[at + 2] = row(inputs.GOAL_NUMBER, scratch.goal, supply, 0)

    gap = HIGHEST - 1 - (heights >> 12)
    for number in range(1, HIGHEST + 1):
        gap = scratch.gap[number] = 0 if needed >> number - 1 & 1 else gap + 1
        scratch.place[number] = frame + (origin - number) % HIGHEST
    scratch.place[NO_CARD] = 2 * HIGHEST

    _describe_rival(sight, scratch)
    for team in range(1, sight.teams):
        lack = scratch.rival_lack
        if team > 1:
            lack = lack_of(sight, scratch, team, sight.stock_top[nearer_member(sight, scratch, team, 0)], 0)
        standing = _standing(scratch.left[0], scratch.left[team])
        at = THREAT_SLOTS + 2 * (team - 1)
        slots[at] = row(inputs.THREAT, team - 1, lack, standing)
        slots[at + 1] = row(inputs.THREAT_HAND, team - 1, sight.held[team * sight.members], lack)


def _below(card: int, number: int) -> int:
    return HIGHEST if number == NO_CARD else (card - number) % HIGHEST


def _describe_rival(sight: Sight, scratch: Scratch) -> None:
    slots, card, first = scratch.slots, scratch.rival_card, sight.members * PILES
    paths = paths_to(card, scratch.heights)
    lacks = lacking(paths, card, 0, scratch.piles, first, 2 * first)
    lack, next_lack, gap, missing = nearest(paths, lacks)
    scratch.rival_lack = lack

    at_hand = wilds = buildable = 0
    for at in range(first, 2 * first):
        at_hand |= scratch.piles[at] >> STRAIGHT
        wilds += scratch.piles[at] >> TOP_WILDS & 3
    reach, goal_bit = within_reach(scratch.needed, at_hand), 1 << scratch.goal >> 1
    near, buried = second_numbers(scratch.piles, first, 2 * first, reach)
    for index in range(PILES):
        pile, path = scratch.piles[first + index], paths >> 16 * index & NUMBERS
        top, straight = pile & 15, int(COUNT[pile >> STRAIGHT])
        buildable += reach >> top - 1 & 1
        lacked, passes = int(COUNT[lacks >> 16 * index & NUMBERS]), 1 if path & goal_bit else 0
        slots[RIVAL_SLOTS + index] = row(inputs.RIVAL_PATH, int(COUNT[path]), lacked, passes)
        slots[RIVAL_SLOTS + PILES + index] = row(
            inputs.RIVAL_TOP, scratch.place[top], scratch.gap[top], straight - (straight > 0)
        )
        upper, lower = _below(card, top), _below(card, pile >> UNDER & 15)
        slots[RIVAL_SLOTS + 2 * PILES + index] = row(inputs.RIVAL_PILE, upper, lower, scratch.gap[top])

    at, held, supply = RIVAL_SLOTS + 3 * PILES, sight.held[sight.members], int(_SUPPLIES[scratch.supply])
    slots[at] = row(inputs.RIVAL_GAP, lack, gap, 0)
    slots[at + 1] = row(inputs.RIVAL_LUCK, lack, held, scratch.unseen_wilds)
    slots[at + 2] = row(inputs.RIVAL_ODDS, lack, how_common(scratch, missing), supply)
    slots[at + 3] = row(inputs.RIVAL_CHOICE, lack, next_lack, wilds)
    slots[at + 4] = row(inputs.RIVAL_REACH, share_of(scratch, reach), lack, 0)
    slots[at + 5] = row(inputs.RIVAL_FLOW, share_of(scratch, with_a_wild(reach, at_hand)), held, 0)
    slots[at + 6] = row(inputs.RIVAL_BUILDS, buildable, lack, 0)
    slots[at + 7] = row(inputs.RIVAL_DIG, lack, int(COUNT[missing & near]), int(COUNT[missing & buried]))
    slots[at + 8] = row(inputs.RIVAL_THEN, lack, scratch.lacked, held)
    still = int(COUNT[missing & scratch.missed])
    slots[at + 9] = row(inputs.RIVAL_STILL, still, lack - still, scratch.lacked)
