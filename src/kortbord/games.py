"""The registry of games. Everything else finds a game, its bots and its screens by the name given here."""

from kortbord import skipbo, skittunnan
from kortbord.core import AnyGame, Refusal, quoted

GAMES: dict[str, type[AnyGame]] = {
    "skipbo": skipbo.Game,
    "skittunnan": skittunnan.Game,
}


def find_game(name: object) -> type[AnyGame]:
    """The game of that name, as people write it: `skipbo`, `Skip-Bo` and ` SKIP BO ` are the same."""
    key = "".join(filter(str.isalnum, name)).lower() if isinstance(name, str) else ""
    if key not in GAMES:
        known = ", ".join(GAMES)
        raise Refusal(
            "unknown_game",
            f"There is no game called {quoted(name)}. The games are: {known}.",
            f"Det finnes ikke noe spill som heter {quoted(name)}. Spillene er: {known}.",
        )
    return GAMES[key]
