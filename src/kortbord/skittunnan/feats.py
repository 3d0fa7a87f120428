"""Rare things to do in a game of Skittunnan."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kortbord.core import Event

DIRECT_HITS_IN_A_ROW = 3
CARDS_BEHIND = 10


def in_turns(turns: Sequence[Sequence[Event]]) -> Iterator[str]:
    hits = [turn[0] if turn and turn[0].kind == "direct_hit" else None for turn in turns]
    if any(hit and hit.details["ring_emptied"] for hit in hits):
        yield "last_ring_card"
    if any(hit and len(list(row)) >= DIRECT_HITS_IN_A_ROW for hit, row in groupby(hits, bool)):
        yield "three_direct_hits"
