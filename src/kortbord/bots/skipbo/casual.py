"""`casual` sees a short way to its stock card, but watches nobody else and spends wilds freely."""

from kortbord.bots.skipbo import easy
from kortbord.bots.skipbo.runs import run_to_stock
from kortbord.bots.skipbo.table import Table
from kortbord.skipbo.moves import Move

FORESIGHT = 3
"""The longest run that it sees."""


def choose(table: Table) -> Move:
    return run_to_stock(table, FORESIGHT) or easy.choose(table)
