"""A table's rows as release 7510220 wrote them, on this device or in a saved file.

It had no players in `head/CODE`, and its own score book: `game/CODE/NUMBER` with `[time, summary]` and
`ending/CODE/NUMBER`, whose numbers count down.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from kortbord.app import upgrading
from kortbord.app.checking import DAMAGE
from kortbord.pocket import rows
from kortbord.pocket.rows import Rows

if TYPE_CHECKING:
    from kortbord.pocket.storage import RowStorage


def upgrade(code: str, old: Rows) -> tuple[Rows, upgrading.Upgraded] | None:
    """The table's own rows, and what else comes of it. `None` if they are today's already."""
    seq, at = 0, 0.0
    with suppress(*DAMAGE):
        seq, time, *players = json.loads(old[f"head/{code}"])
        if players:
            return None
        at = float(time)

    new = upgrading.upgrade(code, at, old.get(f"room/{code}", ""), _games(old), has_copies=True)
    kept = {key: row for key, row in old.items() if not key.startswith(("game/", "ending/"))}
    kept |= {f"ended/{code}/{fact.id}": "" for fact in new.facts}
    head = json.dumps([seq, at, new.seated])
    return kept | {f"room/{code}": new.room, f"head/{code}": head}, new


def games_missing(code: str, old: Rows) -> int:
    """Those that the room has counted, and whose rows are gone or cannot be read."""
    with suppress(*DAMAGE):
        return max(0, int(json.loads(old[f"room/{code}"])["games_finished"]) - len(_games(old)))
    return 0


def _games(old: Rows) -> list[upgrading.OldGame]:
    def read(key: str, row: str) -> upgrading.OldGame:
        at, summary = json.loads(row)
        ending = old.get(key.replace("game", "ending"))
        return upgrading.OldGame(rows.HIGHEST - rows.number_of(key), float(at), str(summary), ending)

    return sorted(rows.each_whole(old, "game", read))


async def upgrade_device(storage: "RowStorage", codes: Sequence[str]) -> None:
    """Each table in one step."""
    for code in codes:
        old = await storage.rows(rows.of_table(code))
        if found := upgrade(code, old):
            kept, new = found
            players = {key: row for player in new.players for key, row in rows.player_row(player).items()}
            known = await storage.rows([rows.only(key) for key in players])  # from another copy of the table
            changes = dict.fromkeys(old) | kept | players | known | rows.players_changed()
            head = f"head/{code}"
            await storage.change(code, changes, {head: old[head]}, new.facts)
