"""The stacked deal of the lesson. The words that go with it are in `web/skipbo/lesson.js`."""

from collections import Counter

from kortbord.core import Json
from kortbord.skipbo.cards import DECK, WILD

# The learner builds 1, 2, the stock's 3, a wild and the stock's 5, then discards. The teacher holds only
# high cards, so the pile waits for the learner's second turn: 6 from the hand, 7 from a discard pile, out.
_LEARNER = {"stock": [8, 5, 3], "hand": [WILD, 1, 2, 7, 11]}
_TEACHER_STOCK = [10, 12, 11]
_DRAWN_NEXT = [10, 10, 11, 12, 12, 6, 9, 9, 12]


def position() -> Json:
    rest = Counter(DECK) - Counter(_LEARNER["stock"] + _LEARNER["hand"] + _TEACHER_STOCK + _DRAWN_NEXT)
    # In runs, so that a learner who strays from the lesson soon draws whatever is needed.
    runs = [card for copy in range(max(rest.values())) for card in sorted(rest) if rest[card] > copy]
    return {
        "game": "skipbo",
        "rules": {"partners": False, "stuck": "gather"},
        "gatherings": 0,
        "turn": 0,
        "passes": 0,
        "draw": (_DRAWN_NEXT + runs)[::-1],
        "completed": [],
        "build": [[], [], [], []],
        "seats": [
            {"stock": _LEARNER["stock"][:], "hand": _LEARNER["hand"][:], "discards": [[], [], [], []]},
            {"stock": _TEACHER_STOCK[:], "hand": [], "discards": [[], [], [], []]},
        ],
    }
