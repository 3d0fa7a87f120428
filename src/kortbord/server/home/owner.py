"""The owner is whoever can read the key in the data folder. No right follows from an address."""

import secrets
from pathlib import Path

from filelock import FileLock

_KEY_BYTES = 24


def owner_key(folder: Path) -> str:
    """Made at the first start. Deleting the file makes a new one, and the old one stops working."""
    file = folder / "owner.key"
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)  # the games are here too, with every hand
    with FileLock(folder / "owner.lock"):
        file.touch(mode=0o600)
        file.chmod(0o600)  # a copy from a backup may have come back readable by all
        key = file.read_text(encoding="ascii", errors="ignore").strip()
        if not (key.isalnum() and len(key) == 2 * _KEY_BYTES):
            key = secrets.token_hex(_KEY_BYTES)
            file.write_text(key, encoding="ascii")
    return key
