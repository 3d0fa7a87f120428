"""What is true of a play, the weightiest claim first. `sentences` has the words for each code."""

from collections.abc import Iterator, Sequence

from kortbord.bots.skipbo.outcome import Outcome, Step
from kortbord.bots.skipbo.sentences import Reason
from kortbord.bots.skipbo.table import after
from kortbord.skipbo import View
from kortbord.skipbo.cards import PILES, WILD
from kortbord.skipbo.setup import MOST_GATHERINGS

THREATENING_GAP = 2
"""Keeping a pile further than this from a stock card is seldom the point of a play."""


def reasons_for(view: View, plan: Sequence[str]) -> Iterator[Reason]:
    """Why the plan's first move is good. There may be none, but only if it leaves a stock card that fits."""
    now, first, whole = Outcome(view), Outcome(view, plan[:1]), Outcome(view, plan)
    if first.stock:
        yield Reason("wins" if first.wins else _whose(first.stock))
    elif now.stock_builds():
        yield from _for_waiting(view, now, whole)
    elif not first.steps:
        yield Reason(_for_pass(view, now))
    elif whole.discard and (run := now.run_to_stock()):
        saves_wild = run.wilds and not whole.run.wilds and whole.discard.card != WILD
        yield Reason("stock_costs_wild" if saves_wild else "stock_can_wait")
    elif first.discard:
        yield from _for_discard(first.discard, now, first)
    else:
        yield from _for_build(view, now, first, whole)


def _whose(stock: Step) -> str:
    return "partners_stock" if stock.move.from_partner else "stock"


def _for_pass(view: View, now: Outcome) -> str:
    if view.passes == view.players - 1:
        return "gathers" if view.stuck == "gather" and view.gatherings < MOST_GATHERINGS else "ends_game"
    return "waits" if any(now.run.builds()) else "must_pass"


def _for_waiting(view: View, now: Outcome, whole: Outcome) -> Iterator[Reason]:
    """Why a stock card that fits is left where it is."""
    if whole.stock:
        if whole.stock.number not in now.run.needs:
            yield Reason(
                "wild_waits" if whole.stock.card == WILD else "other_stock_first", whole.stock.number
            )
        return
    instead = [Outcome(view, [move]) for move in now.stock_builds()]
    for seat, card in now.stock_cards(seats_on=1).items():
        gap = max(built.gap(card) for built in instead)
        if whole.discard and gap < min(whole.gap(card), now.gap(card), THREATENING_GAP + 1):
            yield Reason("stock_nears" if gap else "stock_opens", card, seat)
    if all(built.steps[0].card == WILD for built in instead):
        yield Reason("stock_after_draw" if whole.draws_new_hand else "keeps_stock_wild")


def _for_build(view: View, now: Outcome, first: Outcome, whole: Outcome) -> Iterator[Reason]:
    step = first.steps[0]
    if whole.stock:
        yield Reason(f"{'towards' if first.gap(whole.stock.card) else 'frees'}_{_whose(whole.stock)}")
    if whole.draws_new_hand:
        yield Reason("new_hand")
    for seat, card in now.stock_cards(seats_on=1).items():
        if now.gap(card) == 0 and whole.keeps_out(card):
            yield Reason("blocks" if first.gap(card) > 0 else "builds_past", card, seat)
    own = now.stock_cards().get(view.turn)
    if own and first.gap(own) < now.gap(own) and whole.gap(own) < now.gap(own):
        yield Reason("nearer_stock", own)
    if step.move.source == "hand":
        yield Reason("makes_room" if first.can_draw else "one_less")
    elif step.under is None:
        yield Reason("empties_pile")
    else:
        yield Reason("shrinks_pile") if step.under in (WILD, step.card) else Reason("uncovers", step.under)


def _for_discard(step: Step, now: Outcome, left: Outcome) -> Iterator[Reason]:
    if step.card == WILD:
        yield Reason("parks_wild")
        return
    for seat, card in left.stock_cards(seats_on=1).items():
        opener = after(card, -1)
        if left.gap(card) == 1 and opener in now.within_reach and left.keeps_out(card):
            yield Reason("holds_back", opener, seat)
    if step.under is None:
        yield Reason("covers_nothing")
    elif step.under != WILD:
        if step.under == step.card:
            yield Reason("stacks")
        if step.card < step.under:
            yield Reason("in_order", step.under)
        if step.under in left.within_reach:
            yield Reason("covers_spare", step.under)
    if WILD in left.hand:
        yield Reason("saves_wild")
    if step.under is not None:
        yield Reason("least_harm" if all(left.piles[:PILES]) else "keeps_empty_pile")


def reasons_to_prefer(view: View, better: Outcome, played: Outcome) -> Iterator[Reason]:
    """What the better play does that the other did not."""
    if better.stock and not played.stock:
        yield Reason("wins" if better.wins else "stock")
    # A play that does not end the turn promises nothing about the next seat's: it only takes a risk.
    rivals = better.stock_cards(seats_on=1).items() if better.discard else ()
    for seat, card in rivals:
        if played.gap(card) == 0 and better.keeps_out(card):
            yield Reason("blocks" if played.discard else "no_risk", card, seat)
    if played.stock and played.stock.card == WILD and not better.stock:
        yield Reason("keeps_stock_wild")
    if better.run.wilds < played.run.wilds:
        yield Reason("saves_wild")
    if better.draws_new_hand and not played.draws_new_hand:
        yield Reason("new_hand")
    for seat, card in rivals:
        if played.gap(card) < min(better.gap(card), THREATENING_GAP + 1) and better.keeps_out(card):
            yield Reason("keeps_away" if played.discard else "no_risk", card, seat)
    yield from _for_tidiness(better, played)
    own = better.stock_cards().get(view.turn)
    if own and not better.stock and not played.stock and better.gap(own) < played.gap(own):
        yield Reason("nearer_stock", own)
    for card in better.hand:
        if card == WILD and card not in played.hand:
            yield Reason("keeps_wild_in_hand")
        elif card not in played.hand:
            yield Reason(
                "keeps_card" if played.discard and played.discard.card == card else "holds_card", card
            )
    yield Reason("better_placed")


def price_of(better: Outcome, played: Outcome) -> str | None:
    """What the better play gives up that anyone would miss. A lesson that hid it would mislead."""
    if played.stock and not better.stock:
        return "stock"
    return "new_hand" if played.draws_new_hand and not (better.draws_new_hand or better.stock) else None


def _for_tidiness(better: Outcome, played: Outcome) -> Iterator[Reason]:
    good, bad = better.discard, played.discard
    if (
        good
        and bad
        and _buries(bad)
        and not _buries(good)
        and good.move.target_index != bad.move.target_index
    ):
        yield Reason("keeps_wild_open") if bad.under == WILD else Reason("keeps_open", bad.under)
    if better.run.dug > played.run.dug:
        yield Reason("clears_piles")
    if len(better.hand) < len(played.hand) and better.can_draw and not better.wins:
        yield Reason("makes_room")
    if good and bad:
        if WILD != good.card == good.under and bad.card != bad.under:
            yield Reason("stacks")
        if good.under and WILD != good.card == good.under - 1 and bad.under != bad.card + 1:
            yield Reason("in_order", good.under)
        if good.under is None and bad.under not in (None, bad.card):
            yield Reason("covers_nothing")
        if better.piles[:PILES].count(()) > played.piles[:PILES].count(()):
            yield Reason("keeps_empty_pile")


def _buries(discard: Step) -> bool:
    """Whether it puts a number on a lower one, or on a wild."""
    return discard.under is not None and discard.card > discard.under
