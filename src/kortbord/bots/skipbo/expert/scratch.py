"""The working memory of a search."""

import numpy as np

from kortbord.bots.skipbo.expert.sight import CARDS
from kortbord.skipbo.cards import HIGHEST, PILES

HIDDEN = 64
MOST_TEAMS = 6
TEAM_PILES = 2 * PILES

# Where each part of the description starts among the slots. A slot holds one row of the net.
TABLE_SLOTS, BUILD_SLOTS, THREAT_SLOTS, NUMBER_SLOTS, PILE_SLOTS, HAND_SLOTS, GOAL_SLOTS = (
    0,
    7,
    19,
    24,
    48,
    64,
    69,
)
SLOTS = 78

# Stages: how a line of play stops.
TURN_OVER, STOCK_BUILT, HAND_PLAYED, BEFORE_DISCARD = range(4)

SCRATCH = np.dtype(
    [
        ("hidden", "f4", HIDDEN),  # the sum of the rows in `summed`
        ("slots", "i2", SLOTS),
        ("summed", "i2", SLOTS),
        ("changed", "i2", SLOTS),
        # Fixed for a whole search.
        ("left", "i8", MOST_TEAMS),
        ("unseen_wilds", "i8"),
        ("common", "i8", HIGHEST),
        ("shares", "f4", (2, 64)),  # of the unseen cards, for each half of a mask of numbers
        ("layers", "i8", (TEAM_PILES, CARDS + 1)),  # the own team's piles at every depth
        # The position being judged.
        ("piles", "i8", (MOST_TEAMS, TEAM_PILES)),
        ("heights", "i8", PILES),  # sorted
        ("needed", "i8"),
        ("behind", "i8", HIGHEST),
        ("supply", "i8"),
        ("rival_card", "i8"),
        ("rival_lack", "i8"),
        ("rival_gap", "i8"),
    ],
    align=True,
)
