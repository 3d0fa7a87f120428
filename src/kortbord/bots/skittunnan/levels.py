"""The levels below expert. Each is a rule of thumb that scores the suit to leave on top."""

import random
from collections.abc import Callable, Sequence

from kortbord.bots.skittunnan.knowledge import Knowledge, read, suit_index
from kortbord.core import Json

Rule = Callable[[Knowledge, int], float]


def longest_suit(knowledge: Knowledge, suit: int) -> float:
    """Keeps a card of every suit to follow with."""
    return knowledge.hand[suit]


def hardest_suit(knowledge: Knowledge, suit: int) -> float:
    """Counts cards, and leaves the suit that the next seat will have most trouble finding."""
    if knowledge.ring:
        return knowledge.hand[suit] / 4 - knowledge.unseen[suit]
    return 20 * knowledge.chance_to_lack(knowledge.next_seat, suit) + knowledge.hand[suit]


# A level follows its first rule with the given chance, and otherwise the next; with none left it guesses.
RULES: dict[str, tuple[tuple[Rule, float], ...]] = {
    "easy": ((longest_suit, 0.5),),
    "casual": ((hardest_suit, 0.35), (longest_suit, 1.0)),
    "normal": ((hardest_suit, 0.8), (longest_suit, 1.0)),
}


def choose(level: str, view: Json, legal: Sequence[str], rng: random.Random) -> str:
    cards = [move for move in legal if move in view["hand"]]
    if level == "random" or not cards:
        return rng.choice(legal)
    rng.shuffle(cards)
    for rule, attention in RULES[level]:
        if rng.random() < attention:
            knowledge = read(view)
            return max(cards, key=lambda card: rule(knowledge, suit_index(card)))
    return cards[0]
