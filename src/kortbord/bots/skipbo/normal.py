"""`normal` follows the five pieces of advice that the rules page gives."""

from kortbord.bots.skipbo.discarding import tidy_discard
from kortbord.bots.skipbo.runs import Run, best_runs, run_to_stock
from kortbord.bots.skipbo.table import Rival, Table, after, steps_between
from kortbord.skipbo.moves import Move

# What counts in a run that frees no stock card. The unit is one more card drawn.
# Higher costs play better, but leave too small a step up to `expert`.
WORTH_OF_A_NEW_HAND = 3
COST_OF_A_WILD = 3
COST_OF_HELPING = 3
"""When a rival's stock card fits a pile. Each card that it lacks on the way there halves it."""


def choose(table: Table) -> Move:
    return run_to_stock(table) or worthwhile_run(table) or _keep_cards_moving(table) or tidy_discard(table)


def worthwhile_run(
    table: Table, cost_of_a_wild: float = COST_OF_A_WILD, cost_of_helping: float = COST_OF_HELPING
) -> Move | None:
    """Makes room in the hand or blocks the next seat, and holds back what would help that seat."""
    rival = table.rival()
    dangers = [_danger(rival, need) for need in table.needs]
    best, move = 0.0, None
    for pile, need in enumerate(table.needs):
        elsewhere = max(dangers[:pile] + dangers[pile + 1 :])
        for length, run in enumerate(best_runs(table, pile), start=1):
            safety = max(dangers) - max(elsewhere, _danger(rival, after(need, length)))
            worth = _room_made(table, run) - cost_of_a_wild * run.wilds + cost_of_helping * safety
            if worth > best:
                best, move = worth, run.first
    return move


def _room_made(table: Table, run: Run) -> int:
    new_hand = table.can_draw and not run.hand
    return len(table.hand) - len(run.hand) + WORTH_OF_A_NEW_HAND * new_hand


def _danger(rival: Rival, need: int) -> float:
    lacking = min(
        sum(after(need, step) not in rival.discard_tops for step in range(steps_between(need, top)))
        for top in rival.stock_tops
    )
    return 0.5**lacking


def _keep_cards_moving(table: Table) -> Move | None:
    """If everyone sat on their cards when there are none to draw, the game would block."""
    return None if table.hand else table.first_build(table.discard_tops())
