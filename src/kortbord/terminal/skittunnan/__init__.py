"""Skittunnan in the terminal."""

from kortbord.terminal.skittunnan.board import draw, look
from kortbord.terminal.skittunnan.shorthand import read, repeats, spell
from kortbord.terminal.skittunnan.words import HELP, SCORE, ask, tell

__all__ = ["HELP", "SCORE", "ask", "draw", "look", "read", "repeats", "spell", "tell"]
