"""The animals. Each has a manner, and overlooks some of its cards for a whole turn, as a child does.

How much each notices is tuned to make the steps between them even: see `benchmarks/ladder.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

from kortbord.bots.noticing import notices
from kortbord.bots.skipbo import easy, normal
from kortbord.bots.skipbo.discarding import tidy_discard
from kortbord.bots.skipbo.expert.plans import best_plan
from kortbord.bots.skipbo.runs import best_runs, run_to_stock
from kortbord.bots.skipbo.table import Source, Table, after, steps_between
from kortbord.skipbo import WILD, Move, View


def _numbers(sources: list[Source]) -> list[Source]:
    return [source for source in sources if source.card != WILD]


def _nearest_pile(table: Table) -> tuple[int, int]:
    """The fewest cards that must be built before a stock card fits, and on which pile."""
    return min(
        (steps_between(need, stock.card), pile)
        for pile, need in enumerate(table.needs)
        for stock in table.stocks
    )


def _hare(table: Table) -> Move | None:
    """Builds the first card that it sees."""
    return table.first_build(table.stocks + table.loose_cards())


def _squirrel(table: Table) -> Move | None:
    """Parts with a wild only when that one card frees its stock."""
    move = table.first_build(table.stocks + _numbers(table.loose_cards()))
    steps, pile = _nearest_pile(table)
    return move or (table.wild_on(pile) if steps == 1 else None)


def _puffin(table: Table) -> Move | None:
    """Spends every wild before any other card."""
    wild = table.wild_on(_nearest_pile(table)[1])
    return table.first_build(table.stocks) or wild or table.first_build(table.loose_cards())


def _seal(table: Table) -> Move | None:
    """Builds nothing but its own stock card on a pile that the next seat's stock card fits."""
    awaited = table.rival().stock_tops
    runs = []
    for pile, need in enumerate(table.needs):
        for length, run in enumerate(best_runs(table, pile), start=1):
            if after(need, length - 1) in awaited:
                break
            if any(length == steps_between(need, stock.card) for stock in table.stocks):
                runs.append(run)
    harmless = [source for source in _numbers(table.loose_cards()) if source.card not in awaited]
    return table.first_build(table.stocks) or (min(runs).first if runs else table.first_build(harmless))


def _moose(table: Table) -> Move | None:
    """Builds only on the pile that is nearest to its stock card."""
    pile = _nearest_pile(table)[1]
    steps = (builds[pile] for card, builds in table.loose_cards() if card == table.needs[pile])
    return run_to_stock(table) or next(steps, None)


def _bear(table: Table) -> Move | None:
    """Builds every hand card that fits, and spends wilds and discards to empty its hand."""
    runs = (run for pile in range(len(table.needs)) for run in best_runs(table, pile))
    emptying = (run.first for run in runs if table.hand and not run.hand)
    return run_to_stock(table) or next(emptying, None) or table.first_build(_numbers(table.loose_cards()))


def _fox(table: Table) -> Move | None:
    """Gives up more than the others do to keep the next seat's stock card from fitting."""
    return run_to_stock(table) or normal.worthwhile_run(table, cost_of_a_wild=3, cost_of_helping=8)


def _lynx(table: Table) -> Move | None:
    return run_to_stock(table) or normal.worthwhile_run(table, cost_of_a_wild=4, cost_of_helping=4)


class Manner(NamedTuple):
    build: Callable[[Table], Move | None]
    sees_pile: float
    """The share of turns in which it looks at any one of its discard piles."""
    sees_card: float
    """The same for each number in its hand."""
    tidy: float
    """The share of turns in which it thinks before it discards."""


MANNERS = {
    "hare": Manner(_hare, 0.3, 0.8, 0),
    "squirrel": Manner(_squirrel, 0.25, 0.6, 0),
    "puffin": Manner(_puffin, 0.45, 0.87, 0),
    "seal": Manner(_seal, 1, 1, 1),
    "moose": Manner(_moose, 0.72, 1, 0.7),
    "bear": Manner(_bear, 0.9, 1, 0.9),
    "fox": Manner(_fox, 0.8, 1, 0.65),
    "lynx": Manner(_lynx, 1, 1, 1),
}
WOLF_PLANS = 0.6
"""The share of turns that the wolf plays as the expert does. It plays the rest as the lynx."""


def choose(animal: str, view: View, compiled: bool) -> Move:
    # The next seat's cards lie still during this turn, and differ in the next.
    moment = view.seats[(view.turn + 1) % view.players]
    if animal == "wolf":
        if notices(WOLF_PLANS, moment):
            return best_plan(view, compiled=compiled).moves[0]
        animal = "lynx"
    table, (build, sees_pile, sees_card, tidy) = Table(view), MANNERS[animal]
    if not table.hand:  # With nothing else to look at, it sees every pile, and passes only if none fits.
        return build(table) or easy.choose(table)
    attended = Table(view)
    attended.hand = [card for card in table.hand if card == WILD or notices(sees_card, moment, "hand", card)]
    attended.discards = [
        pile if notices(sees_pile, moment, "pile", number) else ()
        for number, pile in enumerate(table.discards)
    ]
    return build(attended) or (tidy_discard if notices(tidy, moment) else easy.discard)(table)
