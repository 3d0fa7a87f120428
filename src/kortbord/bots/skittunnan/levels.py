"""The levels. Those below the expert follow rules that score the suit to leave on top."""

import random
from collections.abc import Callable

from kortbord.bots.skittunnan import expert, net
from kortbord.bots.skittunnan.knowledge import PICK, Knowledge
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT

Rule = Callable[[Knowledge, int], float]


def longest_suit(known: Knowledge, suit: int) -> float:
    """Keeps a card of every suit to follow with."""
    return known.hand[suit]


def hardest_suit(known: Knowledge, suit: int) -> float:
    """Counts cards, and leaves the suit that the next seat will have most trouble finding."""
    if known.ring_size:
        return known.hand[suit] / 4 - known.unseen[suit]
    return 20 * known.chance_to_lack(known.next_seat, suit) + known.hand[suit]


# A level follows its first rule with the given chance, and otherwise the next; with none left it guesses.
RULES: dict[str, tuple[tuple[Rule, float], ...]] = {
    "easy": ((longest_suit, 1.0),),
    "casual": ((hardest_suit, 0.55), (longest_suit, 1.0)),
    "normal": ((net.rate, 0.95), (longest_suit, 1.0)),
}


def is_circling(known: Knowledge) -> bool:
    """Good players can hold each other up for ever, so for the last third a bot only tries to go out."""
    return 3 * known.turns_left <= HAND_TURNS_PER_SEAT * known.players


def choose(level: str, known: Knowledge, rng: random.Random) -> int:
    circling = is_circling(known)
    if level not in RULES:
        action, forced_win = expert.decide(known)
        if forced_win or not circling:
            return action
    suits = [action for action in known.actions() if action != PICK]
    rng.shuffle(suits)
    for rule, attention in RULES["easy" if circling else level]:
        if rng.random() < attention:
            return max(suits, key=lambda suit: rule(known, suit))
    return suits[0]
