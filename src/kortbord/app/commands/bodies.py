"""What many commands' bodies have in common."""

import re
from dataclasses import dataclass, field

from kortbord.app.errors import bad_request


def is_secret(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{22,64}", text))


@dataclass(kw_only=True)
class Keyed:
    """A request with a `key` is done once, however often it is sent."""

    key: str | None = None

    def __post_init__(self) -> None:
        if self.key is not None and not is_secret(self.key):
            raise bad_request("body.key", "must be 22 to 64 random letters, digits, '-' or '_'")


@dataclass(kw_only=True)
class Making(Keyed):
    """What is made gets its id or its secret from the key."""

    key: str = field()  # or it would inherit the default


@dataclass(kw_only=True)
class FromDevice(Keyed):
    device: str = ""
    """What sort it is, for its players' list of devices."""
