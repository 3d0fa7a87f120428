"""`normal` follows the five pieces of advice that the rules page gives."""

from kortbord.bots.skipbo.runs import find_run, run_to_stock
from kortbord.bots.skipbo.table import Rival, Table, after, steps_between
from kortbord.skipbo.cards import HIGHEST, WILD
from kortbord.skipbo.moves import HAND_DISCARDS, PASS, Move

SAFE_GAP = 3
"""A pile is safe while the next seat lacks this many cards between it and a stock card."""


def choose(table: Table) -> Move:
    rival = table.rival()
    return (
        run_to_stock(table)
        or _build_whole_hand(table)
        or _block(table, rival)
        or _build_safely(table, rival)
        or _discard(table)
    )


def _lacking(rival: Rival, need: int) -> int:
    """The fewest cards that the rival must find in its hand to build a stock card on this pile."""
    return min(
        sum(after(need, step) not in rival.discard_tops for step in range(steps_between(need, top)))
        for top in rival.stock_tops
    )


def _build_whole_hand(table: Table) -> Move | None:
    """Five new cards are worth one wild."""
    if not table.can_draw or table.hand.count(WILD) > 1:
        return None
    needs = table.needs[:]
    for card in filter(None, table.hand):
        if card not in needs:
            return None
        needs[needs.index(card)] = after(card)
    return next((move for _, _, move in table.builds(table.hand_cards())), None)


def _block(table: Table, rival: Rival) -> Move | None:
    """Builds a pile past the rival's stock card when that card is about to play."""
    for pile, need in enumerate(table.needs):
        if WILD not in rival.stock_tops and _lacking(rival, need) <= 1:
            length = min(steps_between(need, top) for top in rival.stock_tops) + 1
            run = find_run(table, pile, length)
            if run and run.wilds <= (_lacking(rival, need) == 0):
                return run.first
    return None


def _build_safely(table: Table, rival: Rival) -> Move | None:
    """Builds what does not help the rival, and saves the wilds. Held cards must not block the game."""
    for card, _, move in table.builds(table.hand_cards() + table.discard_tops()):
        if not table.hand:
            return move
        if card != WILD and (WILD in rival.stock_tops or _lacking(rival, after(card)) >= SAFE_GAP):
            return move
    return None


def _discard(table: Table) -> Move:
    if not table.hand:
        return PASS
    _, card, pile = min(
        (_worth_keeping(table, card) + _harm_of_burying(card, cards), card, pile)
        for card in set(table.hand)
        for pile, cards in enumerate(table.own_discards)
    )
    return HAND_DISCARDS[card][pile]


def _worth_keeping(table: Table, card: int) -> float:
    if card == WILD:
        return 10
    return (HIGHEST - card) / 20 - (table.hand.count(card) > 1)


def _harm_of_burying(card: int, pile: list[int]) -> float:
    """Equal numbers cost nothing, and a falling run little, since it is built in one go."""
    if not pile:
        return 1
    drop = pile[-1] - card
    if drop in (0, 1):
        return drop
    return 2 + drop / 5 if drop > 0 else 4
