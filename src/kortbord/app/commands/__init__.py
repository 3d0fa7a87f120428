"""The commands. Each reads a request, asks `tables` or `people` what follows, and answers."""

from kortbord.app.commands import (
    book,
    devices,
    finding,
    games,
    players,
    progress,
    puzzles,
    round,
    seats,
    tables,
    turns,
)

__all__ = [
    "book",
    "devices",
    "finding",
    "games",
    "players",
    "progress",
    "puzzles",
    "round",
    "seats",
    "tables",
    "turns",
]
