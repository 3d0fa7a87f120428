"""Describes to the net the mover's hand and discard piles, and how near they come to its stock card."""

from kortbord.bots.skipbo.expert import inputs
from kortbord.bots.skipbo.expert.inputs import CARD_SLOTS, DEEP_SLOTS, GOAL_SLOTS, HAND_SLOTS, PILE_SLOTS, row
from kortbord.bots.skipbo.expert.piles import (
    BREAKS,
    BURIED_WILDS,
    COUNT,
    DEPTH,
    DROP,
    LANES,
    NEXT_DROP,
    NUMBERS,
    RUN,
    STRAIGHT,
    THIRD,
    TOP_WILDS,
    TWICE,
    UNDER,
    lacking,
    nearest,
    paths_to,
    second_numbers,
    with_a_wild,
    within_reach,
)
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.sight import NO_CARD, Sight
from kortbord.bots.skipbo.expert.table_features import how_common, lack_of, nearer_member, share_of
from kortbord.skipbo.cards import HAND_SIZE, HIGHEST, PILES, WILD

Holding = tuple[int, int, int, int]
"""Masks of the numbers at hand and of those at hand twice; then the two bits of each number's lack."""


def choose_goal(sight: Sight, scratch: Scratch, kept: int, built: int) -> None:
    """`kept` has a bit for each hand card still held; `built` is the member whose stock card went, or -1."""
    member, goal, other = 0, sight.stock_top[0] if built < 0 else NO_CARD, NO_CARD
    if sight.members > 1:
        hand = 0
        for place in range(HAND_SIZE):
            hand |= (kept >> place & 1) << sight.hand[place] >> 1
        member = nearer_member(sight, scratch, 0, hand) if built < 0 else 1 - built
        goal, other = sight.stock_top[member], sight.stock_top[1 - member] if built < 0 else NO_CARD
    scratch.goal_member, scratch.goal, scratch.other_goal = member, goal, other
    scratch.paths = paths_to(goal, scratch.heights)


