"""Describes to the net the mover's hand and discard piles, and how near they come to its stock card."""

from kortbord.bots.skipbo.expert import inputs
from kortbord.bots.skipbo.expert.compiled import Record, helper
from kortbord.bots.skipbo.expert.inputs import row
from kortbord.bots.skipbo.expert.piles import (
    BIT,
    COUNT,
    FAR,
    NUMBERS,
    approach,
    cards_in,
    depth_and_disorder,
    one_higher,
    run_of,
    upper_cards,
    within_reach,
    wrapped,
)
from kortbord.bots.skipbo.expert.scratch import GOAL_SLOTS, HAND_SLOTS, NUMBER_SLOTS, PILE_SLOTS
from kortbord.bots.skipbo.expert.sight import NO_CARD, seat_of, team_size
from kortbord.bots.skipbo.expert.table_features import how_common, share_of
from kortbord.skipbo.cards import HAND_SIZE, HIGHEST, PILES, WILD

Holding = tuple[int, int, int, int, int]
"""Masks of the numbers that are in hand, in hand twice, in a pile, near a pile's top, and on its top."""


@helper
def describe_own(sight: Record, scratch: Record, kept: int, stage: int, built: int) -> None:
    """`kept` has a bit for each hand card still held; `built` is the member whose stock card went, or -1."""
    once = twice = cards = wilds = 0
    for index in range(HAND_SIZE):
        if kept >> index & 1:
            bit = BIT[sight.hand[index]] & NUMBERS
            twice |= once & bit
            once |= bit
            cards += 1
            wilds += bit == 0
    slots = scratch.slots[HAND_SLOTS:]
    slots[0] = row(inputs.HAND, cards, wilds, stage)
    slots[1] = row(inputs.HAND_SUPPLY, cards, (scratch.supply + 4) // 5, wilds)

    buried = near = tops = runs = 0
    for at in range(PILES * team_size(sight)):
        pile = scratch.piles[0, at]
        top, second, _ = upper_cards(pile)
        buried |= cards_in(pile)
        near |= run_of(pile) | BIT[second]
        runs |= run_of(pile)
        tops |= BIT[top]
        wilds += top == WILD

    reach = wild_reach = within_reach(scratch.needed, once | runs)
    for _ in range(min(wilds, 2)):
        wild_reach = within_reach(wild_reach | one_higher(wild_reach), once | runs)
    slots[2] = row(inputs.HAND_OUT, COUNT[once & ~reach] + COUNT[twice], wilds, stage)
    slots[3] = row(inputs.REACH, int(share_of(scratch, reach) * 14), wilds, stage)
    slots[4] = row(inputs.WILD_REACH, int(share_of(scratch, wild_reach) * 14), wilds, stage)

    _describe_piles(sight, scratch, reach)
    card, gap = _describe_goal(sight, scratch, once, cards, wilds, stage, built)
    _describe_numbers(scratch, (once, twice, buried, near, tops), card, gap)


@helper
def _describe_piles(sight: Record, scratch: Record, reach: int) -> None:
    slots = scratch.slots[PILE_SLOTS:]
    for at in range(PILES):
        top, second, third = upper_cards(scratch.piles[0, at])
        depth, disorder = depth_and_disorder(scratch.piles[0, at])
        slots[at] = row(inputs.PILE_TOP, top, second, 0)
        slots[PILES + at] = row(inputs.PILE_UNDER, second, third, 0)
        slots[2 * PILES + at] = row(inputs.PILE_SHAPE, depth, disorder, BIT[top] & reach != 0)
    for at in range(PILES, PILES * team_size(sight)):
        top, second, _ = upper_cards(scratch.piles[0, at])
        slots[2 * PILES + at] = row(inputs.PARTNER_PILE, top, second, 0)


@helper
def _describe_goal(
    sight: Record, scratch: Record, hand: int, cards: int, wilds: int, stage: int, built: int
) -> tuple[int, int]:
    """Returns the team's nearest stock card and its gap, or `NO_CARD` when no stock card is known."""
    card, goal, best, other = NO_CARD, 0, (FAR + 1, FAR, 0, 0), FAR + 1
    for member in range(team_size(sight)):
        top = sight.stock_top[seat_of(sight, 0, member)]
        if top != NO_CARD and member != built:
            found = approach(scratch.piles[0], PILES * team_size(sight), hand, scratch.heights, top)
            other = max(found[0], best[0])
            if found[0] < best[0]:
                card, goal, best = top, member, found
    lack, next_lack, gap, missing = best
    short = max(lack - wilds, 0)

    slots = scratch.slots[GOAL_SLOTS:]
    slots[0] = row(inputs.STOCK_CARD, card, short, 0)
    stocks = min(scratch.left[0] - 1, 3) * 4 + min(scratch.left[1] - 1, 3)
    slots[1] = row(inputs.FINISH, stocks, short, scratch.rival_lack)
    if card == NO_CARD:
        slots[2] = slots[3] = slots[4] = slots[5] = 0
    else:
        slots[2] = row(inputs.GAP, lack, wilds, gap)
        slots[3] = row(inputs.CHOICE, lack, next_lack, wilds)
        slots[4] = row(inputs.ODDS, short, how_common(scratch, missing), cards)
        slots[5] = row(inputs.DUEL, (card - scratch.rival_card) % HIGHEST, short, scratch.rival_lack)
    if team_size(sight) > 1:
        other_short = 6 if other > FAR else min(max(other - wilds, 0), 5)
        slots[6] = row(inputs.OTHER_STOCK, other_short, short, stage)
        nearer, further = sight.stock[seat_of(sight, 0, goal)], sight.stock[seat_of(sight, 0, 1 - goal)]
        slots[7] = row(inputs.BOTH_STOCKS, (nearer + 2) // 3, (further + 2) // 3, short)
    return card, gap


@helper
def _where_held(holding: Holding, bit: int) -> tuple[int, int]:
    """Copies in hand (0 to 2), and how easily a discard pile gives one (0 to 3)."""
    once, twice, buried, near, tops = holding
    return (once >> bit & 1) + (twice >> bit & 1), (buried >> bit & 1) + (near >> bit & 1) + (tops >> bit & 1)


@helper
def _at_hand(holding: Holding, bit: int) -> int:
    """0 to 3 by the discard piles alone, 4 in hand, 5 in hand and on a pile's top."""
    in_hand, in_pile = _where_held(holding, bit)
    return 4 + (in_pile == 3) if in_hand else in_pile


@helper
def _describe_numbers(scratch: Record, holding: Holding, card: int, gap: int) -> None:
    slots = scratch.slots[NUMBER_SLOTS:]
    for bit in range(HIGHEST):
        in_hand, in_pile = _where_held(holding, bit)
        slots[bit] = row(inputs.NUMBER, bit, scratch.behind[bit], in_hand * 4 + in_pile)
        below = wrapped(card - 1 - bit)
        place = row(
            inputs.ON_THE_WAY, below * 2 + (below <= gap), _at_hand(holding, bit), scratch.common[bit]
        )
        slots[HIGHEST + bit] = place if WILD < card < NO_CARD else 0
    theirs = wrapped(scratch.rival_card - 1)
    before = _at_hand(holding, wrapped(theirs - 1)) // 2
    scratch.slots[GOAL_SLOTS + 8] = row(inputs.BLOCKER, _at_hand(holding, theirs), before, scratch.rival_gap)
