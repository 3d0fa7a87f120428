"""From a view to a table, and to the ways in which the unseen cards may lie."""

import zlib
from typing import NamedTuple

import numpy as np

from kortbord.bots.jit import jit
from kortbord.bots.skittunnan import knowledge
from kortbord.bots.skittunnan.expert import simulator
from kortbord.bots.skittunnan.expert.simulator import MAX_SEATS, SUITS, TABLE, Array, Table
from kortbord.core import Json
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT
from kortbord.skittunnan.setup import STEPS

RING = MAX_SEATS
"""The ring as a holder of cards, beside the seats."""
RULED_OUT = 1e-9
"""Not 0, so that swaps can find their way out of a first deal that is impossible."""


class Unseen(NamedTuple):
    """One way in which the unseen cards may lie: the card `suits[i]` is with `holders[i]`."""

    suits: Array
    holders: Array
    odds: Array
    """For each holder and suit, how likely such a card is to be there."""


def lay_out(view: Json) -> tuple[Table, Unseen]:
    """The table with only the known cards in its hands. Its dice follow from the view, so answers repeat."""
    known = knowledge.read(view)
    seats, rules = len(known.sizes), view["rules"]
    centre = [knowledge.suit_index(card) for card in view["centre"]]
    table = np.zeros(1, TABLE)[0]
    table["players"], table["turn"], table["step"] = seats, view["turn"], STEPS.index(view["step"])
    table["turns_left"] = HAND_TURNS_PER_SEAT * seats - view["hand_turns"]
    table["always_extra"] = rules["direct_hit"] == "ring"
    table["picks_up"] = rules["empty_hand"] == "picks_up"
    table["ring_hand"] = rules["ring_hand"]
    table["ring_size"], table["height"] = known.ring, len(centre)
    table["centre"][: len(centre)] = centre
    table["sizes"][:seats] = known.sizes
    table["hands"][:seats] = known.known
    table["taken"][:seats] = known.taken
    table["lacks"][:seats] = known.lacks
    table["shown"] = np.bincount(centre, minlength=SUITS) + table["taken"].sum(axis=0)
    if known.ring:
        _count_searches(table, centre)
    table["dice"] = zlib.crc32(table.tobytes())

    holders = np.repeat([*range(seats), RING], [*map(known.unknown, range(seats)), known.ring])
    return table, Unseen(np.repeat(np.arange(SUITS), known.unseen), holders, _odds(table))


def _count_searches(table: Table, centre: list[int]) -> None:
    """Each ring turn lays a hit and one more card, so the centre tells who has looked for what."""
    has_hit = table["step"] in (simulator.FREE, simulator.EXTRA)
    for turns_back, suit in enumerate(centre[-1 - has_hit :: -2]):
        if turns_back or table["step"] != simulator.START:
            table["sought"][(table["turn"] - turns_back) % table["players"], suit] += 1


def _odds(table: Table) -> Array:
    """A hand is made of misses, so a suit is as likely as the turns spent looking for something else."""
    sought = table["sought"]
    hands = np.where(table["lacks"], RULED_OUT, sought.sum(axis=1, keepdims=True) - sought + 0.02)
    return np.vstack([hands, np.ones(SUITS)])


@jit
def stir(table: Table, unseen: Unseen, swaps: int) -> None:
    """Metropolis swaps: in the long run each deal comes up in proportion to the product of its odds."""
    suits, holders, odds = unseen
    for _ in range(swaps if len(suits) else 0):
        one, other = simulator.roll(table, len(suits)), simulator.roll(table, len(suits))
        now = odds[holders[one], suits[one]] * odds[holders[other], suits[other]]
        swapped = odds[holders[one], suits[other]] * odds[holders[other], suits[one]]
        if simulator.uniform(table) * now < swapped:
            suits[one], suits[other] = suits[other], suits[one]


@jit
def deal(table: Table, unseen: Unseen) -> None:
    place = 0
    for card in range(len(unseen.suits)):
        if unseen.holders[card] == RING:
            table.ring[place] = unseen.suits[card]
            place += 1
        else:
            table.hands[unseen.holders[card], unseen.suits[card]] += 1
    simulator.shuffle_ring(table)
