"""The stacked deal of the lesson. The words that go with it are in `web/skittunnan/lesson.js`."""

from kortbord.core import Json
from kortbord.skittunnan.cards import DECK, RING_PLACES

# A game near the end of its ring, so that one short lesson shows misses, a hit and the hand phase.
_RING = {1: "4S", 8: "9H", 15: "JC", 22: "6D", 30: "8S", 37: "QH", 44: "3C"}
_TEACHER = ["2C", "7C", "KC", "5D", "TD", "2S", "KS"]
_CENTRE_CARD = "5H"


def position() -> Json:
    used = {*_RING.values(), *_TEACHER, _CENTRE_CARD}
    return {
        "game": "skittunnan",
        "rules": {"direct_hit": "hand", "empty_hand": "wins", "ring_hand": False},
        "turn": 0,
        "step": "start",
        "hand_turns": 0,
        "ring": [_RING.get(place) for place in range(1, RING_PLACES + 1)],
        "centre": [card for card in DECK if card not in used] + [_CENTRE_CARD],
        "hands": [[], _TEACHER[:]],
    }
