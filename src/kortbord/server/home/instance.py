"""One home table for each database. A second start finds the first through the data folder.

Asking at the usual port would not do: whatever answered there would be handed the owner's key.
"""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kortbord.server.config import bad_setting
from kortbord.server.network import Site

_PATIENCE_SECONDS = 60


class Instance:
    def __init__(self, folder: Path, database: str) -> None:
        name = hashlib.sha256(ascii(database).encode()).hexdigest()[:16]
        self._note = folder / "running" / f"{name}.json"
        self._note.parent.mkdir(parents=True, exist_ok=True)
        self.far_away_file = self._note.with_suffix(".far-away.json")
        # The system lets go of a lock when its process ends, however it ends.
        self._lock = FileLock(self._note.with_suffix(".lock"))

    def claim_or_find(self) -> Site | None:
        """Where the table already runs, or `None` if this process is the one to run it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
                self.withdraw()
                return None
            with suppress(FileNotFoundError, ValueError):  # the other is still starting, or is stopping
                return Site(**json.loads(self._note.read_bytes()))
            time.sleep(0.1)
        raise bad_setting("Another Kortbord is stuck starting or stopping. End it, or restart the computer.")

    def announce(self, site: Site) -> None:
        self._note.write_text(json.dumps({"host": site.host, "port": site.port}), encoding="utf-8")

    def withdraw(self) -> None:
        self._note.write_bytes(b"")
