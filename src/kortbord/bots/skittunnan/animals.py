"""The animals. Each has a habit, which it follows in the turns when it does not stop to think.

How often each thinks is tuned to make the steps between them even: see `benchmarks/ladder.py`.
"""

from typing import NamedTuple

from kortbord.bots.noticing import notices
from kortbord.bots.skittunnan import expert, net
from kortbord.bots.skittunnan.knowledge import PICK, Knowledge
from kortbord.bots.skittunnan.levels import Rule, hardest_suit, is_circling, longest_suit


def _same_suit(known: Knowledge, suit: int) -> float:
    """Lays more of the suit that already lies there."""
    return known.centre[-1:] == [suit]


def _shortest_suit(known: Knowledge, suit: int) -> float:
    """Hoards its long suits."""
    return -known.hand[suit]


def _kindest_suit(known: Knowledge, suit: int) -> float:
    """Leaves the suit that is easiest to find in the ring."""
    return known.unseen[suit] if known.ring_size else longest_suit(known, suit)


class Manner(NamedTuple):
    habit: Rule
    thinks: float
    """The share of choices in which it asks the net."""
    plans: float = 0
    """The share in which it looks as far ahead as the expert."""


MANNERS = {
    "hare": Manner(_same_suit, 0),
    "squirrel": Manner(_shortest_suit, 0.05),
    "puffin": Manner(longest_suit, 0),
    "seal": Manner(_kindest_suit, 0.72),
    "moose": Manner(longest_suit, 0.81),
    "bear": Manner(longest_suit, 0.95),
    "fox": Manner(hardest_suit, 0.95, 0.2),
    "lynx": Manner(longest_suit, 1, 0.4),
    "wolf": Manner(hardest_suit, 1, 0.75),
}


def choose(animal: str, known: Knowledge) -> int:
    habit, thinks, plans = MANNERS[animal]
    moment = known.centre, known.sizes, known.turns_left
    if notices(plans, moment):
        action, forced_win = expert.decide(known)
        if forced_win or not is_circling(known):
            return action
    rule = longest_suit if is_circling(known) else net.rate if notices(thinks, moment) else habit
    return max((action for action in known.actions() if action != PICK), key=lambda suit: rule(known, suit))
