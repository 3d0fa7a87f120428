"""What is true of a play, the weightiest claim first. `sentences` has the words for each code."""

from collections.abc import Iterator, Sequence

from kortbord.bots.skipbo.outcome import Outcome, Step
from kortbord.bots.skipbo.sentences import Reason
from kortbord.bots.skipbo.table import Table, after
from kortbord.core import Json
from kortbord.skipbo.cards import PILES, WILD

THREATENING_GAP = 2
"""Keeping a pile further than this from a stock card is seldom the point of a play."""


def reasons_for(view: Json, plan: Sequence[str]) -> Iterator[Reason]:
    """Why the first move of the expert's plan is good."""
    first = Outcome(view, plan[:1])
    if not first.steps:
        yield Reason("must_pass")
    elif first.discard:
        yield from _for_discard(view, first.discard, first)
    else:
        whole = Outcome(view, plan)
        if whole.builds_stock:
            yield _for_the_stock(first, whole)
        if not first.builds_stock:
            yield from _for_build(view, first, whole)


def _for_the_stock(first: Outcome, whole: Outcome) -> Reason:
    stock = whole.steps[-1]
    whose = "partners_stock" if stock.move.from_partner else "stock"
    if first.builds_stock:
        return Reason("wins" if first.wins else whose)
    if stock.card == WILD:
        return Reason("wild_waits", stock.number)
    return Reason(f"frees_{whose}" if first.gap(stock.card) == 0 else f"towards_{whose}")


def _for_build(view: Json, first: Outcome, whole: Outcome) -> Iterator[Reason]:
    now, step = Outcome(view), first.steps[0]
    if whole.draws_new_hand:
        yield Reason("new_hand")
    for seat, card in now.stock_cards(seats_on=1).items():
        if now.gap(card) == 0 and whole.gap(card) > 0:
            yield Reason("blocks" if first.gap(card) > 0 else "builds_past", card, seat)
    own = now.stock_cards().get(view["seat"])
    if own and first.gap(own) < now.gap(own) and whole.gap(own) < now.gap(own):
        yield Reason("nearer_stock", own)
    if step.move.source == "hand":
        yield Reason("makes_room")
    elif step.under is None:
        yield Reason("empties_pile")
    else:
        yield Reason("shrinks_pile") if step.under in (WILD, step.card) else Reason("uncovers", step.under)


def _for_discard(view: Json, step: Step, left: Outcome) -> Iterator[Reason]:
    table = Table(view)
    at_hand = {source.card for source in (*table.hand_cards(), *table.discard_tops(), *table.stocks)}
    for seat, card in left.stock_cards(seats_on=1).items():
        opener = after(card, -1)
        if left.gap(card) == 1 and opener in at_hand:
            yield Reason("holds_back", opener, seat)
    if step.under is None:
        yield Reason("covers_nothing")
    elif step.under != WILD:
        if step.under == step.card:
            yield Reason("stacks")
        if WILD < step.card < step.under:
            yield Reason("in_order", step.under)
        if step.under in left.hand or [step.under] in (pile[-1:] for pile in left.piles):
            yield Reason("covers_spare", step.under)
    if WILD in left.hand:
        yield Reason("saves_wild")
    if step.under is not None:
        yield Reason("least_harm" if all(left.piles[:PILES]) else "keeps_empty_pile")


def reasons_to_prefer(view: Json, better: Outcome, played: Outcome) -> Iterator[Reason]:
    """What the better play does that the other did not."""
    if better.builds_stock and not played.builds_stock:
        yield Reason("wins" if better.wins else "stock")
    rivals = better.stock_cards(seats_on=1).items()
    for seat, card in rivals:
        if played.gap(card) == 0 < better.gap(card):
            yield Reason("blocks", card, seat)
    if better.wilds_spent < played.wilds_spent:
        yield Reason("saves_wild")
    if better.draws_new_hand and not played.draws_new_hand:
        yield Reason("new_hand")
    for seat, card in rivals:
        if played.gap(card) < better.gap(card) and played.gap(card) <= THREATENING_GAP:
            yield Reason("keeps_away", card, seat)
    yield from _for_tidiness(better, played)
    own = better.stock_cards().get(view["seat"])
    if own and not better.builds_stock and not played.builds_stock and better.gap(own) < played.gap(own):
        yield Reason("nearer_stock", own)
    for card in better.hand:
        if card != WILD and card not in played.hand:
            yield Reason("keeps_card", card)
    yield Reason("better_placed")


def _for_tidiness(better: Outcome, played: Outcome) -> Iterator[Reason]:
    if _buried(played) and not _buried(better):
        yield Reason("keeps_open", _buried(played))
    if better.built_from("discard") > played.built_from("discard"):
        yield Reason("clears_piles")
    if len(better.hand) < len(played.hand):
        yield Reason("makes_room")
    if _stacks(better) and not _stacks(played):
        yield Reason("stacks")


def _buried(play: Outcome) -> int | None:
    """The number that the play's discard puts a higher card on."""
    step = play.discard
    return step.under if step and step.under and step.card > step.under else None


def _stacks(play: Outcome) -> bool:
    step = play.discard
    return step is not None and WILD != step.card == step.under
