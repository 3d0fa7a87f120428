"""The registry of games. Everything else finds a game and its parts by the name given here."""

import importlib
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar, cast

from kortbord.core import AnyGame, Refusal, quoted, tr
from kortbord.core.game import missing_part

# A new game adds its package to this line, and touches no other shared file.
_PACKAGES = ("skipbo", "skittunnan")

GAMES: dict[str, type[AnyGame]] = {
    name: importlib.import_module(f"kortbord.{name}").Game for name in _PACKAGES
}

T = TypeVar("T")


def find_game(name: object) -> type[AnyGame]:
    """The game of that name, in any letter case and with any spaces or hyphens."""
    key = "".join(filter(str.isalnum, name)).lower() if isinstance(name, str) else ""
    if key not in GAMES:
        known = ", ".join(GAMES)
        raise Refusal(
            "unknown_game",
            tr("There is no game called {name}. The games are: {known}.", name=quoted(name), known=known),
        )
    return GAMES[key]


@dataclass(frozen=True)
class Part(Generic[T]):
    """One of a game's optional `Parts`. The layer that uses it declares it with the protocol `T`."""

    name: Literal["bots", "advice", "feats", "terminal", "envs", "training"]

    def exists(self, game: str) -> bool:
        return getattr(find_game(game).parts, self.name) is not None

    def load(self, game: str) -> T:
        """Imports that game's module for this part, or refuses if it has none."""
        kind = find_game(game)
        if not self.exists(game):
            raise missing_part(kind.title, self.name)
        return cast(T, importlib.import_module(getattr(kind.parts, self.name)))
