"""The animals. Each has a habit, which it follows in the turns when it does not stop to think.

How often each thinks is tuned to make the steps between them even: see `benchmarks/ladder.py`.
"""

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


MANNERS: dict[str, tuple[Rule, float]] = {
    "hare": (_same_suit, 0),
    "squirrel": (_shortest_suit, 0.3),
    "puffin": (longest_suit, 0.15),
    "seal": (longest_suit, 0.6),
    "moose": (longest_suit, 0.55),
    "bear": (longest_suit, 0.7),
    "fox": (hardest_suit, 0.7),
    "lynx": (longest_suit, 0.95),
    "wolf": (hardest_suit, 1),
}
WOLF_PLANS = 0.4
"""The share of turns in which the wolf looks as far ahead as the expert."""


def choose(animal: str, known: Knowledge) -> int:
    suits = [action for action in known.actions() if action != PICK]
    habit, thinks = MANNERS[animal]
    moment = known.centre, known.sizes, known.turns_left
    if animal == "seal":  # It leaves a suit that the next seat may have, when it can.
        suits = [suit for suit in suits if known.chance_to_lack(known.next_seat, suit) < 1] or suits
    if is_circling(known):
        habit = longest_suit
    elif animal == "wolf" and notices(WOLF_PLANS, moment):
        return expert.decide(known).action
    elif notices(thinks, moment):
        habit = net.rate
    return max(suits, key=lambda suit: habit(known, suit))