def describe_own(sight: Sight, scratch: Scratch, kept: int, stage: int) -> None:
    hand = pairs = cards = wilds = 0
    for place in range(HAND_SIZE):
        if kept >> place & 1:
            bit = 1 << sight.hand[place] >> 1
            pairs |= hand & bit
            hand |= bit
            cards += 1
            wilds += bit == 0
    slots, piles = scratch.slots, scratch.piles
    slots[HAND_SLOTS] = row(inputs.HAND, cards, wilds, stage)
    slots[HAND_SLOTS + 1] = row(inputs.HAND_SUPPLY, cards, (scratch.supply + 4) // 5, wilds)

    at_hand, spare = hand, pairs
    for at in range(PILES * sight.members):
        spare |= at_hand & piles[at] >> STRAIGHT
        at_hand |= piles[at] >> STRAIGHT
        wilds += piles[at] >> TOP_WILDS & 3
    reach, uncovered = within_reach(scratch.needed, at_hand), at_hand
    for at in range(PILES * sight.members):
        uncovered |= (reach >> (piles[at] & 15) - 1 & 1) * (piles[at] >> RUN & NUMBERS)
    reach = within_reach(reach, uncovered)
    one_wild = with_a_wild(reach, uncovered)
    two_wilds = with_a_wild(one_wild, uncovered)
    wild_reach = reach if wilds == 0 else one_wild if wilds == 1 else two_wilds

    out_of_reach = int(COUNT[hand & ~reach]) + int(COUNT[pairs])
    slots[HAND_SLOTS + 2] = row(inputs.HAND_OUT, out_of_reach, wilds, stage)
    slots[HAND_SLOTS + 3] = row(inputs.REACH, share_of(scratch, reach), wilds, stage)
    slots[HAND_SLOTS + 4] = row(inputs.WILD_REACH, share_of(scratch, wild_reach), wilds, stage)
    slots[HAND_SLOTS + 5] = row(inputs.VARIETY, int(COUNT[at_hand]), wilds, int(scratch.goal != NO_CARD))
    slots[HAND_SLOTS + 6] = row(inputs.ONE_WILD_REACH, share_of(scratch, one_wild), wilds, stage)
    for index in range(PILES):
        height = scratch.heights >> 4 * index & 15
        gap = scratch.place[height + 1]
        slots[HAND_SLOTS + 7 + index] = row(inputs.AHEAD, at_hand * TWICE >> height & 31, gap, 0)

    holding = at_hand * TWICE, spare, ~(reach ^ one_wild ^ two_wilds), ~one_wild
    _describe_hand(sight, scratch, kept, holding)
    _describe_piles(sight, scratch, holding)
    _describe_goal(sight, scratch, hand, at_hand, reach, cards, wilds, stage)


def _look_at(holding: Holding, number: int) -> tuple[int, int]:
    """The number's lack, up to 3, and what is around it."""
    at_hand, spare, low, high = holding
    bit = number - 1
    around = at_hand >> (bit - 2 if bit >= 2 else bit + 10) & 0b11011 | (spare >> bit & 1) << 2
    return low >> bit & 1 | (high >> bit & 1) << 1, around


def _lack_and_spare(holding: Holding, number: int) -> int:
    """For a buried number: its lack, and 4 more if the same number is at hand."""
    at_hand, _, low, high = holding
    bit = number - 1
    return low >> bit & 1 | (high >> bit & 1) << 1 | (at_hand >> bit & 1) << 2


def _describe_hand(sight: Sight, scratch: Scratch, kept: int, holding: Holding) -> None:
    slots, previous = scratch.slots, WILD
    for place in range(HAND_SIZE):
        at, card = CARD_SLOTS + 2 * place, sight.hand[place]
        if kept >> place & 1 and card != WILD:
            lack, around = _look_at(holding, card)
            slots[at] = row(
                inputs.HAND_PLACE, scratch.place[card], lack, (scratch.rival_card - card) % HIGHEST
            )
            slots[at + 1] = row(inputs.HAND_AROUND, around, scratch.gap[card], int(card == previous))
            previous = card
        else:
            slots[at] = slots[at + 1] = 0


def _describe_piles(sight: Sight, scratch: Scratch, holding: Holding) -> None:
    slots = scratch.slots
    for index in range(PILES * sight.members):
        at, pile = PILE_SLOTS + 5 * index, scratch.piles[index]
        top, under, drop = pile & 15, pile >> UNDER & 15, pile >> DROP & 15
        wild = 3 if pile >> TOP_WILDS & 3 else pile >> BURIED_WILDS & 3
        slots[at] = row(inputs.PILE_SHAPE, pile >> DEPTH & 15, pile >> BREAKS & 15, wild)
        deep, third = DEEP_SLOTS + 2 * index, pile >> THIRD & 15
        if index < PILES:
            slots[deep] = slots[deep + 1] = 0
        if top == NO_CARD:
            slots[at + 1] = slots[at + 2] = slots[at + 3] = slots[at + 4] = 0
            continue
        lack, around = _look_at(holding, top)
        slots[at + 1] = row(inputs.PILE_PLACE, scratch.place[top], lack, (scratch.rival_card - top) % HIGHEST)
        slots[at + 2] = row(inputs.PILE_AROUND, around, scratch.gap[top], int(drop == 1))
        slots[at + 3] = row(inputs.PILE_ORDER, drop, pile >> NEXT_DROP & 15, lack)
        if under == NO_CARD:
            slots[at + 4] = 0
        else:
            under_lack = _lack_and_spare(holding, under)
            slots[at + 4] = row(inputs.PILE_UNDER, scratch.place[under], under_lack, lack)
            if index < PILES:
                tidy = int(pile >> NEXT_DROP & 15 < 3)
                slots[deep] = row(inputs.PILE_PAIR, scratch.place[top], drop, tidy)
                if third != NO_CARD:
                    third_lack = _lack_and_spare(holding, third)
                    slots[deep + 1] = row(inputs.PILE_THIRD, scratch.place[third], third_lack, under_lack & 3)
    for index in range(PILES, PILES * sight.members):
        top, straight = scratch.piles[index] & 15, int(COUNT[scratch.piles[index] >> STRAIGHT])
        lack = _look_at(holding, top)[0]
        slots[PILE_SLOTS + 9 * PILES + index] = row(inputs.PARTNER_PILE, scratch.place[top], lack, straight)


def _describe_goal(
    sight: Sight, scratch: Scratch, hand: int, at_hand: int, reach: int, cards: int, wilds: int, stage: int
) -> None:
    slots, goal, paths, short = scratch.slots, scratch.goal, scratch.paths, HIGHEST
    if goal == NO_CARD:
        for slot in range(GOAL_SLOTS, GOAL_SLOTS + 12):
            slots[slot] = 0
    else:
        shown = lacking(paths, goal, 0, scratch.piles, 0, PILES * sight.members)
        lacks = shown & ~(hand * LANES)
        lack, next_lack, gap, missing = nearest(paths, lacks)
        short = 0 if lack < wilds else lack - wilds if lack - wilds < 3 else 3
        for index in range(PILES):
            length, lacked = COUNT[paths >> 16 * index & NUMBERS], COUNT[lacks >> 16 * index & NUMBERS]
            slots[GOAL_SLOTS + index] = row(inputs.PATH, int(length), int(lacked), wilds)
        below, apart = at_hand * TWICE >> (goal - 6) % HIGHEST & 31, (goal - scratch.rival_card) % HIGHEST
        slots[GOAL_SLOTS + 4] = row(inputs.GAP, lack, wilds, gap)
        slots[GOAL_SLOTS + 5] = row(inputs.CHOICE, lack, next_lack, wilds)
        slots[GOAL_SLOTS + 6] = row(inputs.ODDS, short, how_common(scratch, missing), cards)
        slots[GOAL_SLOTS + 7] = row(inputs.LUCK, short, scratch.unseen_wilds, cards)
        slots[GOAL_SLOTS + 8] = row(inputs.BELOW_GOAL, below, gap, 0) if goal != WILD else 0
        slots[GOAL_SLOTS + 9] = row(inputs.DUEL, apart, short, scratch.rival_lack) if goal != WILD else 0
        near, buried = second_numbers(scratch.piles, 0, PILES * sight.members, reach)
        slots[GOAL_SLOTS + 10] = row(
            inputs.DIG, short, int(COUNT[missing & near]), int(COUNT[missing & buried])
        )
        slots[inputs.SHOWN_SLOT] = row(inputs.SHOWN, nearest(paths, shown)[0], cards, 0)
    own, theirs = scratch.left[0], scratch.left[1]
    stocks = (own - 1 if own < 4 else 3) * 4 + (theirs - 1 if theirs < 4 else 3)
    slots[GOAL_SLOTS + 12] = row(inputs.FINISH, stocks, short, scratch.rival_lack)
    if sight.members > 1:
        other = 6
        if scratch.other_goal != NO_CARD:
            other = min(max(lack_of(sight, scratch, 0, scratch.other_goal, hand) - wilds, 0), 5)
        nearer, further = sight.stock[scratch.goal_member], sight.stock[1 - scratch.goal_member]
        slots[GOAL_SLOTS + 13] = row(inputs.OTHER_STOCK, other, short, stage)
        slots[GOAL_SLOTS + 14] = row(inputs.BOTH_STOCKS, (nearer + 2) // 3, (further + 2) // 3, short)
