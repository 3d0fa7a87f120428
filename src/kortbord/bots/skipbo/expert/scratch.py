"""The working memory for judging positions."""

from array import array
from dataclasses import dataclass, field

from kortbord.bots.compiling import zeros
from kortbord.bots.skipbo.expert.inputs import SLOTS
from kortbord.bots.skipbo.expert.sight import MOST_SEATS, NO_CARD, PILE_PLACES
from kortbord.skipbo.cards import PILES

UNITS, TOP_UNITS = 128, 16
"""In the net's two hidden layers."""
KINDS = 3
"""Each kind of table has its own top layer: two seats, more, and partners."""

# Stages: how a line of play stops.
TURN_OVER, STOCK_BUILT, HAND_PLAYED, BEFORE_DISCARD = range(4)


@dataclass(slots=True)
class Scratch:
    # Compiled code keeps the sum of the rows in `summed`.
    hidden: "array[int]" = field(default_factory=lambda: array("h", [0] * UNITS))
    active: "array[int]" = field(default_factory=lambda: array("h", [0] * UNITS))
    summed: list[int] = field(default_factory=zeros(SLOTS))
    changed: "array[int]" = field(default_factory=lambda: array("i", [0] * SLOTS))

    # Fixed for a whole search.
    knows_a_loss: int = 1  # 0 in training, where the net should learn from every ending
    kind: int = 0
    lacked: int = 0  # by the rival, when this turn began
    missed: int = 0  # the numbers that it lacked
    left: list[int] = field(default_factory=zeros(MOST_SEATS))  # each team's stock cards
    unseen_wilds: int = 0
    shares: list[int] = field(default_factory=zeros(128))  # of unseen cards, in 4096ths, by half a mask
    layers: list[int] = field(default_factory=zeros(PILE_PLACES))  # `Sight.discards`, packed up to each card

    # The position being judged.
    slots: list[int] = field(default_factory=zeros(SLOTS))
    piles: list[int] = field(default_factory=zeros(MOST_SEATS * PILES))
    heights: int = 0  # four bits each, sorted
    described: int = -1  # the build piles, goal and supply that the slots tell of
    needed: int = 0
    supply: int = 0
    goal: int = 0
    goal_member: int = 0
    other_goal: int = 0
    paths: int = 0  # to the goal
    place: list[int] = field(default_factory=zeros(NO_CARD + 1))  # by number
    gap: list[int] = field(default_factory=zeros(NO_CARD + 1))
    rival_card: int = 0
    rival_lack: int = 0
