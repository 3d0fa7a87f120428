"""Who has played through the tunnel. It is kept in a file, so that the owner can go on after a restart."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from kortbord.app import Application
from kortbord.core import Json, Refusal

_TABLES_KEPT = 5


class FarAway:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._players: dict[str, list[str]] = {}
        """By their table's code, the latest table last."""
        with suppress(OSError, ValueError, TypeError):
            self._players = {code: list(ids) for code, ids in dict(json.loads(file.read_bytes())).items()}

    def note(self, code: str, players: Collection[str]) -> None:
        known = self._players.get(code, [])
        if new := [player for player in players if player not in known]:
            earlier = [item for item in self._players.items() if item[0] != code]
            self._players = dict([*earlier, (code, known + new)][-_TABLES_KEPT:])
            with suppress(OSError):  # the game itself is stored
                self._file.write_text(json.dumps(self._players), encoding="utf-8")

    async def unfinished(self, app: Application) -> list[Json]:
        """The games that they still sit in, the latest first."""
        games = []
        for code, players in reversed(self._players.items()):
            with suppress(Refusal):
                table = await app.tables.get(code)
                people = [one for _, one in table.room.people() if one.id in players]
                if people and table.status == "unfinished":
                    shown = [{"id": one.id, "name": one.name, "face": one.face} for one in people]
                    games.append({"code": code, "people": shown})
        return games
