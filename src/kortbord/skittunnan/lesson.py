"""The stacked deal of the lesson. The words that go with it are in `web/skittunnan/lesson.js`."""

from kortbord.core import Json
from kortbord.skittunnan.cards import DECK, RING_PLACES

# A game near the end of its ring, so that one short lesson shows misses, a hit and the hand phase.
_RING = {7: "9S", 20: "3H", 33: "3S", 45: "QS"}
_LEARNER = ["6C", "KH"]
_TEACHER = ["2C", "KC", "4D", "AD", "2H", "4S", "6S", "7S", "8S", "KS"]
_CENTRE_CARD = "5H"


def position() -> Json:
    used = {*_RING.values(), *_LEARNER, *_TEACHER, _CENTRE_CARD}
    return {
        "game": "skittunnan",
        "rules": {"direct_hit": "hand", "empty_hand": "picks_up", "ring_hand": False},
        "turn": 0,
        "step": "start",
        "hand_turns": 0,
        "ring": [_RING.get(place) for place in range(1, RING_PLACES + 1)],
        "centre": [card for card in DECK if card not in used] + [_CENTRE_CARD],
        "hands": [_LEARNER[:], _TEACHER[:]],
    }
