"""`casual` finds the way to its stock card and discards tidily, but watches nobody and saves nothing."""

from kortbord.bots.skipbo.discarding import tidy_discard
from kortbord.bots.skipbo.runs import run_to_stock
from kortbord.bots.skipbo.table import Table
from kortbord.skipbo.moves import Move


def choose(table: Table) -> Move:
    return run_to_stock(table) or table.first_build(table.loose_cards()) or tidy_discard(table)
