"""Skip-Bo in the terminal."""

from kortbord.terminal.skipbo.board import draw, look
from kortbord.terminal.skipbo.shorthand import read, repeats, spell
from kortbord.terminal.skipbo.words import HELP, SCORE, ask, tell

__all__ = ["HELP", "SCORE", "ask", "draw", "look", "read", "repeats", "spell", "tell"]
