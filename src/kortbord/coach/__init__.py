"""The coach: after a game, the winning chances turn by turn, the dearest mistakes, and luck beside skill."""

from kortbord.coach.reviewing import assess, review

__all__ = ["assess", "review"]
