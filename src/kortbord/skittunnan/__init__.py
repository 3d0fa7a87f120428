"""Skittunnan: pick from the ring until you hit the suit, then be the first with an empty hand."""

from kortbord.skittunnan.game import Game
from kortbord.skittunnan.moves import Move
from kortbord.skittunnan.view import View

__all__ = ["Game", "Move", "View"]
