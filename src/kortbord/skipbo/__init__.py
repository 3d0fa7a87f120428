"""Skip-Bo: be the first to build away your stock."""

from kortbord.skipbo.cards import WILD
from kortbord.skipbo.game import Game
from kortbord.skipbo.moves import Move
from kortbord.skipbo.view import View

__all__ = ["WILD", "Game", "Move", "View"]
